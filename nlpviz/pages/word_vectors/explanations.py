"""What each tab shows, and how it works."""

from nlpviz.course.guides import Tab

UNIT = {"x_w": "The vector of word $w$, scaled to length 1"}
VECTORS = ("textbook/cosine.py", "words/vectors.py")

TABS = {
    "Map": Tab(
        label="Map of words",
        shows="Each dot is a [[word vector]], flattened to fit the screen. Click a word: lines join it to the words "
        "here that are nearest before flattening.",
        idea="""
        A word vector has too many dimensions to draw. A map flattens them into two or three, and must lose
        something. So trust the list of [[nearest neighbours]], which uses all the dimensions, more than
        distances on the map. The title says what share of each word's nearest words, among those shown, are
        still its nearest on the map.

        [[PCA]] keeps the directions in which the words differ most. [[t-SNE]] and [[UMAP]] try to keep each
        word's neighbours near it. Their axes, and the distances between their groups, mean little.

        The colours come from [[k-means]], which splits the words into groups, whether or not there are any.
        The [[silhouette]] checks this: it is near 1 if the groups stand far apart, and near 0 if they merge.
        You can drag round some words to map them alone.
        """,
        equations=r"""
        Neighbours are ranked by the cosine, which for vectors of length 1 is a dot product.
        $$\cos(a, b) = x_a \cdot x_b$$
        PCA's first axis is the direction along which the words spread most. The second is the best at right
        angles to it.
        $$p = \operatorname{argmax}_{\lVert p \rVert = 1} \sum_w \left((x_w - \bar x) \cdot p\right)^2$$
        """,
        symbols={
            "a,\\ b": "Two words",
            **UNIT,
            "\\bar x": "The mean of the vectors on the map",
            "p": "The direction of the first axis",
        },
        source="""van der Maaten and Hinton (2008), *Visualizing Data using t-SNE*. McInnes, Healy and Melville (2018),
        [UMAP](https://arxiv.org/abs/1802.03426).""",
        code=("textbook/cosine.py", "words/projection.py"),
    ),
    "Cosine": Tab(
        label="Cosine similarity",
        shows="Two words' vectors as arrows, and the working of their [[cosine]]. The smaller the angle, the more "
        "alike the two words are used.",
        idea="""
        We need one number for how alike two vectors are. The [[dot product]] is a start: multiply the vectors
        entry by entry, and add. It is large when they have large entries in the same places, with the same
        signs.

        But the dot product also grows with each vector's [[length|norm]], and that depends partly on how
        common the word is. So we divide by both lengths. The result depends only on the angle: it is 1 for
        the same direction, 0 at a right angle, and −1 for opposite directions.

        In many dimensions, two random directions are almost at a right angle. So unrelated words have a
        cosine near 0, not −1. To try numbers of your own, choose “Typed” under “Vectors”.
        """,
        equations=r"""
        The dot product and the length are sums over the entries.
        $$a \cdot b = \sum_{i=1}^{d} a_i b_i \qquad \lVert a \rVert = \sqrt{a \cdot a}$$
        The cosine is the dot product divided by both lengths.
        $$\cos(a, b) = \frac{a \cdot b}{\lVert a \rVert \, \lVert b \rVert}$$
        """,
        symbols={
            "a,\\ b": "The two words' vectors",
            "a_i": "Entry $i$ of $a$",
            "d": "The number of dimensions",
            "\\lVert a \\rVert": "The length of $a$",
        },
        source="Salton, Wong and Yang (1975), *A Vector Space Model for Automatic Indexing*.",
        code=("textbook/cosine.py",),
    ),
    "Analogies": Tab(
        label="Analogies",
        shows="Take the step from a to b, and repeat it from c. The word whose direction is nearest to the end "
        "point ✕ answers the [[analogy]].",
        idea="""
        *Man* is to *king* as *woman* is to what? The contexts of *king* differ from those of *man* in much
        the same way as those of *queen* differ from those of *woman*. So the two differences of vectors are
        nearly the same arrow.

        To answer, scale the three vectors to length 1, and work out $b - a + c$. That point is seldom a word
        itself, so we take the word with the largest [[cosine]] with it. The three given words are
        not allowed as answers.
        This rule matters, since one of them is often the nearest.

        The picture is the plane through the three words, stretched to fill the frame. The other words lie
        outside that plane and are drawn as shadows on it, so go by the bars. Vectors of two dimensions
        are drawn as they are.
        """,
        equations=r"""
        The target, marked ✕, is the fourth corner of a parallelogram.
        $$t = x_b - x_a + x_c$$
        The answer is the word, other than the three, with the largest cosine.
        $$\cos(w, t) = \frac{x_w \cdot t}{\lVert t \rVert}$$
        """,
        symbols={
            "a,\\ b,\\ c": "The three given words",
            **UNIT,
            "t,\\ \\lVert t \\rVert": "The target, and its length",
        },
        source="Mikolov, Yih and Zweig (2013), *Linguistic Regularities in Continuous Space Word Representations*.",
        code=VECTORS,
    ),
    "Evaluation": Tab(
        label="Testing vectors",
        shows="The vectors take a test: many [[analogies]], or word pairs with similarity scores. Read each result "
        "beside how many could be asked.",
        idea="""
        A few good examples prove little, because we choose them. [[Intrinsic evaluation]] tests the vectors
        directly, on many questions. One kind of test counts the [[analogies]] that are answered right.
        Another has pairs of words with a score for how alike they are, and checks whether the cosines put the
        pairs in the same order.

        People gave the scores in WordSim-353 and SimLex-999. The two “Sample” tests are small and
        model-labelled, and need no download. A question with an unknown word is left out, so a small
        vocabulary can get a high score on few questions.

        A good score does not promise a good product. [[Extrinsic evaluation]] uses the vectors in a real
        task, such as finding names, and measures that task.
        """,
        equations=r"""
        An analogy is right only if the expected word comes first.
        $$\text{accuracy} = \frac{\text{questions right}}{\text{questions asked}}$$
        [[Spearman's correlation]] is the [[correlation]] of two lists of ranks. Tied values share their mean
        rank. With no ties, it has this short form.
        $$\rho = 1 - \frac{6 \sum_i (r_i - s_i)^2}{n (n^2 - 1)}$$
        """,
        symbols={
            "\\rho": "Spearman's correlation: 1 for the same order, and near 0 for unrelated orders",
            "r_i,\\ s_i": "The rank of pair $i$ by the test's score, and by its cosine",
            "n": "The number of pairs whose words are both known",
        },
        source="""Finkelstein and others (2002), *Placing Search in Context: The Concept Revisited*. Hill, Reichart and
        Korhonen (2015), [SimLex-999](https://arxiv.org/abs/1408.3456).""",
        code=("textbook/cosine.py", "words/evaluation.py"),
    ),
    "Own axes": Tab(
        label="Directions and bias",
        shows="Pairs of words define each axis, and the other words are placed along them. Look for jobs that lean "
        "towards one end.",
        idea="""
        A single entry of a word vector has no meaning of its own, but some directions do. The step from *man*
        to *woman* is one. One pair also carries its own accidents, so we take the mean of the steps of
        several pairs.

        A word's place on an axis is its [[cosine]] with that direction. This shows facts of language: *aunt*
        lies further towards *woman* than *uncle* does. It also shows [[social bias]]: words for jobs lean one
        way or the other, as they did in the training text. A system that is built on the vectors can inherit
        that.
        """,
        equations=r"""
        An axis is the mean of its pairs' differences.
        $$g = \frac{1}{n} \sum_{i=1}^{n} (x_{b_i} - x_{a_i})$$
        A word's place along it is a cosine.
        $$\cos(w, g) = \frac{x_w \cdot g}{\lVert g \rVert}$$
        """,
        symbols={
            "a_i,\\ b_i": "The first and second word of pair $i$",
            "n": "The number of pairs",
            **UNIT,
            "g": "The direction of the axis",
        },
        source="""Bolukbasi, Chang, Zou, Saligrama and Kalai (2016), [Man is to Computer Programmer as Woman is to
        Homemaker?](https://arxiv.org/abs/1607.06520)""",
        code=VECTORS,
    ),
    "Odd one out": Tab(
        label="Odd one out",
        shows="Each bar is a word's [[cosine]] with the mean of the group. The lowest is the odd one out. The grid "
        "compares each two words.",
        idea="""
        Which word does not belong? Words of one kind point in nearly the same direction, so the mean of the
        group points that way too. The odd word is the one that agrees least with the mean.

        Some word is always last, even in a group where all belong. So look at the gap to the next word. If it
        is under 0.1, the page calls the result weak.
        """,
        equations=r"""
        Each word is compared with the mean of all, itself included.
        $$\bar x = \frac{1}{n} \sum_w x_w \qquad \cos(w, \bar x) = \frac{x_w \cdot \bar x}{\lVert \bar x \rVert}$$
        """,
        symbols={**UNIT, "n": "The number of words", "\\bar x": "The mean of their vectors"},
        source="""Mikolov, Chen, Corrado and Dean (2013), [Efficient Estimation of Word Representations in Vector
        Space](https://arxiv.org/abs/1301.3781), section 5.""",
        code=VECTORS,
    ),
    "Compare": Tab(
        label="Two sets of vectors",
        shows="One word's [[nearest neighbours]] in two sets of vectors. Where they differ, the two training texts may "
        "use the word differently.",
        idea="""
        A vector does not hold what a word means everywhere. It holds how one [[corpus]] used the word. In
        sports news, a *test* is a cricket match. In an encyclopedia it is more often an experiment or an
        exam.

        Two sets cannot be compared entry by entry, because each training run ends with its own directions. We
        can compare neighbours: each map shows the word's 15 nearest, of the words that both sets know. The
        right map is then turned, or mirrored, to look as much like the left as it can. That changes no
        distance.
        """,
        equations=r"""
        The best turn is the solution of the Procrustes problem.
        $$R = \operatorname{argmin}_{R^\top R = I} \lVert B R - A \rVert^2$$
        """,
        symbols={
            "A,\\ B": "The points of the left and right maps, a row for each word, centred on 0",
            "R": "A rotation or a reflection",
            "I": "The identity matrix",
        },
        source="""Hamilton, Leskovec and Jurafsky (2016), [Diachronic Word Embeddings Reveal Statistical Laws of
        Semantic Change](https://arxiv.org/abs/1605.09096).""",
        code=("textbook/cosine.py", "words/comparison.py"),
    ),
}
