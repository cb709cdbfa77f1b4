"""The words of the window classifier's page."""

from nlpviz.course.guides import Experiment, Guide

TEXTBOOK = "textbook/window_classifier.py"
EXAMPLES = {
    "People, places, firms": "Last spring Maria Santos left Lisbon to work for Siemens in South Africa.",
    "One name, two kinds": "We flew to Jordan in May. Later, Michael Jordan said hello.",
    "Names it has never seen": "I asked Mr. Zorblat whether he still lives in Quenvik.",
    "All in lower case": "last spring maria santos left lisbon to work for siemens in south africa.",
}

GUIDE = Guide(
    title="Window classifier",
    line="A word and its neighbours, as one long vector, are enough to tell people from places.",
    how=r"""
    **Forward.** The window's word vectors, each with a few numbers for its spelling, are joined into $x$:

    $$z = Wx + b \qquad a = \tanh z \qquad s = U^\top a + c \qquad \hat y = \mathrm{softmax}(s)$$

    With softmax alone, $a = x$: each word votes by itself, and none can change what another means. `B-` begins
    an entity, `I-` continues it and `O` is outside. Viterbi's search picks the best run of tags in which `I-`
    only continues an entity of its own kind.

    **Loss.** With the one-hot target $t$, cross-entropy is $J = -t^\top \log \hat y$, and its error at the scores
    is $e = \hat y - t$. The max-margin loss is $J = \max(0,\ 1 - s_{\text{right}} + s_{\text{best wrong}})$;
    until it is 0, its $e$ is $+1$ at the best wrong tag and $-1$ at the right one.
    L2 regularisation adds $\tfrac{\lambda}{2}(\lVert W \rVert^2 + \lVert U \rVert^2)$.

    **Backward.** One $\delta = (Ue) \odot (1 - a^2)$ is computed, and used three times:

    $$\frac{\partial J}{\partial U} = a e^\top \qquad \frac{\partial J}{\partial W} = \delta x^\top \qquad
    \frac{\partial J}{\partial b} = \delta \qquad \frac{\partial J}{\partial x} = W^\top \delta$$

    Retraining follows $\partial J / \partial x$ into the word vectors, so only words in the training data move.

    **Scores.** An entity is right only if its span and kind both are. A right prediction is a true positive
    (TP), any other a false positive (FP), and a true entity that is not found a false negative (FN).
    Precision is $P = TP / (TP + FP)$, recall is $R = TP / (TP + FN)$, and $F_1 = 2PR / (P + R)$.
    """,
    experiments=(
        Experiment(
            "Can one word be two kinds of entity?",
            "Yes. Jordan has one vector, but its neighbours make it a place after “flew to” and a person after "
            "“Michael”.",
            {"text": EXAMPLES["One name, two kinds"], "word": 3},
        ),
        Experiment(
            "What if a name has no vector?",
            "Zorblat and Quenvik have no vectors. Their spelling and their neighbours still make one a "
            "person and the other a place.",
            {"text": EXAMPLES["Names it has never seen"], "word": 3},
        ),
        Experiment(
            "Should the word vectors be retrained?",
            "Not on little data. Names seen in training move, their unseen neighbours stay behind, and what was "
            "learnt carries over to them less well.",
            {"view": "Retraining", "data": "synthetic"},
        ),
        Experiment(
            "Do good word vectors help a real task?",
            "Yes. With random vectors the same network cannot tell what kind of thing a new name is, and its F1 "
            "falls far below skip-gram's.",
            {"view": "Vectors", "data": "synthetic"},
        ),
    ),
    code={
        "Window": (TEXTBOOK, "textbook/viterbi.py", "networks/window.py"),
        "Softmax": ("textbook/softmax.py",),
        "Backward": (TEXTBOOK,),
        "Train": (TEXTBOOK, "networks/learning.py"),
        "Retraining": (TEXTBOOK, "networks/transfer.py"),
        "Vectors": (TEXTBOOK, "networks/transfer.py"),
        "Mistakes": ("networks/entities.py", TEXTBOOK, "textbook/viterbi.py"),
    },
    terms={
        "named entity recognition (NER)": {},
        "IOB2 tags": {},
        "softmax classifier": {"view": "Train", "hidden": 0},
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
