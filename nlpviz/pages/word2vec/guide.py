from nlpviz.course.guides import Experiment, Guide

GUIDE = Guide(
    "word2vec and GloVe",
    "Vectors start at random, and find their places by predicting the words around them.",
    r"""
    Each of $V$ words has a centre vector $v$ and a context vector $u$: $2dV$ parameters. **Skip-gram**
    predicts each word $o$ in a window from its centre word $c$; **CBOW** predicts the middle word from the
    mean of its window.

    $$\hat y_o = P(o \mid c) = \frac{\exp(u_o \cdot v_c)}{\sum_w \exp(u_w \cdot v_c)} \qquad J = -\log \hat y_o
    \qquad -\frac{\partial J}{\partial v_c} = u_o - \sum_w \hat y_w u_w$$

    So $v_c$ moves by the *observed* context vector minus the *expected* one. The sum needs all $V$ rows.
    **Negative sampling** needs only $k + 1$: it tells the observed word from $k$ noise words, drawn in
    proportion to $\text{count}^{3/4}$. Its gradient has the same form, with $\hat y_w = \sigma(u_w \cdot v_c)$
    for just those rows.

    $$J = -\log \sigma(u_o \cdot v_c) - \sum_{n=1}^{k} \log \sigma(-u_n \cdot v_c)$$

    Training uses negative sampling. It also draws each window's width at random, so that near words count for
    more, and **subsamples** the text: the commoner a word, the more often it is skipped.

    **GloVe** first counts how often $j$ stands near $i$, where a word $n$ places away adds $1/n$ to $X_{ij}$. It
    then fits dot products to the logarithms of the counts that are not zero:

    $$J = \tfrac12 \sum_{ij} f(X_{ij}) \, (v_i \cdot u_j + b_i + \tilde b_j - \log X_{ij})^2 \qquad
    f(x) = \min(1, x / x_{\max})^{3/4}$$

    word2vec's result is each word's $v$, and GloVe's is $u + v$.

    The moving map is a plane that turns gradually towards the watched words' first two principal
    components, so that it does not jump. The loss is measured while learning. It can rise a little at the end
    of a long run, when the steps are too small to adapt to each article as it is read.
    """,
    (
        Experiment(
            "Can it find groups that nobody named?",
            "On synthetic sentences, each word ends nearest to its own kind. Press play to see them sort themselves.",
            {"corpus": "Toy sentences"},
        ),
        Experiment(
            "Can training make the prediction certain?",
            "No. Even after 30 epochs the softmax gives the observed word under half: its centre has several "
            "true neighbours.",
            {"view": "One update", "before": 30},
        ),
        Experiment(
            "Do GloVe's two sets of vectors learn different things?",
            "No. The counts are symmetric, so U and V differ only by their random starts, and score alike.",
            {"view": "GloVe", "show": "sets"},
        ),
    ),
    code={
        "Train": ("textbook/skip_gram.py", "textbook/cbow.py", "textbook/glove.py", "words/kernels.py"),
        "One update": ("textbook/skip_gram.py", "words/update.py"),
        "GloVe": ("textbook/glove.py", "words/glove.py"),
        "Four methods": (
            "textbook/cooccurrence.py",
            "textbook/glove.py",
            "textbook/skip_gram.py",
            "textbook/cbow.py",
        ),
    },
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
