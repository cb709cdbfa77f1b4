from nlpviz.course.guides import Experiment, Guide
from nlpviz.pages.word2vec.explanations import TABS

GUIDE = Guide(
    "word2vec and GloVe",
    "Vectors start at random, and find their places by predicting the words around them.",
    (
        Experiment(
            "With no labels, where does “tea” end up after training?",
            "Beside the other drinks. On these synthetic sentences, each word ends nearest to its own kind. "
            "Press play to see them sort themselves.",
            {"corpus": "Toy sentences"},
            (
                "Beside words that are spelt like it",
                "Beside “milk” and “wine”",
                "Anywhere: it started at random",
            ),
            right=1,
        ),
        Experiment(
            "After 30 epochs, what probability does an observed neighbour get?",
            "Under a half. The centre word has several true neighbours, and they must share the probability.",
            {"view": "One update", "before": 30},
            ("Almost 1", "About 0.8", "Under 0.5"),
            right=2,
        ),
        Experiment(
            "Which of GloVe's two sets of vectors is better, U or V?",
            "Neither. The counts are symmetric, so U and V differ only by their random starts, and score alike.",
            {"view": "GloVe", "show": "sets"},
            (
                "They are about equally good",
                "V, the centre vectors, by far",
                "U, the context vectors, by far",
            ),
            right=0,
        ),
    ),
    tabs=TABS,
    builds_on=("word_counts",),
    terms={
        "skip-gram": {},
        "subsampling": {},
        "train word vectors": {},
        "CBOW": {"method": "cbow"},
        "continuous bag of words": {"method": "cbow"},
        "softmax": {"view": "One update"},
        "negative sampling": {"view": "One update"},
        "context vector": {"view": "One update"},
        "GloVe": {"view": "GloVe"},
        "weighting function": {"view": "GloVe"},
        "count-based against predictive": {"view": "Four methods"},
    },
)
