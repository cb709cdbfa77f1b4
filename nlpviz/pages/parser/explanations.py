"""What each tab of the parser page shows, and how it works."""

from nlpviz.course.guides import Tab

SYSTEM, ORACLE = "textbook/arc_standard.py", "textbook/oracle.py"
SCORERS = ("syntax/bilstm.py", "syntax/feedforward.py", "syntax/linear.py")
NIVRE = "Nivre (2004), *Incrementality in deterministic dependency parsing*."
PLACES = {
    "s_1, s_2": "the top word of the stack, and the word under it",
    "b_1": "the first word of the buffer",
}

TABS = {
    "Parser": Tab(
        label="Greedy parsing",
        shows="At each step, a trained [[parser]] gives each move a probability, and takes the likeliest. Click "
        "another move to force it.",
        idea="""
        A [[dependency tree]] gives each word one [[head|head word]]: the word that it depends on. A sentence has
        far too many possible trees to try them all. A [[transition-based parser]] builds one tree in a few small
        moves. Words wait in a [[buffer]]. SHIFT puts the next one on a [[stack]]. LEFT-ARC and RIGHT-ARC join the top
        two words of the stack, and remove the dependant.

        A classifier chooses each move. It takes the likeliest move, then that move's likeliest label, and never
        goes back. This is fast, but one early mistake can spoil several arcs. The settings offer three classifiers.

        | Parser | What it looks at |
        |---|---|
        | Linear | Yes-or-no features, such as “the top word is a noun, and the word under it is *the*” |
        | Feed-forward | Vectors of 18 words, their tags, the features of six and the labels of 12. In the figure, lc and rc mean the leftmost and rightmost dependant. |
        | BiLSTM | Three vectors that have each read the whole sentence, and the words' own guesses at their heads |
        """,  # noqa: E501
        equations=r"""
        A softmax over the legal actions turns scores into probabilities:
        $$P(a) = \frac{\exp z_a}{\sum_{a' \text{ legal}} \exp z_{a'}}$$
        The linear parser adds up the weights of the features that hold:
        $$z = W \phi$$
        The feed-forward parser has a hidden layer, which cubes each number:
        $$z = U (W x + b)^3$$
        The BiLSTM parser reads the states of three words:
        $$z = U \operatorname{relu}(W [h_{s_2}, h_{s_1}, h_{b_1}] + V g + b)$$
        """,
        symbols={
            "a": "an action: a move with its label. The figure adds up the labels of each move.",
            "z_a, P(a)": "its score and its probability",
            r"\phi": "the features, each 0 or 1",
            "x": "the vectors of words, tags and labels, end to end",
            "h": "the BiLSTM's state at a word",
            "g": "the words' guesses at their heads",
            **PLACES,
            "W, U, V, b": "learnt weights and biases",
        },
        source="Chen and Manning (2014), *A fast and accurate dependency parser using neural networks*. Kiperwasser "
        "and Goldberg (2016), *Simple and accurate dependency parsing using bidirectional LSTM feature "
        "representations*.",
        code=(SYSTEM, "syntax/parser.py", "syntax/actions.py", *SCORERS),
    ),
    "Oracle": Tab(
        label="Arc-standard moves",
        shows="These moves build a known tree. Step through them: each word goes from the [[buffer]] to the "
        "[[stack]], and leaves when it gets its head.",
        idea="""
        A parser learns from examples of the right move, but a [[treebank]] holds only trees. The [[oracle]] turns a
        [[gold tree]] into moves. It makes an arc when the top two words of the stack are joined in the tree, and the
        dependant has all its own dependants. Otherwise it shifts. The wait matters, because a word that leaves the
        stack can get no more dependants.

        SHIFT, LEFT-ARC and RIGHT-ARC form the [[arc-standard]] system. They join only neighbours on the stack, so
        they build only [[projective]] trees: those with no crossing arcs. A fourth move, SWAP, changes the order of
        two words. With it, any tree can be built.

        You can type a gold tree in the settings. Those of the examples and of the toy treebank are model-labelled.
        The other treebanks are from [[Universal Dependencies]] (CC BY-SA 4.0).
        """,
        equations=r"""
        Parsing starts with ROOT on the stack and all words in the buffer. It ends when only ROOT is left.

        | Move | Effect | Legal when |
        |---|---|---|
        | SHIFT | $b_1$ goes onto the stack | the buffer has a word |
        | LEFT-ARC | adds $s_1 \to s_2$, removes $s_2$ | $s_2$ is not ROOT |
        | RIGHT-ARC | adds $s_2 \to s_1$, removes $s_1$ | $s_2$ is not ROOT, or the buffer is empty |
        | SWAP | $s_2$ goes back to the buffer | $s_2$ is a word that comes before $s_1$ in the sentence |

        Each word is shifted once and attached once. Each swap needs one more shift:
        $$\text{steps} = 2n + 2k$$
        """,
        symbols={
            **PLACES,
            r"s_1 \to s_2": "an arc with the head $s_1$ and the dependant $s_2$",
            "n": "the number of words",
            "k": "the number of swaps",
        },
        source=f"{NIVRE} Nivre (2009), *Non-projective dependency parsing in expected linear time*.",
        code=(ORACLE, SYSTEM),
    ),
    "Your turn": Tab(
        label="Parse by hand",
        shows="Build the tree yourself, one move at a time. Join the top two words only when the [[dependant]] has "
        "all of its own dependants.",
        idea="""
        Here you take the place of the parser's classifier. At each step, look at the top two words of the
        [[stack]]. If the tree has no arc between them, SHIFT. If it has one, ask whether the dependant is complete.
        An arc removes the dependant for good, so its own dependants must be attached first.

        More than one order of moves can build the same tree. For example, a LEFT-ARC can often wait. Every order that
        reaches the tree is accepted. After a move that makes the tree impossible, the page says why. In a tree with
        crossing arcs, only the arcs are judged, and not the shifts and swaps.
        """,
        equations=r"""
        LEFT-ARC makes the top word the head. It is right if the word under it is complete, and:
        $$\operatorname{head}(s_2) = s_1$$
        RIGHT-ARC makes the top word the dependant. It is right if the top word is complete, and:
        $$\operatorname{head}(s_1) = s_2$$
        """,
        symbols={**PLACES, r"\operatorname{head}": "a word's head in the tree that you are building"},
        source=f"{NIVRE} Goldberg and Nivre (2012), *A dynamic oracle for arc-eager dependency parsing*.",
        code=(SYSTEM, ORACLE, "syntax/derivations.py", "syntax/evaluation.py"),
    ),
    "Ambiguity": Tab(
        label="Ambiguity",
        shows="Each step is another tree for the same words, the likeliest first. Watch where the orange arcs "
        "attach each [[prepositional phrase]].",
        idea="""
        In “I saw the man with a telescope”, who has the telescope? If the phrase attaches to “saw”, I used it. If
        it attaches to “man”, he has it. Grammar allows both trees. This is [[attachment ambiguity]].

        Each further phrase can attach to the verb or to an earlier noun, as long as no arcs cross. So the number of
        readings grows very fast: 2, 5, 14, 42, and so on. These are the [[Catalan numbers]].

        People seldom notice, because they know what makes sense. A parser has only what it learnt from its
        [[treebank]]. Here it scores the moves that build each tree, and the scores are scaled to add up to 100%.
        """,
        equations=r"""
        After a verb and its object, $k$ phrases have $C_{k+1}$ readings. After one word alone they have $C_k$:
        $$C_n = \frac{(2n)!}{(n + 1)! \, n!}$$
        A tree's share comes from the probabilities of the oracle's actions for it:
        $$\operatorname{share} \propto \prod_i P(a_i)$$
        """,
        symbols={
            "k": "the number of prepositional phrases in a row",
            "C_n": "Catalan number $n$",
            "n!": r"$1 \times 2 \times \cdots \times n$",
            "P(a_i)": "the parser's probability for the action at step $i$",
            r"\propto": "“is proportional to”",
        },
        source="Church and Patil (1982), *Coping with syntactic ambiguity, or how to put the block in the box on the "
        "table*.",
        code=("syntax/ambiguity.py", ORACLE),
    ),
    "Scores": Tab(
        label="UAS and LAS",
        shows="A tree is compared with the [[gold tree]], word by word. Wrong arcs are marked ✗, and the gold arcs "
        "that were missed are dashed.",
        idea="""
        Every word has exactly one [[head|head word]], so a tree is scored by counting words. The unlabelled
        attachment score, [[UAS]], is the share of words with the right head. The labelled score, [[LAS]], also needs
        the right label. A right label on a wrong head counts for nothing, so LAS is never above UAS.

        The box starts with the parser's tree, as a head and a label for each word. Change it to see what a mistake
        costs. You can type the gold tree in the settings.

        The rules are those of the CoNLL 2018 shared task. Punctuation counts. The part of a label after a colon, as
        in `nmod:poss`, is ignored.
        """,
        equations=r"""
        Both scores divide by the number of words:
        $$\mathrm{UAS} = \frac{h}{n} \qquad \mathrm{LAS} = \frac{l}{n}$$
        """,
        symbols={
            "n": "the number of words",
            "h": "the words with the right head",
            "l": "the words with the right head and the right label",
        },
        source="Zeman and others (2018), *CoNLL 2018 shared task: multilingual parsing from raw text to Universal "
        "Dependencies*.",
        code=("syntax/evaluation.py",),
    ),
    "Treebank": Tab(
        label="Treebank statistics",
        shows="These numbers are from a whole [[treebank]]. Under “Show”, choose the lengths of its arcs, the words "
        "they join, or a parser's scores.",
        idea="""
        How can a parser guess which word depends on which? A [[treebank]] shows four patterns that it can use.

        - **Distance.** Most arcs join words that are near each other.
        - **Valency.** Each [[part of speech]] has a usual number of dependants. A verb has several, and “the” has none.
        - **Words between.** Arcs pass over some kinds of word much less often than over others.
        - **Pairs.** Some heads and dependants often go together.

        The patterns differ between languages, so try another source. With typed text, the counts are those of the
        English training set. “Parse every sentence” scores a parser on the treebank, and lists its worst trees. If the
        parser has learnt from some of the sentences, the page also gives its scores on the others.
        """,
        equations=r"""
        An arc's distance is negative if the dependant comes before its head:
        $$\operatorname{distance} = d - h$$
        The mean length leaves out arcs from ROOT and arcs to punctuation:
        $$\text{mean length} = \frac{1}{N} \sum_{\text{arcs}} \lvert d - h \rvert$$
        """,
        symbols={
            "h, d": "the places of the head and of the dependant in the sentence",
            "N": "the number of arcs",
        },
        source="de Marneffe and others (2021), *Universal Dependencies*.",
        code=("syntax/census.py", "syntax/evaluation.py"),
    ),
    "Train": Tab(
        label="Train a parser",
        shows="Train a parser on a [[treebank]] in any language. Watch [[UAS]] and [[LAS]] rise on sentences that "
        "it does not learn from.",
        idea="""
        The [[oracle]] turns each tree into training examples: a state of the parser, and the right action there.
        Learning to parse is then ordinary classification, with the [[cross-entropy]] loss.

        The network reads each sentence in both directions. It learns two more tasks at the same time: to tag each
        word, and to guess each word's head directly. The parser also learns how its treebank cuts text into words.

        A tenth of the different sentences, and at most 100, are [[held out|held-out data]] to measure it. No
        sentence is on both sides. Afterwards, the other tabs use your parser.
        """,
        equations=r"""
        The loss adds three cross-entropies. The actions count twice, because each word takes two:
        $$J = 2 J_{\text{actions}} + J_{\text{tags}} + J_{\text{heads}}$$
        Each is a mean over the batch. For the actions, it is:
        $$J_{\text{actions}} = -\frac{1}{N} \sum_{i=1}^{N} \ln P(a_i \mid c_i)$$
        """,
        symbols={
            "J": "the loss",
            "N": "the number of steps in the batch",
            "c_i": "the stack, buffer and arcs at step $i$",
            "a_i": "the oracle's action there",
            "P": "the parser's probability",
        },
        source="Kiperwasser and Goldberg (2016), *Simple and accurate dependency parsing using bidirectional LSTM "
        "feature representations*.",
        code=(ORACLE, "syntax/train.py", "syntax/bilstm.py", "syntax/encoder.py", "syntax/splitter.py"),
    ),
}
