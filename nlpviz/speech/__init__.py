"""Speech: spectrograms, connectionist temporal classification and trigger words."""

KINDS = {
    "speech-ctc": "digits:DigitRecogniser",
    "trigger-detector": "detector:Detector",
    "taught-word": "enrolment:TaughtWord",
}
RECIPES = {"digits": "recipes:digits", "trigger": "recipes:trigger"}
