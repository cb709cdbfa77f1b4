"""Speech: spectrograms, connectionist temporal classification and trigger words."""

KINDS = {
    "speech-ctc": "digits:DigitRecogniser",
    "trigger-detector": "detector:Detector",
    "taught-word": "enrolment:TaughtWord",
}
RECIPES = {"digits": "recipes:digits", "trigger": "recipes:trigger"}
PLOTS = {
    "Audio": "figures.spectra:audio_figure",
    "Spectrogram": "figures.spectra:spectrogram_figure",
    "FrameWorking": "figures.spectra:frame_figure",
    "MelFilters": "figures.spectra:filters_figure",
    "Cepstrum": "figures.spectra:cepstrum_figure",
    "Pitch": "figures.spectra:pitch_figure",
    "Posteriors": "figures.alignments:posteriors_figure",
    "WordErrors": "figures.alignments:errors_drawing",
    "Lattice": "figures.lattice:lattice_stepper",
    "Spotting": "figures.triggers:spotting_figure",
    "DetectorGates": "figures.triggers:gates_figure",
    "ErrorCurve": "figures.triggers:errors_figure",
}
