from nlpviz.course.guides import Experiment, Guide

GUIDE = Guide(
    "Counting words",
    "Count the company that each word keeps, and similar words get similar rows.",
    r"""
    A **one-hot** vector has a single 1. Any two are orthogonal, so they know nothing of similarity.

    The **co-occurrence matrix** $X_{ij}$ counts how often word $j$ is in the window round word $i$. It is
    large and mostly zero. The **SVD** $X \approx U \Sigma V^\top$ keeps its few strongest directions, and a
    word's vector is its row of $U \sqrt{\Sigma}$. Raw counts are ruled by words such as *the*. With $a$ and
    $b$ the sums of rows $i$ and $j$, and $T$ the total, two better measures compare a count with chance:

    $$\text{PPMI} = \max\left(0, \log_2 \frac{T X_{ij}}{a b}\right) \qquad
    r = \frac{T X_{ij} - a b}{\sqrt{a (T - a) \, b (T - b)}}$$

    “Pearson” is $\sqrt{\max(0, r)}$. A cap on counts and a weight of $1/d$ at distance $d$ come before either.

    **TF-IDF** describes documents. A term weighs more if it is frequent in this document (tf) and occurs
    in few (df) of the $N$ documents. Each document is then scaled to length 1, so a dot product is a cosine.

    $$w_{td} \propto \text{tf}_{td} \cdot \left(\ln \frac{1 + N}{1 + \text{df}_t} + 1\right)$$
    """,
    (
        Experiment(
            "Is a motel like a hotel?",
            "Not to one-hot vectors: every cosine between two different words is 0. Dense vectors know better.",
            {"view": "One-hot"},
        ),
        Experiment(
            "What is wrong with raw counts?",
            "One singular value, that of sheer frequency, towers over the rest. Switch to PPMI and "
            "the spectrum flattens.",
            {"view": "SVD", "weighting": "Counts"},
        ),
        Experiment(
            "Does a search know synonyms?",
            "No: “kitten” is in no document, so it finds nothing about cats. Only the exact word “dog” counts.",
            {"view": "Search", "query": "kitten dog"},
        ),
    ),
    code={
        "Window": ("textbook/cooccurrence.py",),
        "SVD": ("textbook/cooccurrence.py", "words/cooccurrence.py"),
        "Reweighting": ("textbook/cooccurrence.py", "words/cooccurrence.py"),
        "TF-IDF": ("textbook/tfidf.py",),
        "Search": ("textbook/tfidf.py", "words/tfidf.py"),
        "One-hot": ("textbook/cosine.py",),
    },
    terms={
        "co-occurrence matrix": {},
        "window": {},
        "distributional similarity": {},
        "SVD": {"view": "SVD"},
        "singular value decomposition": {"view": "SVD"},
        "LSA": {"view": "SVD"},
        "PPMI": {"view": "Reweighting"},
        "pointwise mutual information": {"view": "Reweighting"},
        "COALS": {"view": "Reweighting"},
        "TF-IDF": {"view": "TF-IDF"},
        "inverse document frequency": {"view": "TF-IDF"},
        "bag of words": {"view": "TF-IDF"},
        "one-hot": {"view": "One-hot"},
    },
)
