"""What each tab of the attention page shows, and how it works."""

from nlpviz.course.guides import Tab

ATTENTION, BLOCK = "textbook/self_attention.py", "textbook/transformer_block.py"
POSITIONS = "textbook/positional_encoding.py"
VASWANI = "Vaswani and others (2017), [Attention Is All You Need](https://arxiv.org/abs/1706.03762)"

HEADS = Tab(
    label="Attention heads",
    shows="Each row is one [[token]], and its [[weights|attention weight]] show where it looks. "
    "Every [[head|attention head]] has a pattern of its own.",
    idea="""
    A word's meaning depends on other words, and they may be far away. A [[Transformer]] lets every [[token]] read
    from the others directly. A token is a word or a piece of one; a piece that continues a word starts with a dot
    or `##`. From its own vector, each token makes a [[query|query vector]] (what it looks for), a
    [[key|key vector]] (what it is found by) and a [[value|value vector]] (what it hands over). Where a query fits
    a key well, the [[attention weight]] is large, and much of that value is copied.

    One set of weights can follow only one pattern. So each [[layer]] has several [[attention heads]], which learn
    different queries, keys and values. In an [[encoder]], every token sees every other: this is
    [[self-attention]]. In a [[decoder]], a [[causal mask]] hides the later tokens. In [[cross attention]], the
    queries come from the decoder and the keys from the source text. There, each row is named by the token that is
    about to be written.

    A weight says where a head reads. It does not say how much the answer depends on that: “Head ablation” measures
    this. Models also differ. T5 does not scale its scores, and adds a learnt number for the distance between the
    tokens. With [[grouped-query attention]], several heads share one key and one value.
    """,
    equations=r"""
    Each head has three learnt matrices, which make a token's query, key and value:

    $$q_t = x_t W_Q \qquad k_t = x_t W_K \qquad v_t = x_t W_V$$

    Token $t$ scores every token $s$. A [[softmax]] turns the scores into weights, which are one row of the heatmap:

    $$e_{t,s} = \frac{q_t \cdot k_s}{\sqrt{d_k}} + \text{mask} \qquad
    \alpha_{t,s} = \frac{\exp e_{t,s}}{\sum_{r} \exp e_{t,r}}$$

    The head's output is the weighted mean of the values:

    $$c_t = \sum_{s} \alpha_{t,s}\, v_s$$

    In a higher layer, a position already holds a mix of tokens. [[Rollout|attention rollout]], in the settings,
    follows the weights back to the input. It averages the heads, and leaves half of the weight on the token itself:

    $$R_l = \tfrac12 (\bar\alpha_l + I)\, R_{l-1} \qquad R_0 = I$$
    """,
    symbols={
        "t": "The token that looks: a row",
        "s, r": "Tokens that are looked at: columns",
        "x_t": "The vector of token $t$ as it enters the heads",
        "W_Q, W_K, W_V": "One head's learnt matrices",
        "q_t, k_t, v_t": "The query, the key and the value of token $t$",
        "d_k": "How many numbers a query or a key has",
        r"\text{mask}": r"0 if $t$ may see $s$, and $-\infty$ if not",
        "e_{t,s}": "The score: how well the query fits the key",
        r"\alpha_{t,s}": "The attention weight. Each row sums to 1.",
        "c_t": "The head's output for token $t$, also called its context",
        r"\bar\alpha_l": "The weights of layer $l$, averaged over its heads",
        "R_l": "The rollout after layer $l$",
        "I": "The identity matrix",
    },
    source=f"{VASWANI}. For rollout: Abnar and Zuidema (2020), Quantifying Attention Flow in Transformers.",
    code=(ATTENTION, "textbook/rollout.py", "transformer/maps.py"),
)

BY_HAND = Tab(
    label="Query, key, value",
    shows="One [[query|query vector]] meets each [[key|key vector]]. "
    "The better they fit, the more of that token's [[value|value vector]] goes into the output.",
    idea="""
    Attention is like looking something up in a table. You bring a [[query|query vector]], compare it with each
    row's [[key|key vector]], and take that row's [[value|value vector]]. An ordinary table gives one row or none.
    Attention gives a mix of all rows, with more from those that fit better. A mix changes smoothly, so the network
    can learn it by [[gradient descent]].

    The fit is a [[dot product]]. With many dimensions, dot products grow large, and the [[softmax]] would give almost
    all of the weight to one key. So they are first divided by the square root of the number of dimensions. In a
    [[decoder]], the [[causal mask]] then sets the score of every later token to −∞, which makes its weight exactly 0.
    A token can always see itself.

    Here you type the vectors. In a real model they are made from the tokens: click a weight under “Attention heads”
    to see the same steps there.
    """,
    equations=r"""
    Compare the query with each key, and scale the result:

    $$e_s = \frac{q \cdot k_s}{\sqrt{d_k}} \qquad \text{or } e_s = -\infty \text{ if token } s \text{ is masked}$$

    Turn the scores into weights that sum to 1. Taking the same number from every score changes no weight:

    $$\alpha_s = \frac{\exp e_s}{\sum_r \exp e_r}$$

    Mix the values by those weights:

    $$c = \sum_s \alpha_s v_s$$
    """,
    symbols={
        "q": "The query",
        "s, r": "Tokens: the rows of the table",
        "k_s, v_s": "The key and the value of token $s$",
        "d_k": "How many numbers the query and each key have",
        "e_s": "The score of token $s$",
        r"\alpha_s": "Its attention weight",
        "c": "The output",
    },
    source=f"{VASWANI}, section 3.2.1.",
    code=(ATTENTION, "transformer/by_hand.py"),
)

WAVES = Tab(
    label="Positional encoding",
    shows="Each row is the vector that marks one position. "
    "Its dimensions are waves: fast ones on the left, and slow ones on the right.",
    idea="""
    [[Attention]] adds up values, and a sum does not depend on the order of its terms. By itself, it cannot tell
    “dog bites man” from “man bites dog”. So a [[Transformer]] adds a [[positional encoding]] to each token's
    [[embedding]]: a vector that depends only on the token's place.

    The first Transformer, and the bundled one, use sines and cosines. Each pair of dimensions is like the hand of a
    clock. The first hand turns by one radian at each position, and every later hand turns more slowly. Fast hands tell
    neighbours apart, and slow hands tell the start of a long text from its end. Moving on by three positions turns a
    hand by the same angle wherever you start, so a head can learn to look three tokens back.

    Nothing in this table is learnt. [[BERT]] and [[GPT]]-2 learn one vector for each position instead. Many recent
    models add nothing, and turn the queries and keys: this is [[rotary position embedding]].
    """,
    equations=r"""
    Dimensions $2i$ and $2i + 1$ are a pair, and share one angle, in radians. The even one is its sine:

    $$P[t, 2i] = \sin \frac{t}{10000^{2i/d}}$$

    The odd one is its cosine:

    $$P[t, 2i + 1] = \cos \frac{t}{10000^{2i/d}}$$
    """,
    symbols={
        "P[t, j]": "The number that is added to dimension $j$ of the token at position $t$",
        "t": "The position, counted from 0",
        "j": "The dimension, counted from 0",
        "i": "The pair that it belongs to: $j / 2$, rounded down",
        "d": "How many dimensions a token's vector has",
    },
    source=f"{VASWANI}, section 3.5.",
    code=(POSITIONS, "transformer/by_hand.py"),
)

ONE_BLOCK = Tab(
    label="Transformer block",
    shows="Step through one [[block|Transformer block]]. The diagram marks where you are, "
    "and the heatmap holds the numbers there, one row a token.",
    idea="""
    A [[Transformer]] is a stack of [[blocks|Transformer block]], all of one design. Each token has one vector, which
    runs through the whole stack: the [[residual stream]]. It starts as the token's [[embedding]], plus its
    [[positional encoding]] if the model has one. A block never replaces this vector. It works out updates and adds
    them, which is called a [[residual connection]].

    The first update comes from [[multi-head attention]], the only step in which tokens exchange information. The last
    comes from a [[feed-forward sublayer]], a small network that works on each token alone. A translator's
    [[decoder]] has [[cross attention]] between the two. [[Layer normalisation]] keeps the numbers at a steady size.

    The bundled model, GPT-2 and T5 normalise before each sublayer, as below. BERT normalises after each sum. The
    figure always shows the chosen model's own equations. They leave out the [[biases|bias]].
    """,
    equations=r"""
    Layer normalisation brings one token's numbers to mean 0 and spread 1, and then rescales them:

    $$\hat x = \gamma\, \frac{x - \mu}{\sigma} + \beta$$

    The heads read $\hat x$. Their outputs are set side by side, mixed by one matrix, and added to the stream:

    $$u = [c_1 \dots c_h]\, W_O \qquad x \leftarrow x + u$$

    After another normalisation, the feed-forward sublayer makes the next update:

    $$a = \operatorname{ReLU}(\hat x W_1) \qquad u = a W_2 \qquad x \leftarrow x + u$$
    """,
    symbols={
        "x": "One token's vector in the residual stream",
        r"\mu, \sigma": "The mean and the standard deviation of that vector's numbers",
        r"\gamma, \beta": "A learnt scale and shift for each dimension",
        r"\hat x": "The normalised vector",
        r"c_1 \dots c_h": "The outputs of the $h$ heads",
        "W_O, W_1, W_2": "Learnt matrices",
        "a": "The hidden units. ReLU sets the negative ones to 0.",
        "u": "An update",
    },
    source=f"{VASWANI}, section 3.1. Ba, Kiros and Hinton (2016), Layer Normalization.",
    code=(BLOCK, ATTENTION, POSITIONS),
)

FIND_HEADS = Tab(
    label="Kinds of head",
    shows="Every [[head|attention head]] is scored on one behaviour. "
    "Look for a head that stands far above the bar for even weights.",
    idea="""
    Nobody tells an [[attention head]] what to do. Yet after training, some heads have a job that we can name. One looks
    at the previous token, another at the same word elsewhere, and another at the word that this one depends on in the
    grammar. Many put their weight on a [[special token]], such as `[SEP]`, which may be a way to do nothing.

    To find such a head, mark the cells where it would look, and add up each head's weight in those cells. Compare the
    result with a head that spreads its weight evenly. The best head is called weak if it gets less than a quarter of
    the way from there to a perfect score. The scores come from this one text, so try several before you name a head.
    """,
    equations=r"""
    A head's score is its mean weight on the marked tokens:

    $$\text{score} = \frac{1}{n} \sum_{t} \sum_{s \in T_t} \alpha_{t,s}$$

    The [[entropy]] of a row is 0 if all its weight is on one token, and greatest if the weights are even. A head's
    entropy is the mean over its rows:

    $$H_t = -\sum_s \alpha_{t,s} \log_2 \alpha_{t,s}$$
    """,
    symbols={
        r"\alpha_{t,s}": "The weight that token $t$ puts on token $s$",
        "T_t": "The tokens where $t$ should look, such as the one before it",
        "n": "How many tokens have such a place to look",
        "H_t": "The entropy of row $t$, in bits",
    },
    source="Clark, Khandelwal, Levy and Manning (2019), "
    "[What Does BERT Look At?](https://arxiv.org/abs/1906.04341)",
    code=("transformer/behaviours.py", ATTENTION),
)

PREDICT = Tab(
    label="Prediction by layer",
    shows="Each row is what the model would predict if it stopped after that [[layer]]. "
    "Find where the final answer, in orange, first leads.",
    idea="""
    A model predicts a token from the vector that its last [[block|Transformer block]] leaves. But every block adds to
    the same [[residual stream]], so we can also hand an earlier vector to the output layer. This is the
    [[logit lens]]. It shows at which depth the answer appears.

    What is predicted depends on the model. A [[masked language model]] fills a hidden token, a model like [[GPT]]
    gives the next token, and a translator gives the next token of its output. The output layer was trained only on the
    last block's vectors. So a poor guess in an early layer does not prove that the layer knows nothing.
    """,
    equations=r"""
    The model's own output layer turns the vector after block $l$ into [[logits]], and a [[softmax]] turns those into
    probabilities:

    $$z_l = \operatorname{Output}(x_l) \qquad p_l = \operatorname{softmax}(z_l)$$
    """,
    symbols={
        "x_l": "The residual stream at the chosen position, after block $l$",
        r"\operatorname{Output}": "All that follows the last block: usually a normalisation and a matrix",
        "z_l": "A score for each token of the vocabulary",
        "p_l": "Their probabilities. The figure shows the largest.",
    },
    source="nostalgebraist (2020), Interpreting GPT: the Logit Lens.",
    code=("transformer/predictions.py", "transformer/architectures.py", BLOCK),
)

SILENCE = Tab(
    label="Head ablation",
    shows="Click a [[head|attention head]], or a layer's number, to silence or restore it. "
    "The bars show the prediction before and after.",
    idea="""
    A head may have a clear pattern and still not matter, because other heads do the same job. To learn what a part
    does, take it away and see what changes. This is called [[ablation]]. Here a silenced head's output is set to zero,
    and the model runs again.

    Trying each head would take one run for each. The grid instead estimates all their effects from one [[gradient]].
    Orange heads support the likeliest token, and blue heads work against it. The estimate can be far off for a large
    change. The bars are always the true result.
    """,
    equations=r"""
    Each head's output is multiplied by a switch, which is 1 for a working head and 0 for a silenced one:

    $$u = [\xi_1 c_1 \dots \xi_h c_h]\, W_O$$

    The grid shows how the log-odds of the likeliest token would change if one switch went from 1 to 0, as estimated by
    the slope at 1:

    $$f = \ln \frac{p}{1 - p} \qquad \text{change} \approx -\frac{\partial f}{\partial \xi_i}$$
    """,
    symbols={
        "c_i": "The output of head $i$",
        "h": "How many heads the layer has",
        r"\xi_i": "Its switch",
        "W_O": "The learnt matrix that mixes the heads",
        "u": "The update that attention adds to the token's vector",
        "p": "The probability of the token that is likeliest with all heads",
        "f": "Its log-odds",
    },
    source="Michel, Levy and Neubig (2019), "
    "[Are Sixteen Heads Really Better than One?](https://arxiv.org/abs/1905.10650)",
    code=(ATTENTION, "transformer/predictions.py"),
)

TRAIN = Tab(
    label="Learning word order",
    shows="Train two tiny Transformers on the same pairs. Only one has [[positional encoding]]: "
    "compare how many unseen pairs each gets right.",
    idea="""
    Does a [[Transformer]] need to be told the positions? To find out, we train two. Each has one
    [[block|Transformer block]] in its [[encoder]] and one in its [[decoder]], and reads one character at a time. They
    see the same batches, and both are tested on [[held-out]] pairs.

    Without [[positional encoding]], the encoder gives “abc” and “cab” the same set of vectors. [[Cross attention]] adds
    up what it reads, so the decoder must give both the same output. Such a model can learn which letters to write, but
    cannot know their order in the source. The model that you train becomes “Yours” on the other tabs.
    """,
    equations=r"""
    The two models differ only in their input:

    $$x_t = \sqrt{d}\, E[w_t] + P[t] \qquad \text{or} \qquad x_t = \sqrt{d}\, E[w_t]$$

    Both lower the [[cross-entropy]] of each right character, given the source and the right characters before it:

    $$J = -\frac{1}{n} \sum_{t=1}^{n} \ln p(y_t \mid y_1, \dots, y_{t-1}, \text{source})$$
    """,
    symbols={
        "w_t": "The character that is read at position $t$",
        "E": "The learnt table of embeddings",
        "d": "How many numbers each has",
        "P[t]": "The positional encoding",
        "x_t": "The input of the block",
        "y_t": "Character $t$ of the right output",
        "n": "That output's length",
        "p": "The probability that the model gives",
        "J": "The loss",
    },
    source=f"{VASWANI}, section 3.5.",
    code=(POSITIONS, BLOCK, "transformer/network.py", "transformer/positions.py"),
)

TABS = {
    "Heads": HEADS,
    "By hand": BY_HAND,
    "Positions": WAVES,
    "One block": ONE_BLOCK,
    "Find heads": FIND_HEADS,
    "Predict": PREDICT,
    "Silence": SILENCE,
    "Train": TRAIN,
}
