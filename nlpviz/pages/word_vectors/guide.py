from nlpviz.course.guides import Experiment, Guide
from nlpviz.pages.word_vectors.explanations import TABS

GUIDE = Guide(
    "Word vectors",
    "Words that are used alike lie close together, and directions between them carry meaning.",
    (
        Experiment(
            "“take” is to “took” as “give” is to what, by the vectors?",
            "The step from “take” to “took” leads from “give” to “gave”, though no rule of spelling does.",
            {"view": "Analogies", "a": "take", "b": "took", "c": "give"},
            ("“gives”", "“gave”", "“receive”"),
            right=1,
        ),
        Experiment(
            "Where is “cold”, seen from “warm”?",
            "“cold” is among the nearest words to “warm”, since the two stand in the same contexts.",
            {"word": "warm", "words": "Neighbours"},
            (
                "Among its nearest words",
                "At a right angle, like an unrelated word",
                "In the opposite direction",
            ),
            right=0,
        ),
        Experiment(
            "On an axis from “man” to “woman”, where do jobs lie?",
            "“nurse” lies further towards “woman” than “engineer” does. The vectors learn what their text says.",
            {
                "view": "Own axes",
                "axis-words": "nurse, engineer, dancer, soldier, teacher, pilot, poet, surgeon",
            },
            ("All in the middle: a job has no gender", "Spread out, as in stereotypes"),
            right=1,
        ),
        Experiment(
            "Which map keeps more of each word's neighbours?",
            "t-SNE: compare the share in the title with PCA's. The price is that its axes mean nothing.",
            {"words": "Commonest", "projection": "t-SNE", "word": "king"},
            ("PCA", "They keep the same", "t-SNE"),
            right=2,
        ),
    ),
    tabs=TABS,
    merged={
        "Similarity": ("Cosine", "Odd one out"),
        "Directions": ("Analogies", "Own axes"),
        "Evaluation": ("Evaluation", "Compare"),
    },
    builds_on=("word2vec",),
    terms={
        "embedding": {},
        "cosine similarity": {"view": "Cosine"},
        "nearest neighbours": {},
        "PCA": {},
        "projector": {},
        "t-SNE": {"projection": "t-SNE"},
        "UMAP": {"projection": "UMAP"},
        "analogy": {"view": "Analogies"},
        "parallelogram": {"view": "Analogies"},
        "bias": {"view": "Own axes"},
        "odd one out": {"view": "Odd one out"},
        "intrinsic evaluation": {"view": "Evaluation"},
        "WordSim-353": {"view": "Evaluation", "test": "WordSim-353"},
        "SimLex-999": {"view": "Evaluation", "test": "SimLex-999"},
    },
)
