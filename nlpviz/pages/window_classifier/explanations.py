"""What each tab of the window classifier's page shows, and how it works."""

from nlpviz.course.guides import Tab

TEXTBOOK = "textbook/window_classifier.py"
COLLOBERT = "Collobert and others (2011), *Natural language processing (almost) from scratch*."

TABS = {
    "Window": Tab(
        label="Entity tagging",
        shows="The network reads a word with its neighbours (left), and gives each [[tag|IOB2 tags]] a "
        "probability (right). Look for the longest bar.",
        idea="""
        [[Named entity recognition]] finds the names in a text, and says what kind each is: a person (PER), a place
        (LOC) or an organisation (ORG). It gives each word a tag. `B-` begins an [[entity]], `I-` continues it, and
        `O` is outside any entity.

        One word is often not enough: “Jordan” can be a country or a person. So the network reads a **window**: the
        word and its neighbours on each side. It joins their [[word vectors]] into one long vector, with a few more
        numbers for each word's spelling. A [[hidden layer]] mixes these numbers, so that one word can change what
        another means. Without that layer, each word would add its own score, whatever the others are.

        Each window is scored alone. The [[Viterbi algorithm]] then picks the best sequence of tags in which `I-`
        only continues an entity of its own kind. The network sees nothing outside its window.
        """,
        equations=r"""
        The hidden layer takes weighted sums of the window, and bends each with tanh:
        $$z = Wx + b \qquad a = \tanh z$$
        The output layer gives each tag a score, and softmax turns the scores into probabilities:
        $$s = U^\top a + c \qquad \hat y = \operatorname{softmax}(s)$$
        With no hidden layer, $a = x$.
        """,
        symbols={
            "x": "the vectors of the window's words, end to end",
            "W, b": "the hidden layer's weights and biases",
            "z, a": "the hidden units, before and after tanh",
            "U, c": r"the output layer's weights and biases; $\top$ swaps rows and columns",
            "s": "one score for each tag",
            r"\hat y": "one probability for each tag",
        },
        source=COLLOBERT,
        code=(TEXTBOOK, "textbook/viterbi.py", "networks/window.py"),
    ),
    "Softmax": Tab(
        label="Softmax and loss",
        shows="Drag a score or the [[temperature]], or click a class to make it the true one. The [[loss]] falls "
        "as the true class gains probability.",
        idea="""
        A classifier gives each class a score, also called a [[logit]]. A score can be any number, but we want
        probabilities, which are positive and add up to 1. [[Softmax]] takes two steps. The exponential makes every
        score positive, and division by the sum makes the results add up to 1. Only the differences between scores
        matter: adding 10 to all of them changes nothing.

        The [[temperature]] divides the scores first. Below 1, the best class gets more of the probability.
        Above 1, the classes become more equal. Their order never changes.

        The [[cross-entropy]] loss looks only at the probability of the true class. It is 0 when that probability
        is 1, and grows without limit as it falls towards 0. Its [[gradient]] is the prediction minus the target,
        over the temperature. That is negative for the true class and positive for the others. So
        [[gradient descent]] raises the true class's score, and lowers each wrong one in proportion to its probability.
        """,
        equations=r"""
        Scale the scores, make them positive, and divide by the sum:
        $$z_k = \frac{s_k}{T} \qquad \hat y_k = \frac{\exp z_k}{\sum_j \exp z_j}$$
        The target is 0 for every wrong class, so only one term of the loss is left:
        $$J = -\sum_k t_k \ln \hat y_k = -\ln \hat y_{\text{true}}$$
        The error at $z$ is $\hat y - t$. The chain rule through $z = s / T$ divides it by $T$:
        $$\frac{\partial J}{\partial z_k} = \hat y_k - t_k \qquad
        \frac{\partial J}{\partial s_k} = \frac{\hat y_k - t_k}{T}$$
        A very large $z$ would overflow. Taking the same number from every $z$ prevents that, and gives the same result:
        $$\hat y_k = \frac{\exp(z_k - m)}{\sum_j \exp(z_j - m)}$$
        """,
        symbols={
            "k, j": "classes",
            "s_k": "the score of class $k$",
            "T": "the temperature",
            "z_k": "the scaled score",
            r"\hat y_k": "the predicted probability",
            "t_k": "the target: 1 for the true class, and 0 for the others",
            "J": r"the loss, in nats, since $\ln$ is the natural logarithm",
            "m": "the largest $z$",
        },
        source="Bridle (1990), *Probabilistic interpretation of feedforward classification network outputs*. For "
        "the temperature: Hinton, Vinyals and Dean (2015), *Distilling the knowledge in a neural network*.",
        code=("textbook/softmax.py",),
    ),
    "Backward": Tab(
        label="Matrix gradients",
        shows="The error e goes back through the network. Each weight's [[gradient]] is its input times the error "
        "at its output: hover to see.",
        idea="""
        [[Backpropagation]] works on whole [[layers]] as it does on single numbers. It starts from the error at the
        scores. The figure supposes a right tag, which you can change in the settings. At first it is the
        network's second choice, because a tag that is already certain has almost no gradient.

        One rule serves every layer: **a weight's gradient is its input times the error at its output**. For a
        matrix of weights, these products form an [[outer product]], with the same shape as the matrix.

        The error at the hidden layer is called [[δ|error signal]]. It is computed once and used three times: for
        the weights, for the [[biases]], and for the word vectors below. Reusing it is what makes backpropagation fast.
        """,
        equations=r"""
        With the cross-entropy loss, the error at the scores is the prediction minus the target:
        $$e = \frac{\partial J}{\partial s} = \hat y - t$$
        With the max-margin loss, it is $+1$ at the best wrong tag and $-1$ at the right one, until the loss is 0.
        It gives the gradients of the output layer:
        $$\frac{\partial J}{\partial U} = a e^\top \qquad \frac{\partial J}{\partial c} = e$$
        It goes back through $U$, and through the slope of tanh:
        $$\delta = (U e) \odot (1 - a^2)$$
        That gives the other gradients:
        $$\frac{\partial J}{\partial W} = \delta x^\top \qquad \frac{\partial J}{\partial b} = \delta \qquad
        \frac{\partial J}{\partial x} = W^\top \delta$$
        """,
        symbols={
            "J": "the loss",
            r"s, \hat y": "the tags' scores and probabilities",
            "t": "the target: 1 at the right tag, and 0 at the others",
            r"e, \delta": "the errors at the scores and at the hidden layer",
            "x, a": "the window's vectors, and the hidden units",
            "W, b": "the hidden layer's weights and biases",
            "U, c": "the output layer's weights and biases",
            r"\odot": "multiplication entry by entry",
        },
        source="Rumelhart, Hinton and Williams (1986), *Learning representations by back-propagating errors*.",
        code=(TEXTBOOK,),
    ),
    "Mistakes": Tab(
        label="Precision and recall",
        shows="[[Precision]] is the share of the tagger's entities that are right. [[Recall]] is the share of the "
        "true ones found. [[F1]] joins the two.",
        idea="""
        Most words are not names. A tagger that always says `O` gets most tags right, but it finds nothing. So
        we do not count words: we count whole [[entities]].

        A predicted entity is a [[true positive]] (TP) only if its first word, its last word and its kind are all
        right. Any other prediction is a [[false positive]] (FP). A true entity that is not found is a
        [[false negative]] (FN). So a wrong kind or a wrong boundary counts twice: as one FP and one FN.

        A careful tagger has high [[precision]], and an eager one has high [[recall]]. [[F1]] is high only if both
        are. The scores are measured on [[held-out data]]. To score tags of your own, turn on “Type the tags” in the
        settings.
        """,
        equations=r"""
        Precision divides by what the tagger found, and recall by what there was to find:
        $$P = \frac{\mathrm{TP}}{\mathrm{TP} + \mathrm{FP}} \qquad R = \frac{\mathrm{TP}}{\mathrm{TP} + \mathrm{FN}}$$
        F1 is their harmonic mean, which stays near the smaller of the two:
        $$F_1 = \frac{2PR}{P + R} = \frac{2\,\mathrm{TP}}{2\,\mathrm{TP} + \mathrm{FP} + \mathrm{FN}}$$
        """,
        symbols={
            r"\mathrm{TP}": "predicted entities that are right",
            r"\mathrm{FP}": "predicted entities that are wrong",
            r"\mathrm{FN}": "true entities that were not found",
            "P, R, F_1": "precision, recall and F1; the figure shows them as percentages",
        },
        source="Tjong Kim Sang and De Meulder (2003), *Introduction to the CoNLL-2003 shared task*.",
        code=("networks/entities.py", TEXTBOOK, "textbook/viterbi.py"),
    ),
    "Train": Tab(
        label="Train a tagger",
        shows="Design a network in the settings, and train it. The [[loss]] should fall, and [[F1]] on "
        "[[held-out]] sentences should rise.",
        idea="""
        Training draws a [[batch]] of windows, computes the gradient of their [[loss]], and moves the weights
        against it. The optimiser is Adam, a kind of [[gradient descent]] that adapts the step for each weight.

        There are two losses to choose from. [[Cross-entropy]] always wants the right tag to be more probable. The
        [[max-margin loss]] is satisfied once the right tag's score leads by 1.

        Compare the two F1 curves. If the score on the training text is far above the held-out one, the network is
        [[overfitting]]. [[L2 regularisation]] can help: it adds a penalty for large weights. No held-out sentence
        is also a training sentence. The other tabs then use your tagger.
        """,
        equations=r"""
        The loss of one window is its cross-entropy:
        $$J = -\ln \hat y_{\text{right}}$$
        Or it is the amount by which the margin is missed:
        $$J = \max(0,\ 1 - s_{\text{right}} + s_{\text{best wrong}})$$
        Training takes the mean over a batch, and adds the penalty:
        $$\operatorname{mean}(J) + \frac{\lambda}{2} \left(\lVert W \rVert^2 + \lVert U \rVert^2\right)$$
        """,
        symbols={
            "J": "the loss of one window",
            r"s, \hat y": "a tag's score and its probability",
            "W, U": "the weights of the hidden layer and of the output layer",
            r"\lVert W \rVert^2": "the sum of the squares of the weights",
            r"\lambda": "the strength of the penalty",
        },
        source=COLLOBERT,
        code=(TEXTBOOK, "networks/learning.py"),
    ),
    "Vectors": Tab(
        label="Comparing word vectors",
        shows="One tagger is trained on each set of [[word vectors]], with the same data and seed. Look at how far "
        "each set is above the random one.",
        idea="""
        Are some word vectors better than others? One way to tell is to use them in a real task, and measure the
        result. This is [[extrinsic evaluation]]. The network, the data and the random seed stay the same, and the
        vectors are frozen: training does not change them.

        Random vectors are the baseline. They tell words apart, but similar words are not close. So what the tagger
        learns about “Paris” says nothing about “Madrid”. Good vectors let it carry that knowledge over to names
        that were not in its training data. You can add files of your own vectors in the settings.
        """,
        equations=r"""
        Each set of vectors gives the network another input:
        $$x = [L_{w_{i-2}}, L_{w_{i-1}}, L_{w_i}, L_{w_{i+1}}, L_{w_{i+2}}]$$
        Each word also has a few numbers for its capitals. The bars show F1 on held-out entities.
        """,
        symbols={
            "x": "the input of the network",
            "w_i": "the word at place $i$, which is being tagged",
            "L_w": "the vector of word $w$, in the set that is being tested",
        },
        source="Turian, Ratinov and Bengio (2010), *Word representations: a simple and general method for "
        "semi-supervised learning*.",
        code=(TEXTBOOK, "networks/transfer.py"),
    ),
    "Retraining": Tab(
        label="Retraining word vectors",
        shows="Retraining moves the vectors of the words in the training data (arrows). Words that it never sees "
        "(squares) stay behind.",
        idea="""
        The [[gradient]] reaches the input of the network, so training can also move the [[word vectors]]. This
        is called retraining, or fine-tuning.

        But only the words in the training data get a gradient. Suppose that “Paris” is there and “Madrid” is not.
        Then “Paris” moves away, and the network learns about its new place. What it learns may no longer fit
        “Madrid”. So with little data it is usually better to keep the vectors frozen.

        The page trains the same tagger both ways, and gives both scores. The map shows one name and its nearest
        neighbours, drawn in two dimensions by [[PCA]].
        """,
        equations=r"""
        The error at the hidden layer goes back to the window:
        $$\frac{\partial J}{\partial x} = W^\top \delta$$
        Each word of the window takes its own part of that gradient. In plain gradient descent, the step is:
        $$L_w \leftarrow L_w - \eta \, \frac{\partial J}{\partial L_w}$$
        For a word that is in no training window, the gradient is 0.
        """,
        symbols={
            "J": "the loss",
            "x": "the vectors of the window's words, end to end",
            r"W, \delta": "the hidden layer's weights, and its error",
            "L_w": "the vector of word $w$",
            r"\eta": "the learning rate",
        },
        source=COLLOBERT,
        code=(TEXTBOOK, "networks/transfer.py"),
    ),
}
