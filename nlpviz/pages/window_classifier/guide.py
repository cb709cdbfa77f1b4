"""The words of the window classifier's page."""

from nlpviz.course.guides import Experiment, Guide
from nlpviz.pages.window_classifier.explanations import TABS

EXAMPLES = {
    "People, places, firms": "Last spring Maria Santos left Lisbon to work for Siemens in South Africa.",
    "One name, two kinds": "We flew to Jordan in May. Later, Michael Jordan said hello.",
    "Names it has never seen": "I asked Mr. Zorblat whether he still lives in Quenvik.",
    "All in lower case": "last spring maria santos left lisbon to work for siemens in south africa.",
}

GUIDE = Guide(
    title="Window classifier",
    line="A word and its neighbours, as one long vector, are enough to tell people from places.",
    tabs=TABS,
    merged={"Word vectors": ("Vectors", "Retraining")},
    builds_on=("word_vectors", "backprop"),
    experiments=(
        Experiment(
            "“Jordan” has one vector. Can it get two different tags?",
            "Yes. Jordan has one vector, but its neighbours make it a place after “flew to” and a person after "
            "“Michael”.",
            {"text": EXAMPLES["One name, two kinds"], "word": 3},
            predictions=(
                "No: the same vector gives the same tag",
                "Yes: its neighbours decide",
                "Only if one has no capital",
            ),
            right=1,
        ),
        Experiment(
            "Can the tagger label a name that has no word vector?",
            "Yes. Zorblat and Quenvik have no vectors. Their spelling and their neighbours still make one a "
            "person and the other a place.",
            {"text": EXAMPLES["Names it has never seen"], "word": 3},
            predictions=(
                "Yes, from its spelling and neighbours",
                "It finds the name, but never its kind",
                "No: it always says O",
            ),
            right=0,
        ),
        Experiment(
            "With 100 training sentences, does retraining the vectors help?",
            "No. Names seen in training move, their unseen neighbours stay behind, and what was "
            "learnt carries over to them less well.",
            {"view": "Retraining", "data": "synthetic"},
            predictions=("Yes: F1 on new names rises", "It makes no difference", "No: F1 on new names falls"),
            right=2,
        ),
        Experiment(
            "How does a tagger with random word vectors do on new names?",
            "With random vectors the same network cannot tell what kind of thing a new name is, and its F1 "
            "falls far below skip-gram's.",
            {"view": "Vectors", "data": "synthetic"},
            predictions=("As well as with trained vectors", "Far worse", "Better, since it overfits less"),
            right=1,
        ),
    ),
    terms={
        "named entity recognition (NER)": {},
        "IOB2 tags": {},
        "softmax classifier": {"view": "Train", "hidden": 0},
        "softmax temperature": {"view": "Softmax", "temperature": 0.5},
        "hidden layer": {},
        "error signal δ": {"view": "Backward"},
        "matrix gradients": {"view": "Backward"},
        "cross-entropy": {"view": "Softmax"},
        "max-margin training": {"view": "Train", "loss": "max-margin"},
        "L2 regularisation": {"view": "Train", "l2": 0.001},
        "fine-tuning word vectors": {"view": "Retraining"},
        "extrinsic evaluation": {"view": "Vectors"},
        "precision, recall and F1": {"view": "Mistakes"},
    },
)
