from nlpviz.course.guides import Experiment, Guide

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
SYSTEM, ORACLE = "textbook/arc_standard.py", "textbook/oracle.py"
SCORERS = ("syntax/bilstm.py", "syntax/feedforward.py", "syntax/linear.py")

GUIDE = Guide(
    title="Dependency parser",
    line="Watch a trained parser build a tree one move at a time, and overrule it.",
    how=r"""
    A **configuration** is a stack (top $s_1$, then $s_2$), a buffer (front $b_1$) and the arcs so far. Parsing starts
    with ROOT on the stack and every word in the buffer, and ends when only ROOT is left.

    | Move | Effect | Legal when |
    |---|---|---|
    | SHIFT | $b_1$ goes onto the stack | the buffer has a word |
    | LEFT-ARC | adds $s_1 \to s_2$, removes $s_2$ | $s_2$ is not ROOT |
    | RIGHT-ARC | adds $s_2 \to s_1$, removes $s_1$ | $s_2$ is not ROOT, or the buffer is empty |
    | SWAP | $s_2$ goes back to the buffer | $s_2$ is a word that comes before $s_1$ in the sentence |

    The first three moves are **arc-standard**. Each word is shifted once and attached once, so $n$ words take $2n$
    steps. They join only neighbouring subtrees, so they cannot make arcs cross. SWAP reorders the words until none do.

    The **oracle** reads the moves off a gold tree. A **parser** learns to predict them, with a score $z_a$ for each
    move and label:

    $$P(a) = \frac{e^{z_a}}{\sum_{a' \text{ legal}} e^{z_{a'}}}$$

    | Parser | Scores | Looks at |
    |---|---|---|
    | Linear | $z = W\phi$ | indicator features $\phi$, such as $s_1.\text{tag} = \text{NOUN} \wedge s_2.\text{word} = \text{the}$ |
    | Feed-forward | $z = U(Wx + b)^3$ | vectors $x$ of 18 words, their tags, the features of six and the labels of 12; lc and rc are leftmost and rightmost dependants |
    | BiLSTM | $z = U\,\mathrm{relu}(W[h_{s_2}, h_{s_1}, h_{b_1}] + Vg + b)$ | three states $h$ that have each read the whole sentence, and the words' own guesses $g$ at their heads |

    It takes the likeliest move, then that move's likeliest label, and never goes back. **UAS** is the share of words
    with the right head; **LAS** also needs the right label.

    After a verb and its object, $k$ prepositional phrases can attach in $C_{k+1}$ ways without crossing, where
    $C_n = \frac{(2n)!}{(n+1)!\,n!}$ is the Catalan number.

    The gold trees of the examples and the toy treebank are model-labelled. The other treebanks are from Universal
    Dependencies (CC BY-SA 4.0).
    """,  # noqa: E501
    experiments=(
        Experiment(
            "Can a parser be led down a garden path?",
            "Like most readers it decides that the horse does the racing. It never goes back, so “horse” ends up "
            "as the subject of “raced” and not of “fell”.",
            {"text": EXAMPLES["A garden path"]},
        ),
        Experiment(
            "What does one wrong move cost?",
            "Step 3 is forced to make “I” the head of “ate”. The parser still finishes a tree, but that one move "
            "spoils more than one arc.",
            {"text": EXAMPLES["Three words"], "force": "3:RIGHT-ARC"},
        ),
        Experiment(
            "Why can arc-standard not cross arcs?",
            "“arrived” stands between “letter” and “rent” and cannot leave before “letter” does, so the parser gets "
            "stuck. Allow SWAP and it finishes.",
            {"view": "Oracle", "text": EXAMPLES["Crossing arcs"], "swap": False},
        ),
        Experiment(
            "How many readings do four phrases have?",
            "Four prepositional phrases after a verb and its object can attach in 42 ways. Step through them, "
            "likeliest first.",
            {"view": "Ambiguity", "text": EXAMPLES["Four phrases"]},
        ),
    ),
    code={
        "Parser": (SYSTEM, "syntax/parser.py", "syntax/actions.py", *SCORERS),
        "Oracle": (ORACLE, SYSTEM),
        "Your turn": (SYSTEM, ORACLE, "syntax/derivations.py", "syntax/evaluation.py"),
        "Ambiguity": ("syntax/ambiguity.py", ORACLE),
        "Treebank": ("syntax/census.py", "syntax/evaluation.py"),
        "Train": (ORACLE, "syntax/train.py", "syntax/bilstm.py", "syntax/encoder.py", "syntax/splitter.py"),
    },
    terms={
        "arc-standard": {"view": "Oracle"},
        "shift-reduce": {"view": "Your turn"},
        "oracle": {"view": "Oracle"},
        "MaltParser": {"model": "parser-linear"},
        "indicator features": {"model": "parser-linear"},
        "Chen and Manning": {"model": "parser-feedforward"},
        "UAS and LAS": {"text": EXAMPLES["A garden path"]},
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
