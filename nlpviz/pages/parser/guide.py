from nlpviz.course.guides import Experiment, Guide
from nlpviz.pages.parser.explanations import TABS

EXAMPLES = {
    "Who has the telescope?": "I saw the man on the hill with a telescope.",
    "Three words": "I ate fish.",
    "A plain sentence": "The old ferry carries sheep to the island.",
    "A garden path": "The horse raced past the barn fell.",
    "Noun or verb?": "The old man the boats.",
    "Crossing arcs": "A letter arrived today about the rent.",
    "Four phrases": "She put the book in the box on the table by the door of the kitchen.",
    "A long sentence": "When the storm finally passed, the farmers who lived near the river walked across their "
    "muddy fields and counted the trees that the wind had broken.",
}

GUIDE = Guide(
    title="Dependency parser",
    line="Watch a trained parser build a tree one move at a time, and overrule it.",
    tabs=TABS,
    merged={"Transitions": ("Oracle", "Your turn")},
    builds_on=("window_classifier", "levels"),
    experiments=(
        Experiment(
            "“The horse raced past the barn fell.” Does the parser get it right?",
            "Like most readers it decides that the horse does the racing. It never goes back, so “horse” ends up "
            "as the subject of “raced” and not of “fell”.",
            {"text": EXAMPLES["A garden path"]},
            predictions=(
                "Yes, at once",
                "Yes, after it goes back",
                "No: it makes “horse” the subject of “raced”",
            ),
            right=2,
        ),
        Experiment(
            "One wrong move is forced on the parser. What happens?",
            "Step 3 is forced to make “I” the head of “ate”. The parser still finishes a tree, but that one move "
            "spoils more than one arc.",
            {"text": EXAMPLES["Three words"], "force": "3:RIGHT-ARC"},
            predictions=(
                "It gets stuck",
                "Exactly one arc is wrong",
                "More than one arc is wrong",
                "It repairs the mistake later",
            ),
            right=2,
        ),
        Experiment(
            "Can SHIFT, LEFT-ARC and RIGHT-ARC build a tree whose arcs cross?",
            "“arrived” stands between “letter” and “rent” and cannot leave before “letter” does, so the parser gets "
            "stuck. Allow SWAP and it finishes.",
            {"view": "Oracle", "text": EXAMPLES["Crossing arcs"], "swap": False},
            predictions=("No: they get stuck", "Yes, in the usual number of steps", "Yes, with extra steps"),
            right=0,
        ),
        Experiment(
            "Four phrases follow a verb and its object. How many readings?",
            "Four prepositional phrases after a verb and its object can attach in 42 ways. Step through them, "
            "likeliest first.",
            {"view": "Ambiguity", "text": EXAMPLES["Four phrases"]},
            predictions=("8", "16", "42", "120"),
            right=2,
        ),
    ),
    terms={
        "arc-standard": {"view": "Oracle"},
        "shift-reduce": {"view": "Your turn"},
        "oracle": {"view": "Oracle"},
        "MaltParser": {"model": "parser-linear"},
        "indicator features": {"model": "parser-linear"},
        "Chen and Manning": {"model": "parser-feedforward"},
        "UAS and LAS": {"view": "Scores", "text": EXAMPLES["A garden path"]},
        "non-projective": {"view": "Oracle", "text": EXAMPLES["Crossing arcs"]},
        "swap transition": {"view": "Oracle", "text": EXAMPLES["Crossing arcs"]},
        "prepositional phrase attachment": {"view": "Ambiguity"},
        "Catalan number": {"view": "Ambiguity", "text": EXAMPLES["Four phrases"]},
        "dependency distance": {"view": "Treebank"},
        "valency": {"view": "Treebank"},
        "bilexical affinity": {"view": "Treebank", "show": "words"},
        "CoNLL-U": {"view": "Oracle", "source": "toy"},
    },
)
