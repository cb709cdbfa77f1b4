"""What each tab of the language_models page shows, and how it works."""

from nlpviz.course.guides import Tab

SMOOTHING = "textbook/ngram_smoothing.py"
SCORING = ("language/model.py", "language/network.py", SMOOTHING)

TABS = {
    "Surprise": Tab(
        label="Perplexity",
        shows="Under each [[token]] is the model's [[surprise]] at it. Bluer tokens were harder to predict. "
        "Click one to see what the model expected.",
        idea="""
        A [[language model]] reads the start of a text, and gives a probability to every [[token]] that could come
        next. To test it, we show it a real text, and look at the probability that it gave to each token that
        really came. The end of a line, `</s>`, is a token too.

        Small probabilities are hard to read, so we turn each into a [[surprise]], in [[bits]]. Probability 1/2 is
        one bit, 1/4 is two bits, and so on. The mean surprise is the [[cross-entropy]]. The [[perplexity]] is the
        same score on another scale: a perplexity of 20 means that the model was as unsure as if it had to choose
        among 20 equally likely words. For both, lower is better.

        The bundled models are [[recurrent networks]], which keep all the earlier words in a [[hidden state]].
        Every word outside a model's [[vocabulary]] counts as the one [[unknown token]] `<unk>`. So two
        perplexities can be compared only if the models have the same vocabulary.
        """,
        equations=r"""
        The probability of a text is the product of the probabilities of its tokens:
        $$P(w_1 \dots w_N) = \prod_{t=1}^{N} P(w_t \mid w_1 \dots w_{t-1})$$
        The cross-entropy is the mean surprise:
        $$J = \frac{1}{N} \sum_{t=1}^{N} -\log_2 P(w_t \mid w_1 \dots w_{t-1})$$
        The perplexity turns the bits back into a number of choices:
        $$\text{perplexity} = 2^J$$
        """,
        symbols={
            "w_t": "The token at position $t$",
            "N": "The number of tokens, with the end of each line",
            "P": "The probability that the model gives",
            "J": "The cross-entropy, in bits for each token",
        },
        source="Shannon (1951), “Prediction and Entropy of Printed English”. Mikolov and others (2010), "
        "“Recurrent neural network based language model”.",
        code=SCORING,
    ),
    "N-grams": Tab(
        label="N-gram counts",
        shows="An [[n-gram]] model predicts by counting. Look at what happens to word sequences that its "
        "[[corpus]] never had.",
        idea="""
        The oldest language model counts. It looks at only the last few words, the *history*, and asks how often
        each word followed that history in a [[corpus]]. A [[bigram]] model has a history of one word, and a
        [[trigram]] model has two. Click a token to see the counts behind its probability.

        The plain ratio of counts is the [[maximum likelihood estimate]]. It gives zero to anything that the
        corpus lacks, and one zero makes the [[perplexity]] infinite. (If the history itself was never seen, a
        shorter one answers here.) Longer n-grams make this [[sparsity]] worse: choose “Growth with n” in the
        settings to see it.

        [[Smoothing]] moves some probability from what was seen to what was not. [[Add-k smoothing]] adds k to every
        count. [[Kneser-Ney smoothing]] takes a small discount off every count, and shares out what it took by
        using a shorter history. For that shorter history it uses the [[continuation count]]: “Francisco” is
        common, but it follows only “San”, so it is a poor guess after any other word.
        """,
        equations=r"""
        With no smoothing:
        $$P(w \mid h) = \frac{c(h\,w)}{c(h)}$$
        With add-k:
        $$P(w \mid h) = \frac{c(h\,w) + k}{c(h) + k\,V}$$
        With interpolated Kneser-Ney, where $\lambda$ is exactly the share that the discounts took:
        $$P(w \mid h) = \frac{\max(c(h\,w) - D,\ 0)}{c(h)} + \lambda\, P(w \mid h')$$
        $$\lambda = \frac{D \times \operatorname{followers}(h)}{c(h)}$$
        The same rule gives $P(w \mid h')$, with continuation counts for $c$. Below the empty history, every word
        gets $1/V$.
        """,
        symbols={
            "w": "The word to predict",
            "h, h'": "The history, and the history without its first word",
            "P": "The probability that the model gives",
            r"c(h\,w)": "How often $w$ follows $h$ in the corpus",
            "c(h)": "How often any token follows $h$",
            "k": "The amount that is added to each count",
            "V": "The size of the vocabulary, with the end token and the unknown token",
            "D": "The discount, estimated from the numbers of n-grams seen once and twice",
            r"\operatorname{followers}(h)": "The number of different tokens seen after $h$",
            r"\lambda": "The weight of the shorter history",
        },
        source="Chen and Goodman (1998), “An Empirical Study of Smoothing Techniques for Language Modeling”. "
        "Kneser and Ney (1995), “Improved backing-off for M-gram language modeling”.",
        code=(SMOOTHING, "language/ngrams.py", "language/tables.py"),
    ),
    "Generate": Tab(
        label="Generating text",
        shows="The model writes by drawing one word at a time. Change the [[temperature]], and watch the "
        "first word's probabilities and the texts.",
        idea="""
        A model that predicts can also write. It draws a word at random, with the probabilities that it gives.
        It reads that word, draws the next one, and goes on until the line ends. It never draws `<unk>` here.

        The [[temperature]] changes the probabilities before each draw. Below 1, the likely words become even more
        likely, so the text is safe and repeats itself. At 0 the likeliest word is always taken. Above 1, rare
        words get a better chance, and the text soon loses its sense.

        The number under each word is the model's own [[surprise]] at it, at temperature 1.
        """,
        equations=r"""
        Each probability is raised to a power, and the results are scaled to sum to 1:
        $$P_\tau(w \mid h) = \frac{P(w \mid h)^{1/\tau}}{\sum_v P(v \mid h)^{1/\tau}}$$
        """,
        symbols={
            "w, v": "Words of the vocabulary",
            "h": "The words so far",
            r"\tau": "The temperature",
            r"P, P_\tau": "The model's probabilities, and those that the word is drawn from",
        },
        source="Graves (2013), [“Generating Sequences With Recurrent Neural Networks”](https://arxiv.org/abs/1308.0850).",
        code=("textbook/sampling.py", "language/model.py", "language/network.py"),
    ),
    "Compare": Tab(
        label="Ranking sentences",
        shows="The wording with the fewest [[bits]] is the likeliest, and comes first. Look for the word at "
        "which the others lose.",
        idea="""
        A speech recogniser or a translator often has several candidate sentences. A [[language model]] can choose
        among them, because natural sentences get more probability than broken ones.

        To score a sentence, add up the [[surprise]] of its tokens. Each extra [[bit]] halves the probability, so
        a sentence with three bits more is eight times less likely.

        Every token costs bits, so a long sentence is at a disadvantage. A word outside the [[vocabulary]] pays
        for `<unk>` and then for its spelling.
        """,
        equations=r"""
        A sentence's bits are the sum over its tokens:
        $$B = \sum_{t=1}^{N} -\log_2 P(w_t \mid w_1 \dots w_{t-1})$$
        The difference in bits says how many times likelier the first sentence is:
        $$\frac{P(\text{first})}{P(\text{second})} = 2^{B_2 - B_1}$$
        """,
        symbols={
            "w_t": "The token at position $t$",
            "N": "The number of tokens",
            "P": "The probability that the model gives",
            "B_1, B_2": "The total bits of the first and the second sentence",
        },
        source="Marvin and Linzen (2018), “Targeted Syntactic Evaluation of Language Models”.",
        code=SCORING,
    ),
    "Models": Tab(
        label="Comparing models",
        shows="Four models score one text in [[bits per character]]. Fewer is better. Look for the tokens on "
        "which they differ most.",
        idea="""
        [[Perplexity]] is unfair between models with different [[vocabularies]]. A model that knows few words sees
        mostly `<unk>`, which is easy to predict, so it gets a low perplexity for nothing.

        [[Bits per character]] puts all models on one footing. An unknown word pays for `<unk>`, and then for its
        spelling, letter by letter. Now every model gives a probability to the same thing, the text itself. The
        letters are predicted by bigrams that are counted on the model's own vocabulary.

        Capitals and spaces are free, because no model here predicts them. The models also learnt from different
        texts unless you choose WikiText-2 for the n-grams.
        """,
        equations=r"""
        An unknown word is spelt out:
        $$P(w \mid h) = P(\text{unk} \mid h) \prod_i P(l_i \mid l_{i-1})$$
        The total surprise is divided by the length of the text:
        $$\text{bits per character} = \frac{1}{C} \sum_t -\log_2 P(w_t \mid h_t)$$
        """,
        symbols={
            "w_t, h_t": "The token at position $t$, and the tokens before it",
            "l_i": "Letter $i$ of an unknown word; the last one marks its end",
            "P": "The probability that the model gives",
            "C": "The number of characters in the text",
        },
        source="Brown and others (1992), “An Estimate of an Upper Bound for the Entropy of English”.",
        code=("language/model.py", "language/spelling.py", "language/network.py", SMOOTHING),
    ),
    "Classes": Tab(
        label="Class-based softmax",
        shows="The network first chooses a class of words, and then a word inside it. Click a token to predict, "
        "or a class to open.",
        idea="""
        A [[softmax]] over the whole [[vocabulary]] needs a score for every word, at every position. That is most
        of the cost of training a word model.

        A [[class-based softmax]] splits the choice in two. One softmax chooses a class, and a second chooses
        among the words of that class. In training we know the true word, so we need scores only for the classes
        and for the words of one class.

        The 64 classes here come from k-means clustering on each word's neighbours. All three bundled networks were
        trained in this way.
        """,
        equations=r"""
        Each word is in exactly one class, so its probability is a product of two:
        $$P(w \mid h_t) = P(c(w) \mid h_t)\; P(w \mid c(w), h_t)$$
        """,
        symbols={
            "w": "The next word",
            "c(w)": "Its class",
            "h_t": "The network's hidden state after $t$ tokens",
            "P": "A probability from a softmax",
        },
        source="Goodman (2001), “Classes for Fast Maximum Entropy Training”.",
        code=("language/class_softmax.py", "language/clustering.py", "language/opening.py"),
    ),
    "Pointer": Tab(
        label="Pointer sentinel",
        shows="The model can copy a word from earlier in the text. Click a token, and see how much of its "
        "probability comes from copying.",
        idea="""
        A rare name gets little probability from the [[vocabulary]]. But once it has appeared in a text, it is
        likely to appear again. A [[pointer sentinel]] model can copy it from the last 500 tokens.

        The model gives a score to each earlier position, and one more to a *sentinel*, which means “do not copy”.
        One [[softmax]] turns all these scores into [[attention]] weights. The sentinel's weight is the gate: the
        share that is left to the ordinary prediction.

        The paper scores a position by its [[hidden state]]. Here the key of a position is made from the states
        before and after its word, and its score falls with the logarithm of its distance.
        """,
        equations=r"""
        The current state makes a query, which scores each position and the sentinel:
        $$q = \tanh(W h_t + b)$$
        $$(a_1, \dots, a_t, g) = \operatorname{softmax}(s_1, \dots, s_t, s_\text{sentinel})$$
        A word collects the attention on every position where it stands:
        $$P(w) = g\, P_\text{vocabulary}(w) + \sum_{i\,:\,w_i = w} a_i$$
        """,
        symbols={
            "h_t": "The hidden state after $t$ tokens",
            "q, W, b": "The query, and the weights and bias that make it",
            "s_i, a_i": "The query's score for position $i$, and the attention on it",
            "g": "The gate: the attention on the sentinel",
            "w, w_i": "The next word, and the word at position $i$",
            "P": "A probability of the next word",
        },
        source="Merity, Xiong, Bradbury and Socher (2016), "
        "[“Pointer Sentinel Mixture Models”](https://arxiv.org/abs/1609.07843).",
        code=("language/pointer.py", "language/network.py", "language/opening.py"),
    ),
}
