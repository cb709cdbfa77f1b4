from nlpviz.course.guides import Experiment, Guide

SMOOTHING = "textbook/ngram_smoothing.py"

GUIDE = Guide(
    title="Language models",
    line="A language model gives every possible next word a probability, by counting or with a network.",
    how=r"""
    **Surprise.** A text's probability is the product of each token's, given the tokens before it. The
    cross-entropy $J$ is the mean surprise in bits, and the perplexity $2^J$ is the number of equally
    likely words that would leave the model as unsure. The end of a line, `</s>`, is a token too.
    Perplexities compare only under one vocabulary, because unknown words all count as `<unk>`.

    $$J = -\frac{1}{N} \sum_{t=1}^{N} \log_2 P(w_t \mid w_1 \dots w_{t-1})$$

    **Bits a character** compare any two models. Each unknown word pays for `<unk>` and then for its spelling,
    by letter bigrams counted on the model's own vocabulary, so every model gives a probability to the same text.
    The sum is divided by the text's length. Capitals and spacing are free, as no model here predicts them.

    $$P(w \mid h) = P(\texttt{<unk>} \mid h) \prod_i P(\text{letter}_i \mid \text{letter}_{i-1})$$

    **N-grams** look at a history $h$ of $n-1$ words. Maximum likelihood takes $c(h\,w) / c(h)$, which is
    zero for anything unseen (if $h$ itself is unseen, a shorter history answers). Add-k takes
    $(c(h\,w) + k) / (c(h) + kV)$. Interpolated Kneser-Ney takes $D$ off every count and gives what it took
    to the history $h'$ that is one word shorter:

    $$P(w \mid h) = \frac{\max(c(h\,w) - D,\ 0)}{c(h)} + \lambda\, P(w \mid h'), \qquad
    \lambda = \frac{D \cdot \text{followers}(h)}{c(h)}$$

    Below the highest order, $c$ counts the *different words that come before* an n-gram, not its occurrences.

    **Recurrent networks** fold the whole history into a state $h_t$, by $h_t = \tanh(W[h_{t-1}, x_t] + b)$
    or by an LSTM. To write, they draw from $P^{1/\tau}$, scaled to sum to 1: a low temperature $\tau$
    favours the likeliest words.

    **Class-based softmax.** One softmax over $V$ words is most of the cost of training. Choosing a class and
    then a word needs scores only for the classes and for one class's words. These 64 classes come from
    k-means on each word's neighbours, and all three networks were trained this way.

    $$P(w \mid h_t) = P(\text{class}(w) \mid h_t)\; P(w \mid \text{class}(w), h_t)$$

    **The pointer sentinel** can copy a word from the last 500. A query $q = \tanh(W h_t + b)$ scores each
    earlier place $i$, and a sentinel vector, in one softmax. The sentinel's share is the gate $g$:

    $$P(w) = g\, P_\text{vocabulary}(w) + \sum_{i\,:\,w_i = w} a_i$$

    Merity et al. (2016) score the state $h_i$. Here a place's key is made from $[h_{i-1}, h_i]$, and its
    score falls with the logarithm of its distance.
    """,
    experiments=(
        Experiment(
            "Why do counts need smoothing?",
            "One trigram that the corpus lacks has probability zero, so the perplexity of the whole sentence "
            "is infinite. Set the smoothing to Kneser-Ney and it becomes finite.",
            {"view": "N-grams", "smoothing": "mle"},
        ),
        Experiment(
            "Why not count longer n-grams?",
            "The table keeps growing, yet over nine in ten of the five-grams in new text were never seen.",
            {"view": "N-grams", "part": "growth"},
        ),
        Experiment(
            "Does the network know grammar?",
            "Nobody told it a rule, yet it finds “the songs were” many times as likely as “the songs was”.",
            {
                "view": "Compare",
                "wordings": "The songs were written in London. | The songs was written in London.",
            },
        ),
        Experiment(
            "How can a model predict a rare name?",
            "The vocabulary gives “walker” little. The pointer finds it earlier in the text and supplies most "
            "of its probability.",
            {"view": "Pointer"},
        ),
    ),
    code={
        **dict.fromkeys(("Surprise", "Compare"), ("language/model.py", "language/network.py", SMOOTHING)),
        "Generate": ("textbook/sampling.py", "language/model.py", "language/network.py"),
        "N-grams": (SMOOTHING, "language/ngrams.py", "language/tables.py"),
        "Models": ("language/spelling.py", "language/model.py", "language/network.py", SMOOTHING),
        "Classes": ("language/class_softmax.py", "language/clustering.py", "language/opening.py"),
        "Pointer": ("language/pointer.py", "language/network.py", "language/opening.py"),
    },
    terms={
        "perplexity": {},
        "cross-entropy": {},
        "bits a character": {"view": "Models"},
        "next word": {},
        "RNN language model": {"model": "lm-rnn"},
        "temperature": {"view": "Generate"},
        "word order": {"view": "Compare"},
        "n-gram": {"view": "N-grams"},
        "Kneser-Ney smoothing": {"view": "N-grams"},
        "back-off": {"view": "N-grams"},
        "add-k (Laplace) smoothing": {"view": "N-grams", "smoothing": "add-k"},
        "maximum likelihood": {"view": "N-grams", "smoothing": "mle"},
        "sparsity": {"view": "N-grams", "part": "growth"},
        "class-based softmax": {"view": "Classes"},
        "pointer sentinel": {"view": "Pointer"},
    },
)
