"""What each tab of the sentiment page shows, and how it works."""

from nlpviz.course.guides import Tab

VERDICT = ("textbook/word_importance.py", "sentiment/classifier.py", "sentiment/reasons.py")
SOCHER = "Socher and others (2013), “Recursive Deep Models for Semantic Compositionality Over a Sentiment Treebank”."

TABS = {
    "Verdict": Tab(
        label="Classifying a review",
        shows="Blue words push the verdict towards positive, and orange words towards negative. The curve is the "
        "verdict if the text stopped there.",
        idea="""
        [[Sentiment analysis]] decides whether a text is for or against something. This network reads the
        [[word vectors]] with two layers of [[LSTMs]], in both directions. [[Max pooling]] then keeps each unit's
        largest value over the text, which gives one vector for a text of any length. From it comes one score $z$, the
        [[logit]], and the [[sigmoid]] turns that into a probability.

        The number under a word comes from [[occlusion]]: we hide the word behind `<unk>`, read the text again, and
        measure how far $z$ falls. Words work together, so these numbers need not add up to $z$.

        The backward LSTM needs an end to start from, so each point of the curve is a new reading of the text up to
        that word. A text of over 60 tokens is cut at sentence ends, and $z$ is the mean over the passages.
        """,
        equations=r"""
        The score comes from the largest value of each unit:
        $$z = U^\top \max_t h_t + b$$
        A score of 0 means no opinion, and gives probability 0.5:
        $$P(\text{positive}) = \sigma(z) = \frac{1}{1 + \exp(-z)}$$
        A word's importance is what the score loses without it:
        $$I_t = z - z_{\text{word } t \text{ hidden}}$$
        """,
        symbols={
            "h_t": "The top layer's states at word $t$, from both directions",
            "U, b": "Learnt weights and bias",
            "z": "The score of the text",
            r"P, \sigma": "The probability, and the sigmoid function",
            "I_t": "The importance of word $t$, which is written under it",
        },
        source=f"{SOCHER} Li, Monroe and Jurafsky (2016), “Understanding Neural Networks through Representation "
        "Erasure”.",
        code=VERDICT,
    ),
    "Edit": Tab(
        label="Negation and edits",
        shows="Two texts on one scale, with the words that differ outlined. Look at how an edit changes what the "
        "other words count for.",
        idea="""
        A model that adds up a fixed score for each word cannot handle [[negation]] well. “Not” must make “good” worse,
        and “bad” better. A [[recurrent network]] can learn this, because it reads each word together with a state that
        holds the other words.

        This network learnt from every phrase of the Stanford Sentiment Treebank, so it has met “good” and “not good”,
        each with its own rating. Change one word at a time to test what it has learnt. Also try an edit that should
        not matter, such as a name.
        """,
        equations=r"""
        Each text gets its own score, and the same sigmoid turns each into a probability:
        $$P(\text{positive}) = \sigma(z)$$
        Under each word is what that text's score loses when the word is hidden:
        $$I_t = z - z_{\text{word } t \text{ hidden}}$$
        """,
        symbols={
            "z": "The score of one text",
            r"P, \sigma": "The probability, and the sigmoid function",
            "I_t": "The importance of word $t$ in that text",
        },
        source=f"{SOCHER} Ribeiro and others (2020), “Beyond Accuracy: Behavioral Testing of NLP Models with "
        "CheckList”.",
        code=VERDICT,
    ),
    "Inside": Tab(
        label="States and saliency",
        shows="The [[hidden states]] of each direction, or two measures of each word's importance: choose in the "
        "settings. Look for the words that stand out.",
        idea="""
        A word's meaning can depend on what comes after it. So a [[bidirectional RNN]] has two parts: one reads from
        left to right, and one from right to left. Their states at each word are joined. The second layer reads
        those joined states, again in both directions.

        “States” draws a row for each unit, with similar rows together. In layer 1, a word can change the forward
        states only from that word on, and the backward states only from that word back.

        “Importance” compares two methods. [[Occlusion]] hides each word and reads the text again, which is exact
        but slow. [[Saliency]] estimates the same change from the [[gradient]], in one backward pass. It assumes that
        the score changes in a straight line, so it can miss a strong word whose effect has levelled off.
        """,
        equations=r"""
        Each direction has its own LSTM:
        $$\overrightarrow{h}_t = \operatorname{LSTM}(\overrightarrow{h}_{t-1}, x_t) \qquad
        \overleftarrow{h}_t = \operatorname{LSTM}(\overleftarrow{h}_{t+1}, x_t)$$
        Occlusion measures the left side, and the gradient gives the right side:
        $$z - z_{\text{word } t \text{ hidden}} \approx \frac{\partial z}{\partial x_t} \cdot (x_t - x_\text{unk})$$
        """,
        symbols={
            "x_t": "The vector of word $t$; in layer 2, both states of layer 1",
            r"\overrightarrow{h}_t, \overleftarrow{h}_t": "The forward and the backward state",
            r"x_\text{unk}": "The vector of the unknown token",
            "z": "The score of the text",
        },
        source="Schuster and Paliwal (1997), “Bidirectional Recurrent Neural Networks”. Li, Chen, Hovy and "
        "Jurafsky (2016), “Visualizing and Understanding Neural Models in NLP”.",
        code=(*VERDICT, "sentiment/layers.py"),
    ),
    "Your file": Tab(
        label="Testing and training",
        shows="Score many texts, or train on them. In the [[confusion matrix]], the top left and bottom right "
        "are right, and the other two are mistakes.",
        idea="""
        One example says little about a model, so we test it on many texts whose labels are known. A text is judged
        positive if its probability is above 0.5. The [[confusion matrix]] counts each pair of label and verdict, and
        the [[accuracy]] is the share on its diagonal. Compare it with always giving the commoner label.

        A model can fail on another subject. “Predictable” is bad for a film, but good for a kettle. This is called
        [[domain shift]].

        The remedy is to train a copy of the model further on the new texts, which is called fine-tuning. A fifth of
        them are kept as [[held-out data]], and only those are scored before and after.
        """,
        equations=r"""
        Accuracy is the share of right verdicts:
        $$\text{accuracy} = \frac{\mathrm{TP} + \mathrm{TN}}{N}$$
        Training lowers the cross-entropy of each text. Its word vectors are first moved a little in the direction
        that hurts most, which makes the model more robust:
        $$J = -t \ln \hat{y} - (1 - t) \ln(1 - \hat{y})$$
        """,
        symbols={
            r"\mathrm{TP}, \mathrm{TN}": "The positive texts judged positive, and the negative texts judged negative",
            "N": "The number of labelled texts",
            "t": "The label: 1 for positive, and 0 for negative",
            r"\hat{y}": "The model's probability of positive",
            "J": "The loss",
        },
        source="Blitzer, Dredze and Pereira (2007), “Biographies, Bollywood, Boom-boxes and Blenders: Domain "
        "Adaptation for Sentiment Classification”.",
        code=("sentiment/classifier.py", "sentiment/adapting.py"),
    ),
    "Word vectors": Tab(
        label="Opposite words",
        shows="Pairs of [[word vectors]] before and after training on reviews. Look at whether their "
        "[[cosine similarity]] falls.",
        idea="""
        Skip-gram gives similar [[word vectors]] to words that have similar neighbours. “Good” and “bad” appear in the
        same sentences, so they start close together. That is a problem for a sentiment classifier.

        [[Backpropagation]] does not stop at the network's weights. It also gives a [[gradient]] to the vector of each
        word that was read. Training therefore pushes positive words one way, and negative words the other way.

        The horizontal axis is the direction in which positive words moved, on average, away from negative ones.
        """,
        equations=r"""
        Each word's vector moves against its gradient, as any weight does:
        $$x \leftarrow x - \eta\, \frac{\partial J}{\partial x}$$
        Two words are compared by the angle between their vectors:
        $$\cos(x, y) = \frac{x \cdot y}{\lVert x \rVert\, \lVert y \rVert}$$
        """,
        symbols={
            "x, y": "The vectors of two words",
            "J": "The classifier's loss",
            r"\eta": "The size of the step, which the optimiser sets",
        },
        source="Maas and others (2011), “Learning Word Vectors for Sentiment Analysis”. Kim (2014), “Convolutional "
        "Neural Networks for Sentence Classification”.",
        code=("sentiment/drift.py", "textbook/cosine.py"),
    ),
    "Opinions": Tab(
        label="Opinion mining",
        shows="A tagger marks the phrases that carry an opinion. Compare one direction with two, and one layer "
        "with three.",
        idea="""
        One review can praise the acting and attack the plot. [[Opinion mining]] finds each phrase that carries an
        opinion. The network gives every word one of five tags: outside any span, or the beginning or the inside of
        a positive or a negative span. It learnt from the treebank's short phrases that are not neutral.

        With one direction, a tagger must open a span before it has seen what follows. A [[bidirectional RNN]] has seen
        both sides. The four taggers have nearly the same number of weights, so only their shapes differ.

        [[Precision]] is the share of the marked spans that is right, and [[recall]] is the share of the true spans
        that is marked.
        """,
        equations=r"""
        Each word gets its own prediction:
        $$\hat{y}_t = \operatorname{softmax}(U h_t + b)$$
        One score is high only if both precision and recall are:
        $$F_1 = \frac{2 P R}{P + R}$$
        """,
        symbols={
            "h_t": "The states at word $t$, summed over the layers",
            "U, b": "Learnt weights and bias",
            r"\hat{y}_t": "The probabilities of the five tags",
            "P, R, F_1": "Precision, recall and their harmonic mean",
        },
        source="Irsoy and Cardie (2014), “Opinion Mining with Deep Recurrent Neural Networks”.",
        code=("sentiment/tagger.py", "sentiment/layers.py", "sentiment/spans.py"),
    ),
}
