from nlpviz.course.guides import Experiment, Guide
from nlpviz.pages.trigger_word.explanations import TABS

GUIDE = Guide(
    title="Trigger words",
    line="Find where a word is said, and see how a detector is trained and tested.",
    tabs=TABS,
    merged={"The detector": ("Detect", "Gates")},
    builds_on=("gates", "spectrogram", "ctc"),
    experiments=(
        Experiment(
            "Does “Alexander” fire the bundled detector for “alexa”?",
            "Yes. The bundled detector fires as soon as it has heard the sounds. Choose "
            "“Always wav2vec2”, which looks for the word's end, and it does not.",
            {"phrases": "alexa", "example": "commands"},
            ("Yes", "No"),
            right=0,
        ),
        Experiment(
            "At a very low threshold, what else counts as “computer”?",
            "At −13, “computed” counts as “computer” too; at the usual −6 it does not. This needs a download once.",
            {"phrases": "computer", "detector": "wav2vec2", "score": -13, "example": "commands"},
            ("Nothing else", "“computed”", "Every word", "The pauses"),
            right=1,
        ),
        Experiment(
            "Can “the lights” and “music” be found with no training for them?",
            "Yes: wav2vec2 spells what it hears, and the search finds “the lights” and “music” in "
            "its letters. This needs a download once.",
            {"phrases": "the lights, music", "example": "commands"},
            ("Neither", "Only the single word", "Both"),
            right=2,
        ),
        Experiment(
            "What does loud noise do, at the same threshold?",
            "With noise 10 dB louder than the speech, the same threshold misses more of the same clips.",
            {"view": "Errors", "phrases": "computer", "noise": -10},
            ("More misses", "More false alarms", "Nothing changes"),
            right=0,
        ),
    ),
    terms={
        "wake word, hotword, keyword spotting": {},
        "data synthesis, augmentation": {"view": "Training clips"},
        "dynamic time warping, DTW, query by example": {"view": "Your own word"},
        "false alarms, miss rate, DET curve, ROC": {"view": "Errors"},
    },
)
