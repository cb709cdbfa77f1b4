"""The words of the translation page."""

from nlpviz.course.guides import Experiment, Guide
from nlpviz.pages.translation.explanations import TABS

CAR = "Mon frère a acheté une voiture rouge."
LONG = "Mon père a oublié ses clés et son parapluie dans la voiture de mon oncle."

GUIDE = Guide(
    title="Translation",
    line="An encoder reads the French, and a decoder writes the English while looking back at it.",
    tabs=TABS,
    merged={
        "Attention": ("Alignment", "By hand"),
        "Training and testing": ("Train", "Improvements", "Test set"),
    },
    builds_on=("language_models", "gates"),
    experiments=(
        Experiment(
            "We move attention from “frère” to “voiture”. What is written?",
            "At its second step the decoder now sees only “voiture”. It writes “car” in place of “brother”.",
            {"edits": "1a5"},
            ("Still “brother”: it remembers the sentence", "“car”", "Nothing: the sentence ends"),
            right=1,
        ),
        Experiment(
            "How does a model with no attention translate a long sentence?",
            "Compare the two outputs above the grid. One vector cannot hold all the details, so some are lost.",
            {"view": "Alignment", "text": LONG},
            ("As well as with attention", "It leaves the French as it is", "It loses details"),
            right=2,
        ),
        Experiment(
            "With no dictionary, which word will “noir” be linked to?",
            "Press play. Every link starts equal, and EM finds that “noir” is “black” though the order differs.",
            {"view": "Statistical", "em.step": 0},
            (
                "“black”, which it keeps meeting",
                "“cat”, which stands in its place",
                "“the”, the commonest word",
            ),
            right=0,
        ),
        Experiment(
            "Which factor prefers “a red car” to “a car red”?",
            "Both have the same p(f | e), since Model 1 ignores word order. Only p(e) tells them apart.",
            {"view": "Statistical", "part": "channel"},
            ("The translation model p(f | e)", "The language model p(e)", "Both"),
            right=1,
        ),
    ),
    terms={
        "attention weights": {},
        "context vector": {"view": "By hand"},
        "seq2seq": {},
        "encoder-decoder": {"view": "Train"},
        "bottleneck": {"model": "translator-plain"},
        "Bahdanau": {"view": "Train"},
        "Luong": {"view": "Train", "attention": "dot"},
        "reversed source": {"view": "Improvements"},
        "bidirectional encoder": {"view": "Improvements"},
        "alignment": {"view": "Alignment"},
        "IBM Model 1": {"view": "Statistical"},
        "expectation maximisation (EM)": {"view": "Statistical"},
        "noisy channel": {"view": "Statistical", "part": "channel"},
    },
)
