"""Speech: spectrograms, connectionist temporal classification and trigger words."""

WAV2VEC2, WHISPER = HUB_MODELS = "facebook/wav2vec2-base-960h", "openai/whisper-base"
KINDS = {
    "speech-ctc": "digits:DigitRecogniser",
    "trigger-detector": "detector:Detector",
    "taught-word": "enrolment:TaughtWord",
}
RECIPES = {"digits": "recipes:digits", "trigger": "recipes:trigger"}
