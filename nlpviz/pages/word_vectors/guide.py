from nlpviz.course.guides import Experiment, Guide

GUIDE = Guide(
    "Word vectors",
    "Words that are used alike lie close together, and directions between them carry meaning.",
    r"""
    Each word is a vector $x$ of $d$ numbers. Two words are alike if their vectors point the same way:

    $$\cos(a, b) = \frac{x_a \cdot x_b}{\lVert x_a \rVert \, \lVert x_b \rVert}$$

    **Analogies.** With all vectors scaled to length 1, *a is to b as c is to* the word $w$, other than
    those three, with the largest $\cos(x_w,\; x_b - x_a + x_c)$. The picture is the plane through $a$, $b$
    and $c$, stretched to fill the frame. The **odd one out** has the lowest cosine with the group's mean.

    **Maps** flatten $d$ dimensions into two or three, and must lose something. PCA keeps the directions of
    greatest variance. t-SNE and UMAP try to keep each word's neighbours; their axes, and the distances
    between their clusters, mean little. Each map's title says what share of each word's nearest words,
    among those shown, are still its nearest on the map. The **silhouette** is near 1 if the
    coloured clusters stand far apart, and near 0 if they merge. An axis of your own is the mean of its pairs'
    differences, and a word's place along it is a cosine.

    **Intrinsic evaluation** tests the vectors directly: the share of analogies answered, or Spearman's
    rank correlation between cosines and people's scores. Questions with an unknown word are left out, so
    read each score beside its coverage. An *extrinsic* test would use the vectors in a real task.
    """,
    (
        Experiment(
            "Is grammar a direction too?",
            "The step from “take” to “took” leads from “give” to “gave”, though no rule of spelling does.",
            {"view": "Analogies", "a": "take", "b": "took", "c": "give"},
        ),
        Experiment(
            "Are opposites far apart?",
            "No: “cold” is among the nearest words to “warm”, since the two stand in the same contexts.",
            {"word": "warm", "words": "Neighbours"},
        ),
        Experiment(
            "Do the vectors learn stereotypes?",
            "“nurse” lies further towards “woman” than “engineer” does. The vectors learn what their text says.",
            {
                "view": "Own axes",
                "axis-words": "nurse, engineer, dancer, soldier, teacher, pilot, poet, surgeon",
            },
        ),
        Experiment(
            "Does t-SNE keep more neighbours than PCA?",
            "Yes: compare the share in the title with PCA's. The price is that its axes mean nothing.",
            {"words": "Commonest", "projection": "t-SNE", "word": "king"},
        ),
    ),
    code={
        **dict.fromkeys(("Analogies", "Own axes", "Odd one out"), ("textbook/cosine.py", "words/vectors.py")),
        "Map": ("textbook/cosine.py", "words/projection.py"),
        "Compare": ("textbook/cosine.py", "words/comparison.py"),
        "Evaluation": ("textbook/cosine.py", "words/evaluation.py"),
    },
    terms={
        "embedding": {},
        "cosine similarity": {},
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
