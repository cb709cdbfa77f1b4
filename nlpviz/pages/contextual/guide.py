"""The contextual page's title, experiments and search terms."""

from nlpviz.course.guides import Experiment, Guide
from nlpviz.pages.contextual.explanations import TABS

GUIDE = Guide(
    title="Words in context",
    line="A static vector gives a word one meaning. ELMo and BERT give each use a vector of its own.",
    tabs=TABS,
    merged={"Predicting words": ("Two directions", "Fill a blank")},
    builds_on=("word_vectors", "language_models", "gates"),
    experiments=(
        Experiment(
            "In which layer do the noun “play” and the verb first differ?",
            "At layer 0 every “play” is the same point. Step on: the first LSTM layer pulls the noun from the verb.",
            {"word": "play", "senses.step": 0},
            ("Layer 0, from the letters", "Layer 1, the first LSTM", "Only layer 2, the second LSTM"),
            right=1,
        ),
        Experiment(
            "Which parts the two senses of “bank” better, ELMo or BERT?",
            "BERT. Its upper layers part the money from the river more cleanly than any layer of this small ELMo.",
            {"bert": True},
            ("This small ELMo", "Neither parts them", "BERT"),
            right=2,
        ),
        Experiment(
            "What vector does ELMo give the misspelt “knowlege”?",
            "The static vectors have no “knowlege”. From its letters, ELMo puts it next to “knowledge”.",
            {"view": "Spelling"},
            ("One near that of “knowledge”", "The one vector for all unknown words", "None: it is refused"),
            right=0,
        ),
        Experiment(
            "“the United ___ and found work”: which direction is surer?",
            "From the left, “the United” makes “states” the favourite. From the right, it could be almost anything.",
            {"view": "Fill a blank"},
            ("The one from the left", "The one from the right", "They are equally sure"),
            right=0,
        ),
    ),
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
