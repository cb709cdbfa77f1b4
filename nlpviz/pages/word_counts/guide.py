from nlpviz.course.guides import Experiment, Guide
from nlpviz.pages.word_counts.explanations import TABS

GUIDE = Guide(
    "Counting words",
    "Count the words around each word, and similar words get similar rows of counts.",
    (
        Experiment(
            "What is the cosine of the one-hot vectors of “hotel” and “motel”?",
            "It is 0, as for any two different words. Only the dense vectors show that these two are alike.",
            {"view": "One-hot"},
            ("Near 1", "About 0.5", "Exactly 0"),
            right=2,
        ),
        Experiment(
            "In an SVD of raw counts, how strong is the first dimension?",
            "It is far stronger than the rest, and mostly says how common a word is. Switch to PPMI, and "
            "the bars become much more even.",
            {"view": "SVD", "weighting": "Counts"},
            ("Far stronger than the rest", "About as strong as the next ten"),
            right=0,
        ),
        Experiment(
            "Will a TF-IDF search for “kitten” find the word “cat”?",
            "No: “kitten” is in no document, so it is left out. In this query only the exact word “dog” counts.",
            {"view": "Search", "query": "kitten dog"},
            ("Yes, with a high score", "Yes, with a low score", "No"),
            right=2,
        ),
    ),
    tabs=TABS,
    merged={"Dense vectors": ("SVD", "Reweighting"), "TF-IDF and search": ("TF-IDF", "Search")},
    terms={
        "co-occurrence matrix": {},
        "window": {},
        "distributional similarity": {},
        "SVD": {"view": "SVD"},
        "singular value decomposition": {"view": "SVD"},
        "LSA": {"view": "SVD"},
        "PPMI": {"view": "Window", "matrix": "PPMI"},
        "pointwise mutual information": {"view": "Window", "matrix": "PPMI"},
        "COALS": {"view": "Reweighting"},
        "TF-IDF": {"view": "TF-IDF"},
        "inverse document frequency": {"view": "TF-IDF"},
        "bag of words": {"view": "TF-IDF"},
        "one-hot": {"view": "One-hot"},
    },
)
