"""What each tab of the translation page shows, and how it works."""

from nlpviz.course.guides import Tab

ATTENTION, NETWORK = "textbook/attention.py", "translation/network.py"
T, T1, BOTH = r"^{\langle t \rangle}", r"^{\langle t' \rangle}", r"^{\langle t,t' \rangle}"  # superscripts
SOFTMAX = rf"$$\alpha{BOTH} = \frac{{\exp e{BOTH}}}{{\sum_k \exp e^{{\langle t,k \rangle}}}}$$"
CONTEXT = rf"$$c{T} = \sum_{{t'}} \alpha{BOTH} a{T1}$$"
SYMBOLS = {
    "t": "a step of the output",
    "t', k": "positions in the source",
    f"a{T1}": "the encoder's state at a source position",
    f"s{T}": "the decoder's state at a step",
    f"e{BOTH}": "the score: how well that source position suits that step",
    rf"\alpha{BOTH}": "the attention weight, from 0 to 1",
}
BAHDANAU = """Bahdanau, Cho and Bengio (2015), [Neural Machine Translation by Jointly Learning to Align and
Translate](https://arxiv.org/abs/1409.0473)."""
LUONG = """Luong, Pham and Manning (2015), [Effective Approaches to Attention-based Neural Machine
Translation](https://arxiv.org/abs/1508.04025)."""
SUTSKEVER = """Sutskever, Vinyals and Le (2014), [Sequence to Sequence Learning with Neural
Networks](https://arxiv.org/abs/1409.3215)."""

TABS = {
    "Steps": Tab(
        label="Encoder-decoder",
        shows="The [[decoder]] writes one [[piece|subword]] at each step. Press play, and see which source "
        "piece it gives the most [[attention]].",
        idea="""
        A translation has its own length and its own word order, so we cannot translate word by word. An
        [[encoder-decoder]] splits the job in two. The [[encoder]], an [[LSTM]], reads the source. It keeps one
        state for each piece, and one summary of the whole sentence. The [[decoder]], a second LSTM, starts from
        that summary. It writes one piece, reads that piece back in, and writes the next.

        Without [[attention]], all of the source must fit in the summary. This is the [[bottleneck]]. With
        attention, the decoder scores every encoder state at every step, and takes their weighted average, the
        [[context vector]]. It predicts the next piece from its own state and this context. In a decoder of
        several layers, the first layer attends, and the layers above it take in the context.

        The pieces are [[subwords]]. One that continues a word starts with a dot, and `</s>` ends the sentence.
        This view always writes the likeliest piece, which is [[greedy search]].
        """,
        equations=rf"""
        The probability of a translation is the product of its pieces' probabilities, which stand under the
        output: $$p(y \mid x) = \prod_{{t=1}}^{{T_y}} p(y_t \mid y_{{<t}}, x)$$
        A [[softmax]] turns one step's scores into weights: {SOFTMAX}
        The context is the weighted sum of the encoder's states: {CONTEXT}
        Every step scores every source piece, so a sentence costs $T_x \times T_y$ scores.
        """,
        symbols={
            "x, T_x": "the source, and its number of pieces",
            "y, T_y": "the output, and its number of pieces",
            "y_{<t}": "the pieces that were written before step $t$",
            "p": "a probability that the model gives",
            **{symbol: meaning for symbol, meaning in SYMBOLS.items() if symbol != f"s{T}"},
            f"c{T}": "the context vector",
        },
        source=f"{SUTSKEVER} {BAHDANAU}",
        code=(ATTENTION, NETWORK, "translation/steps.py"),
    ),
    "Alignment": Tab(
        label="Alignment",
        shows="Each row holds one output piece's [[attention weights]]. Strong cells off the diagonal show a "
        "change of word order.",
        idea="""
        An [[alignment]] says which source words each output word translates. Nobody gives the model one. It is
        trained only to predict the next piece, and it learns where to look because that helps it to predict.

        The grid puts the [[attention weights]] of all steps together, so each row adds up to 1. Click a cell to
        see its [[softmax]]. The weights are only a rough alignment. Each encoder state also knows about its
        neighbours, so the model can get a word right while it looks at the word next to it.

        Above the grid stand the outputs of both bundled models. The one without attention is also smaller, so
        the tab Improvements holds the fair comparison.
        """,
        equations=rf"""
        The bundled model uses Luong's “general” score, with the Transformer's scaling. His “dot” score has no $W$.
        $$e{BOTH} = W s{T} \cdot a{T1} / \sqrt{{d}}$$
        A model that you train can use the [[additive score|additive attention]], which is a small network:
        $$e{BOTH} = v \cdot \tanh(W s{T} + U a{T1})$$
        Bahdanau's paper gives it the previous state $s^{{\langle t-1 \rangle}}$. Here both scores use $s{T}$, as
        Luong's do. Each row of the grid is the softmax of its scores: {SOFTMAX}
        """,
        symbols=SYMBOLS
        | {"W, U, v": "two learnt matrices and a learnt vector", "d": "the number of units in a state"},
        source=f"{BAHDANAU} {LUONG}",
        code=(ATTENTION, NETWORK),
    ),
    "By hand": Tab(
        label="Attention by hand",
        shows="One step of [[attention]], with all its arithmetic. Change s, and see the [[context|context "
        "vector]] c move to the states that score highest.",
        idea="""
        A real state has hundreds of numbers, which hides how little [[attention]] does. Here you choose the
        states, and they are short enough to work with on paper.

        The decoder's state says what it is looking for. Each encoder state says what a source word offers. Their
        [[dot product]] is large when they are long and point the same way. The [[softmax]] makes the scores
        positive and makes them add up to 1. The [[context vector]] is then an average, so it always lies among
        the encoder's states.

        Only the differences between scores matter. Make the decoder's state longer, and the differences grow, so
        the best word takes almost all the weight. Make it zero, and all words get the same weight.
        """,
        equations=r"""
        Score each word. This is Luong's “dot” score, which has no learnt weights: $$e_i = s \cdot a_i$$
        Turn the scores into weights: $$\alpha_i = \frac{\exp e_i}{\sum_k \exp e_k}$$
        Add up the states, each times its weight: $$c = \sum_i \alpha_i \, a_i$$
        """,
        symbols={
            "i, k": "positions in the source",
            "s": "the decoder's state",
            "a_i": "the encoder's state for word $i$",
            "e_i": "that word's score",
            r"\alpha_i": "its attention weight",
            "c": "the context vector",
        },
        source=LUONG,
        code=(ATTENTION, "translation/by_hand.py"),
    ),
    "Statistical": Tab(
        label="Statistical translation",
        shows="[[IBM Model 1]] learns which words translate which, by counting. The [[noisy channel]] uses that "
        "to rank whole sentences.",
        idea="""
        Before neural networks, translation was split into two questions. Is the English faithful to the French?
        And is it fluent English? The [[noisy channel]] has a model for each, and multiplies their probabilities.
        Here fluency comes from a [[language model]] of [[trigrams|n-gram]], with Kneser-Ney smoothing.

        Faithfulness comes from [[IBM Model 1]]. It says that each French word comes from one word of the English
        sentence, or from an empty word, NULL. It knows nothing about word order.

        A [[parallel corpus]] pairs sentences, but not words. If we knew which words belong together, we could
        count their translations. If we knew the translations, we could tell which words belong together.
        [[Expectation maximisation]] (EM) starts with all translations equally likely, and does each in turn. No
        round makes the corpus less likely, as the curve shows.
        """,
        equations=r"""
        The best translation has the highest product of the two probabilities:
        $$\hat{e} = \operatorname{argmax}_e \; p(f \mid e) \, p(e)$$
        In Model 1, each French word picks any English word, or NULL, with equal chance:
        $$p(f \mid e) \propto \prod_j \frac{1}{l+1} \sum_{i=0}^{l} t(f_j \mid e_i)$$
        The E step shares each French word among the English words of its pair. The grid shows these shares:
        $$p(a_j = i \mid f, e) = \frac{t(f_j \mid e_i)}{\sum_{k=0}^{l} t(f_j \mid e_k)}$$
        The M step adds up the shares over the corpus, and divides by all that the English word received:
        $$t(u \mid v) = \frac{c(u, v)}{\sum_{u'} c(u', v)}$$
        """,
        symbols={
            "f, f_j": "the French sentence, and its word $j$",
            "e, e_i": "an English sentence, and its word $i$; $e_0$ is NULL",
            r"\hat{e}": "the chosen translation",
            "i, j, k": "positions in a sentence",
            "l": "the number of English words",
            "p": "a probability",
            "u, v": "any French word, and any English word",
            r"t(u \mid v)": "the probability that $v$ is translated as $u$",
            "a_j": "the position of the English word that French word $j$ comes from",
            "c(u, v)": "the sum of the shares of $u$ that went to $v$",
        },
        source="""Brown, Della Pietra, Della Pietra and Mercer (1993), [The Mathematics of Statistical Machine
        Translation: Parameter Estimation](https://aclanthology.org/J93-2003/).""",
        code=("textbook/ibm_model1.py", "translation/channel.py"),
    ),
    "Train": Tab(
        label="Training",
        shows="Train a small [[encoder-decoder]] from random weights. Watch whether the [[loss]] falls, and "
        "where its attention goes.",
        idea="""
        Training shows the model pairs of a source and its target. At each step the decoder is given the true
        previous piece, and not its own guess. This is [[teacher forcing]]. One early mistake then does not spoil
        the later steps. The [[loss]] is the model's [[surprise]] at each true piece, and its [[gradient]] changes
        the encoder, the attention and the decoder together.

        A tenth of the sources, and at most 100, are [[held out|held-out data]]. The grid shows the attention on
        one of them, while the model is made to write the right target. If the training loss falls and the
        held-out loss rises, the model is [[overfitting]].

        At the end the model writes each held-out output alone, and must go on from its own mistakes. Training
        never showed it those, which is called [[exposure bias]].
        """,
        equations=r"""
        The loss is the [[cross-entropy]] of the target, in [[nats]] for each piece:
        $$J = -\frac{1}{T_y} \sum_{t=1}^{T_y} \ln p(y_t \mid y_{<t}, x)$$
        A batch averages over the pieces of all its targets.
        """,
        symbols={
            "J": "the loss",
            "x": "the source",
            "y_t": "the true piece at step $t$ of the target",
            "y_{<t}": "the true pieces before it",
            "T_y": "the number of pieces in the target, with its end mark",
            "p": "the probability that the model gives",
        },
        source=f"{SUTSKEVER} {BAHDANAU}",
        code=(NETWORK, ATTENTION, "translation/teacher_forcing.py"),
    ),
    "Improvements": Tab(
        label="Improvements",
        shows="Each bar is the [[BLEU]] score after one more change to the design. Compare it with the bar "
        "above: not every change helps.",
        idea="""
        To learn what one part of a design is worth, change only that part, and train again on the same data. This
        is an [[ablation]]. In the first model here, one [[LSTM]] both reads and writes. Then the [[encoder]] and
        the [[decoder]] get separate weights. The encoder's summary goes into every step of the decoder. The source
        is reversed, so that its first words are read last. A second layer is added. The encoder reads in both
        directions. Last comes [[attention]], with each of two scores.

        The right panel splits the last three models' scores by the length of the source. Without attention,
        the score falls steeply on long sentences, because of the [[bottleneck]].

        These are small models after a short training, on short sentences. Sutskever's much larger model gained
        from a reversed source, and this one does not. Each was trained once, so a gap of under a point is weak.
        """,
        equations=rf"""
        Without attention, the context is the same at every step: $$c{T} = h$$
        With attention, each step makes its own: {CONTEXT}
        """,
        symbols={
            "t, t'": "a step of the output, and a position in the source",
            f"c{T}": "what the decoder is told about the source at that step",
            "h": "the encoder's summary: its last output, from each direction",
            f"a{T1}": "the encoder's state at a source position",
            rf"\alpha{BOTH}": "the attention weight",
        },
        source=f"""{SUTSKEVER} Cho and others (2014), [Learning Phrase Representations using RNN Encoder-Decoder
        for Statistical Machine Translation](https://arxiv.org/abs/1406.1078).""",
        code=(NETWORK, ATTENTION, "translation/recipes.py"),
    ),
    "Test set": Tab(
        label="Test set",
        shows="Each model translates many sentences. Read the outputs side by side, and see whether you agree "
        "with [[BLEU]].",
        idea="""
        One good example proves little. A model is judged on a [[test set|held-out data]]: many sentences that it
        was not trained on, each with a [[reference translation]]. [[BLEU]] measures how many runs of words the
        outputs share with the references, from 0 to 100.

        Here the models use [[beam search]], so an output can differ from the one that the other tabs show. The
        bundled models learnt from Tatoeba's short, everyday sentences. They do far worse on news, names and long
        sentences.
        """,
        equations=r"""
        Among the outputs that the beam finds, the model gives the one with the best score:
        $$\hat{y} = \operatorname{argmax}_y \; \frac{\ln p(y \mid x)}{T_y^{0.7}}$$
        The divisor is a [[length penalty]]. Without it, short outputs would win too often.
        """,
        symbols={
            "x": "the source",
            r"y, \hat{y}": "a finished output, and the chosen one",
            "T_y": "its number of pieces",
            r"p(y \mid x)": "its probability under the model",
        },
        source="""Papineni, Roukos, Ward and Zhu (2002), [BLEU: a Method for Automatic Evaluation of Machine
        Translation](https://aclanthology.org/P02-1040/).""",
        code=("textbook/beam_search.py", "textbook/bleu.py", NETWORK),
    ),
}
