"""What each tab shows, and how it works."""

from nlpviz.course.guides import Tab

SAMPLED = r"$$J = -\ln \sigma(u_o \cdot v_c) - \sum_{n=1}^{k} \ln \left(1 - \sigma(u_n \cdot v_c)\right)$$"
SYMBOLS = {
    "c,\\ o": "The centre word, and a word that was observed near it",
    "v_c": "The centre vector of $c$: its row of the matrix V",
    "u_o": "The context vector of $o$: its row of the matrix U",
    "u_n,\\ k": "The context vector of a noise word, and how many noise words are drawn",
    "\\sigma": "The sigmoid, $\\sigma(x) = 1 / (1 + \\exp(-x))$",
    "J": "The loss",
}

TABS = {
    "Train": Tab(
        label="Learning vectors",
        shows="Each dot is a [[word vector]], which starts at random. Press play, and watch words that are used "
        "alike move together as the [[loss]] falls.",
        idea="""
        [[word2vec]] learns vectors by a guessing game. [[Skip-gram]] takes a word of the text, and predicts
        the words in its [[window|context window]]. [[CBOW]] predicts the middle word from the mean of the
        window's vectors. After each guess, the vectors move a little so that the guess would be better. Two
        words with the same neighbours must make the same predictions, so they get similar vectors. Nobody
        tells the model which words are alike: the colours are only for you.

        Training uses [[negative sampling]]. It draws each window's width at random, so near words count for
        more. It also uses [[subsampling]]: the more common a word is, the more often it is skipped.
        word2vec's result is each word's centre vector. [[GloVe]] has its own tab.

        The map is a plane that turns slowly towards the watched words' [[PCA]], so that it does not jump. The
        loss is measured during learning. It can rise a little at the end of a long run, when the steps are
        too small to adapt to each article as it is read.
        """,
        equations=rf"""
        For each pair of neighbours, skip-gram lowers this loss. It is small when the observed word scores
        high and the noise words score low.
        {SAMPLED}
        CBOW has the same loss, with the window's mean in place of $v_c$.
        $$\bar v = \frac{{v_1 + \dots + v_m}}{{m}}$$
        """,
        symbols={**SYMBOLS, "\\bar v,\\ m": "The mean of the window's vectors, and how many there are"},
        source="""Mikolov, Chen, Corrado and Dean (2013), [Efficient Estimation of Word Representations in Vector
        Space](https://arxiv.org/abs/1301.3781).""",
        code=("textbook/skip_gram.py", "textbook/cbow.py", "textbook/glove.py", "words/kernels.py"),
    ),
    "One update": Tab(
        label="Skip-gram step",
        shows="One step of [[skip-gram]], done two ways. The [[softmax]] scores every word, and "
        "[[negative sampling]] scores only a few.",
        idea="""
        Each word has two vectors: $v$ for when it is the [[centre word]], and $u$ for when it is a
        [[context word]]. With $V$ words and $d$ dimensions, that makes $2dV$ numbers to learn. The
        [[dot product]] $u \\cdot v$ scores how well two words go together.

        The [[softmax]] turns all the scores into probabilities. The [[loss]] is small if the observed word
        got a high probability. [[Gradient descent]] then moves the centre vector towards the observed word's
        vector, and away from the vector that the model expected.

        That needs a score for every word of the [[vocabulary]], at every step. [[Negative sampling]] asks a
        cheaper question of only a few words: was this word observed, or is it noise? Noise words are drawn in
        proportion to their count to the power 3/4.
        """,
        equations=rf"""
        The full softmax gives each word a probability. The loss looks at the observed word's.
        $$\hat y_w = \frac{{\exp(u_w \cdot v_c)}}{{\sum_{{w'}} \exp(u_{{w'}} \cdot v_c)}} \qquad J = -\ln \hat y_o$$
        Negative sampling judges each word alone, by $\hat y_w = \sigma(u_w \cdot v_c)$.
        {SAMPLED}
        Both losses give the same form of step, with the sum over the words that were scored. The centre
        vector moves by observed minus expected, and each context vector by its error.
        $$v_c \leftarrow v_c + \alpha \left(u_o - \sum_w \hat y_w u_w\right)$$
        $$u_w \leftarrow u_w + \alpha \, (t_w - \hat y_w) \, v_c$$
        """,
        symbols={
            **SYMBOLS,
            "w,\\ w'": "Any words",
            "\\hat y_w": "The prediction for word $w$",
            "t_w": "Its target: 1 for the observed word, and otherwise 0",
            "\\alpha": "The learning rate",
        },
        source="""Mikolov, Sutskever, Chen, Corrado and Dean (2013), [Distributed Representations of Words and Phrases
        and their Compositionality](https://arxiv.org/abs/1310.4546).""",
        code=("textbook/skip_gram.py", "words/update.py"),
    ),
    "GloVe": Tab(
        label="GloVe",
        shows="[[GloVe]] fits [[dot products]] to the logarithms of counts. Frequent pairs weigh more, so look for "
        "them closest to the dashed line.",
        idea="""
        Skip-gram meets a common pair of words thousands of times, and takes a step each time. GloVe first
        builds the [[co-occurrence matrix]], in which a word $n$ places away adds $1/n$. It then learns from
        each pair that occurs, once in each [[epoch]].

        Meaning shows in ratios of counts: *solid* is much more often near *ice* than near *steam*. A
        logarithm turns a ratio into a difference. So if dot products match the logarithms of counts,
        differences of vectors carry meaning. Rare pairs are mostly noise, so they get a small weight.

        The counts are symmetric, so the two sets of vectors U and V learn the same thing from different
        random starts. GloVe's result is their sum. That often helps a little on a large corpus, but not
        always on a small one.
        """,
        equations=r"""
        The loss is a weighted squared error, over the pairs whose count is not 0.
        $$J = \frac{1}{2} \sum_{i, j} f(X_{ij}) \left(v_i \cdot u_j + b_i + \tilde b_j - \log X_{ij}\right)^2$$
        The weight grows with the count, and stops at 1 so that the most common pairs do not decide
        everything.
        $$f(x) = \min(1,\; x / x_{\max})^{3/4}$$
        """,
        symbols={
            "J": "The loss",
            "X_{ij}": "The count of word $j$ near word $i$. Its logarithm is the natural one.",
            "v_i,\\ u_j": "The centre vector of $i$, and the context vector of $j$",
            "b_i,\\ \\tilde b_j": "Two learnt biases, which take up how common each word is",
            "f": "A pair's weight",
            "x_{\\max}": "The count from which a pair has its full weight",
        },
        source="""Pennington, Socher and Manning (2014), [GloVe: Global Vectors for Word
        Representation](https://aclanthology.org/D14-1162/).""",
        code=("textbook/glove.py", "words/glove.py"),
    ),
    "Four methods": Tab(
        label="Count or predict",
        shows="Four methods learn from the same text. Each line is one method's quality against its time, so higher "
        "and further left is better.",
        idea="""
        There are two families of word vectors. The [[SVD]] and [[GloVe]] count first, and then compress the
        counts. [[Skip-gram]] and [[CBOW]] never store counts: they predict words as they read. Here all four
        get the same [[corpus]], window and number of dimensions. The clock stops while the vectors are
        scored. The SVD is computed in one go, so it is a single point.

        The families are closer than they look. With enough dimensions, skip-gram's best dot products are the
        [[pointwise mutual information]] of the counts, less a constant. So the order of the four often
        depends more on the corpus, the settings and the test than on the family. A result on synthetic text
        does not rank them for real text.
        """,
        equations=r"""
        Skip-gram with negative sampling has its lowest loss here, if noise words are drawn by their plain
        counts.
        $$u_o \cdot v_c = \ln \frac{P(c, o)}{P(c) \, P(o)} - \ln k$$
        """,
        symbols={
            "v_c,\\ u_o": "The vectors of a centre word $c$ and a context word $o$",
            "P(c, o)": "The share of all pairs of neighbours that are this pair",
            "P(c),\\ P(o)": "The shares that have this centre word, and this context word",
            "k": "The number of noise words",
        },
        source="""Levy and Goldberg (2014), *Neural Word Embedding as Implicit Matrix Factorization*. Baroni, Dinu and
        Kruszewski (2014), *Don't Count, Predict!*""",
        code=("textbook/cooccurrence.py", "textbook/glove.py", "textbook/skip_gram.py", "textbook/cbow.py"),
    ),
}
