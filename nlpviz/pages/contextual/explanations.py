"""What each tab of the contextual page shows, and how it works."""

from nlpviz.course.guides import Tab

PETERS = (
    "Peters and others (2018), [Deep Contextualized Word Representations](https://arxiv.org/abs/1802.05365)"
)
DEVLIN = "Devlin, Chang, Lee and Toutanova (2019), [BERT](https://arxiv.org/abs/1810.04805)"

SENSES = Tab(
    label="Word senses",
    shows="Each dot is one use of the word. A [[static vector]] puts all uses on one point: "
    "see whether the context pulls the [[senses|word sense]] apart.",
    idea="""
    “Bank” can be a place for money or the side of a river. A [[static vector]], such as word2vec's, is the same in
    both cases. A [[contextual embedding]] is worked out from the whole sentence, so each use of a word gets a vector
    of its own. [[ELMo]] takes it from the [[hidden states]] of [[LSTMs]] that read the sentence in both directions.
    Its layer 0 has seen only the word's letters. In this small ELMo, layer 1 holds mostly grammar and the word's
    place, and layer 2 mostly the topic. Layer 2 was helped to that: “Two directions” says how.

    [[BERT]] is a [[Transformer]], so every layer mixes both sides. Its layer 0 holds the word's pieces and their
    position. A word of several pieces is shown as their mean.

    Each map shows the vectors, scaled to length 1, by [[PCA]], on one scale for all of a model's layers. The matrix
    under it holds the [[cosine similarity]] of every two uses. “Senses apart” is the [[silhouette]] of your groups of
    sentences: near 0 they are mixed, under 0.25 the parting is weak, and at 1 each group is one point. The models
    never see the groups.
    """,
    equations=r"""
    ELMo's layer 0 is the word's own vector, twice. A higher layer joins the states of the two directions:

    $$h_{k,0} = [x_k; x_k] \qquad h_{k,j} = [\overrightarrow{h}_{k,j}; \overleftarrow{h}_{k,j}]$$

    Two uses are compared by the angle between their vectors:

    $$\cos(u, v) = \frac{u \cdot v}{\lVert u \rVert \, \lVert v \rVert}$$

    With 1 − cosine as the distance, “senses apart” is this number, averaged over the uses:

    $$\text{silhouette} = \frac{b - a}{\max(a, b)}$$
    """,
    symbols={
        "x_k": "The vector of word $k$, from its letters alone",
        "h_{k,j}": "The vector of word $k$ in layer $j$",
        r"\overrightarrow{h}, \overleftarrow{h}": "The states of the forward and the backward LSTM",
        "u, v": "The vectors of two uses, in one layer",
        "a": "A use's mean distance to the other uses in its group",
        "b": "Its mean distance to the uses of the nearest other group",
    },
    source=f"{PETERS}. {DEVLIN}.",
    code=("contextual/senses.py", "contextual/elmo.py", "contextual/bert.py"),
)

DIRECTIONS = Tab(
    label="Two directions",
    shows="Two [[language models]] guess each word: one from its left, one from its right. "
    "The stronger its colour, the more surprising a word was.",
    idea="""
    Nobody labels word senses for [[ELMo]]. It learns from plain text, by guessing words. The forward
    [[language model]] guesses each word from the words before it, and the backward one from the words after it. Each
    has two [[LSTM]] layers of its own, and they share their input and their [[softmax]]. Together they are a
    [[bidirectional language model]]. Neither sees the word that it guesses.

    To guess well, the LSTMs must keep track of grammar and meaning. After this [[pretraining]], the guesses are no
    longer needed: the [[hidden states]] are the vectors that other tasks use.

    This ELMo is far smaller than the paper's. Trained plainly, it sorts a word's uses by their place in the sentence.
    So it is trained with some help. It starts from [[static vectors]], with layer 2 set to add them up. Layer 2 pays a
    small penalty for the size and the change of its output, so it keeps what lasts, such as the topic. And the softmax
    reads both layers. Layer 2 and the input are also held still for most of the training.
    It can predict 10,000 words in lower case; all others count as `<unk>`.
    """,
    equations=r"""
    Training raises the joint [[log-likelihood]]: the sum of the logarithms of every word's probability, from both
    sides. With base 2 it is in [[bits]]. It is never above 0, and nearer to 0 is better:

    $$L = \sum_{k=1}^{n} \big[\log_2 p(t_k \mid t_1, \dots, t_{k-1}) + \log_2 p(t_k \mid t_{k+1}, \dots, t_n)\big]$$

    In training, this ELMo's layer 2 also pays this penalty at each word, in each direction:

    $$\alpha \lVert h_k \rVert^2 + \beta \lVert h_k - h_{k-1} \rVert^2$$
    """,
    symbols={
        "t_k": "Token $k$ of the sentence",
        "n": "How many tokens it has",
        "p": "The probability that one direction gives",
        "L": "The joint log-likelihood",
        "h_k": "The output of layer 2 at token $k$",
        r"\alpha, \beta": "How much its size and its change cost. The model's card has both.",
    },
    source=f"{PETERS}, section 3.1. For the penalty: Merity, McCann and Socher (2017), "
    "Revisiting Activation Regularization for Language RNNs.",
    code=("contextual/elmo.py", "contextual/reading.py", "contextual/training.py"),
)

MIX = Tab(
    label="Mix of layers",
    shows="Each row on the left is one word's [[ELMo]] vector, a weighted sum of three layers. "
    "Click a number for its working.",
    idea="""
    [[ELMo]] has three vectors for each word, and they hold different things. Layer 0 knows the spelling, layer 1 the
    grammar, and layer 2 more of the topic. Which one should a task use? ELMo lets the task decide: it learns one
    number for each layer, and uses a weighted sum of the layers. This is the [[scalar mix]].

    A [[softmax]] turns the three numbers into shares that sum to 1, and one more number scales the result. Only these
    four are learnt with the task, and the LSTMs stay as they are. Here you set them by hand, in the settings. With
    layer 0 alone, a word that stands twice has the same vector both times.

    The layers differ greatly in size, so the largest would drown the others. The paper notes that it can help to apply
    [[layer normalisation]] to each first. The page does so unless you turn it off.
    """,
    equations=r"""
    Each layer's share comes from a softmax:

    $$s_j = \frac{\exp w_j}{\exp w_0 + \exp w_1 + \exp w_2}$$

    The same shares serve for every word and every dimension:

    $$\text{ELMo}_k = \gamma\, (s_0 h_{k,0} + s_1 h_{k,1} + s_2 h_{k,2})$$
    """,
    symbols={
        "w_j": "The learnt number of layer $j$",
        "s_j": "That layer's share",
        "h_{k,j}": "The vector of word $k$ in layer $j$",
        r"\gamma": "The learnt scale",
    },
    source=f"{PETERS}, section 3.2.",
    code=("contextual/traces.py", "contextual/elmo.py"),
)

BLANK = Tab(
    label="Fill a blank",
    shows="Each of [[ELMo]]'s directions fills the blank from one side only. "
    "Add [[BERT]] to see what both sides give together.",
    idea="""
    In “The ___ barked at the postman”, the left side says that a noun comes next, and the right side says which. A
    good guess needs both. [[ELMo]]'s two directions are separate models, and never meet before they guess.

    An ordinary [[language model]] cannot read both sides, because then it would see the answer. [[BERT]] hides the
    answer instead. In training, some tokens are replaced by `[MASK]`, and a [[Transformer]] must restore them from all
    the others. This is a [[masked language model]]. It uses both sides in every layer, but it is not made to write
    text from left to right.

    The comparison here is not even: BERT is also far larger, has read far more, and chooses among more words.
    """,
    equations=r"""
    ELMo gives two separate answers for the blank:

    $$p(t_k \mid t_1, \dots, t_{k-1}) \qquad p(t_k \mid t_{k+1}, \dots, t_n)$$

    BERT gives one:

    $$p(t_k \mid t_1, \dots, t_{k-1}, \text{[MASK]}, t_{k+1}, \dots, t_n)$$
    """,
    symbols={
        "t_k": "The token in the blank, at place $k$",
        "n": "How many tokens the sentence has",
        "p": "The probability that a model gives",
    },
    source=f"{DEVLIN}, section 3.1.",
    code=("contextual/blanks.py", "contextual/elmo.py", "contextual/bert.py"),
)

SPELLING = Tab(
    label="Vectors from letters",
    shows="[[ELMo]] builds a vector from a word's letters, so any string has one. "
    "On the left are the known words whose vectors are nearest.",
    idea="""
    A table of [[static vectors]] has no row for a misspelt or a new word: it is [[out of vocabulary]]. [[ELMo]] has no
    such table. It builds each word's input vector from the spelling, with a [[character CNN]].

    Each byte of the word gets a small vector. A filter is a learnt pattern, 2 to 5 bytes wide. It slides along the
    word, and gives a score at each place. Only its highest score is kept, which is called [[max pooling]]. So a filter
    for “ing” responds wherever those letters stand, and words of any length give equally many numbers. The bars on the
    right count the filters whose highest score is on each stretch of letters.

    This ELMo's filters were first fitted to the bundled static vectors, and then trained with the language models. They
    are few, so a new word often gets only weak matches. They read the first and last seven bytes of a long word.
    """,
    equations=r"""
    Each filter keeps its best score over the places in the word, or 0 if that is negative:

    $$y_f = \operatorname{ReLU}\big(\max_i\, (W_f \cdot [c_i; \dots; c_{i+m-1}] + b_f)\big)$$

    A highway layer mixes these scores with a learnt function of them. A matrix and a normalisation then give the
    word's vector:

    $$x = \operatorname{LayerNorm}\big(\operatorname{Linear}(\operatorname{Highway}(y))\big)$$
    """,
    symbols={
        "c_i": "The vector of the word's byte $i$",
        "W_f, b_f": "The weights and the bias of filter $f$",
        "m": "Its width, in bytes",
        "y_f": "Its highest score",
        "x": "The word's vector: ELMo's layer 0",
    },
    source="Kim, Jernite, Sontag and Rush (2016), "
    "[Character-Aware Neural Language Models](https://arxiv.org/abs/1508.06615)",
    code=("contextual/characters.py", "contextual/reading.py"),
)

TABS = {
    "Senses": SENSES,
    "Two directions": DIRECTIONS,
    "Mix of layers": MIX,
    "Fill a blank": BLANK,
    "Spelling": SPELLING,
}
