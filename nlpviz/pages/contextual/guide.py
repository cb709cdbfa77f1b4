"""The words of the contextual page."""

from nlpviz.course.guides import Experiment, Guide

GUIDE = Guide(
    title="Words in context",
    line="A static vector gives a word one meaning. ELMo and BERT give each use a vector of its own.",
    how=r"""
    **ELMo** builds a vector $x_k$ for word $t_k$ from its letters: filters 2 to 5 bytes wide slide along the word,
    and each keeps its strongest response. So any string has a vector. Two LSTM layers then read the sentence
    forwards, and two others backwards. They are trained as language models, to raise

    $$\sum_{k=1}^{n} \big[\log p(t_k \mid t_1, \dots, t_{k-1}) + \log p(t_k \mid t_{k+1}, \dots, t_n)\big]$$

    Layer 0 is $h_{k,0} = [x_k; x_k]$, and layer $j$ is $h_{k,j} = [\overrightarrow{h}_{k,j}; \overleftarrow{h}_{k,j}]$.
    A task learns its own mix of them:

    $$\text{ELMo}_k = \gamma \sum_{j=0}^{2} s_j\, h_{k,j} \qquad s = \operatorname{softmax}(w)$$

    **This small ELMo has two more losses than the paper's.** Trained only to guess the next word, it sorts a word's
    uses by their place in the sentence. So $x_k$ also learns the word's static vector, and layer 2 learns the sum of
    the static vectors of the sentence's other words. Layer 1 is left with grammar and place, and layer 2 with topic.

    **BERT** hides a word and predicts it from both sides at once, so every layer mixes left and right. Its layer 0
    holds the word's pieces and their position. A word of several pieces is shown as their mean.

    **The maps** are the first two principal components of the vectors, scaled to length 1, on one scale for all of a
    model's layers. "Senses apart" is the silhouette of your groups of sentences by cosine distance: near 0 they
    are mixed, under 0.25 the parting is weak, and at 1 each is a point of its own. The models never see the groups.
    """,
    experiments=(
        Experiment(
            "Where do a noun and a verb part?",
            "At layer 0 every “play” is the same point. Step on: the first LSTM layer pulls the noun from the verb.",
            {"word": "play", "senses.step": 0},
        ),
        Experiment(
            "Does BERT do better?",
            "Yes: its upper layers part the money from the river more cleanly than any layer of this small ELMo.",
            {"bert": True},
        ),
        Experiment(
            "What if a word is misspelt?",
            "The static vectors have no “goverment”. From its letters, ELMo puts it next to “government”.",
            {"view": "Spelling"},
        ),
        Experiment(
            "Which side holds the clue?",
            "From the left, “the United” makes “states” the favourite. From the right, it could be almost anything.",
            {"view": "Fill a blank"},
        ),
    ),
    code={
        "Senses": ("contextual/senses.py", "contextual/elmo.py", "contextual/bert.py"),
        "Two directions": ("contextual/elmo.py", "contextual/reading.py", "contextual/training.py"),
        "Mix of layers": ("contextual/elmo.py", "contextual/traces.py"),
        "Spelling": ("contextual/characters.py", "contextual/reading.py"),
        "Fill a blank": ("contextual/blanks.py", "contextual/elmo.py", "contextual/bert.py"),
    },
    terms={
        "ELMo": {"view": "Two directions"},
        "BERT": {"bert": True},
        "contextual embeddings": {},
        "polysemy": {},
        "word senses": {},
        "bidirectional language model": {"view": "Two directions"},
        "scalar mix": {"view": "Mix of layers"},
        "character convolutions": {"view": "Spelling"},
        "out-of-vocabulary words": {"view": "Spelling"},
        "cloze": {"view": "Fill a blank"},
    },
)
