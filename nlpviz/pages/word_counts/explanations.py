"""What each tab shows, and how it works."""

from nlpviz.course.guides import Tab

PPMI = r"$$\operatorname{PPMI}_{ij} = \max\left(0,\; \log_2 \frac{T X_{ij}}{a_i b_j}\right)$$"
SUMS = {
    "X_{ij}": "How often word $j$ is in the window of word $i$",
    "a_i,\\ b_j": "The sum of row $i$ of the counts, and the sum of column $j$",
    "T": "The sum of all the counts",
}

TABS = {
    "Window": Tab(
        label="Co-occurrence",
        shows="Each cell counts how often the column's word stands in the [[window|context window]] of the row's "
        "word. Look for words with similar rows.",
        idea="""
        You can guess what a new word means from the words around it. Words that appear in the same
        surroundings tend to have similar meanings. This is the [[distributional hypothesis]], and counting is
        the most direct way to use it.

        Take each word of the text in turn as the [[centre word]]. Its [[window|context window]] is the few
        words on each side, and stops at the end of the line. For each word in the window, add 1 to that
        word's column in the centre word's row. The result is the [[co-occurrence matrix]], and each row is a
        first [[word vector]]. The matrix is symmetric, because two neighbours are in each other's windows.

        A common word gets large counts with every word, by chance alone. [[PPMI]] corrects for that. It
        divides each count by the count that chance would give, and takes the logarithm. Choose “PPMI”, and
        click a cell to see its working.
        """,
        equations=rf"""
        A count is a sum over all pairs of positions on one line. “Weight by distance” adds
        $1 / \lvert s - t \rvert$ in place of 1.
        $$X_{{ij}} = \sum_{{t:\, w_t = i}} \;\; \sum_{{s:\, 0 < \lvert s - t \rvert \le m}} [w_s = j]$$
        If words stood together by chance, the count would be $a_i b_j / T$. PPMI keeps what is above chance.
        {PPMI}
        """,
        symbols={
            **SUMS,
            "t,\\ s": "The positions of the centre word and of a word near it",
            "w_t": "The word at position $t$",
            "m": "How far the window reaches to each side",
            "[w_s = j]": "1 if the word at position $s$ is $j$, and otherwise 0",
        },
        source="""Harris (1954), *Distributional Structure*. Church and Hanks (1990), *Word Association Norms, Mutual
        Information, and Lexicography*.""",
        code=("textbook/cooccurrence.py",),
    ),
    "SVD": Tab(
        label="Vectors by SVD",
        shows="The [[SVD]] turns each long row of counts into a short vector. Left: each dimension's strength. "
        "Right: look for words of one kind together.",
        idea="""
        A row of the [[co-occurrence matrix]] has one entry for each word of the [[vocabulary]], and most
        entries are 0. Such long rows are noisy: two similar words may share few neighbours, only because the
        [[corpus]] is small.

        The [[singular value decomposition]] (SVD) writes the matrix as a sum of patterns, ordered by
        strength. One pattern might be “goes with words about drinks”. We keep the strongest few. A word's new
        vector says how much of each pattern it has. The map flattens those vectors to two dimensions by
        [[PCA]].

        What we decompose matters. With raw counts, the first pattern mostly says how common a word is, and
        words such as *the* decide the result. [[PPMI]] and “Pearson” first compare each count with chance.
        """,
        equations=rf"""
        First reweight the counts, for example by PPMI.
        {PPMI}
        Then approximate that matrix by a product of three small ones. No product of rank $d$ has a smaller
        squared error. This page finds it by a fast randomised method, which comes very close.
        $$M \approx U \Sigma V^\top$$
        A word's vector is its row of $U \sqrt{{\Sigma}}$. The title of the bars gives the share that is kept.
        $$\frac{{\sigma_1^2 + \dots + \sigma_d^2}}{{\lVert M \rVert^2}}$$
        """,
        symbols={
            **SUMS,
            "M": "The chosen matrix: counts, Pearson or PPMI",
            "\\lVert M \\rVert^2": "The sum of its squared entries",
            "d": "How many dimensions are kept",
            "U,\\ V": "Matrices with a row for each word and a column for each pattern",
            "\\Sigma": "A diagonal matrix of the singular values",
            "\\sigma_1, \\dots, \\sigma_d": "The singular values: the patterns' strengths, largest first",
        },
        source="""Deerwester, Dumais, Furnas, Landauer and Harshman (1990), *Indexing by Latent Semantic Analysis*.
        Levy, Goldberg and Dagan (2015), *Improving Distributional Similarity with Lessons Learned from Word
        Embeddings*.""",
        code=("textbook/cooccurrence.py", "words/cooccurrence.py"),
    ),
    "TF-IDF": Tab(
        label="TF-IDF",
        shows="Each row is a document's vector. A word's [[TF-IDF]] weight is high if it is frequent in that "
        "document and rare in the others.",
        idea="""
        To compare documents, we describe each one by the words that it contains, and ignore their order. This
        is a [[bag of words]]. Each different word is called a term.

        Raw counts give *the* the most weight, though it says nothing about the topic. So we multiply a term's
        count, the [[term frequency]] (tf), by its [[inverse document frequency]] (idf). The idf is large for
        a term that few documents contain, and 1 for a term that all contain.

        A long document has larger counts than a short one on the same topic. So we scale each document's
        vector to length 1. The [[dot product]] of two documents is then their [[cosine similarity]], which
        “Similarity” shows.
        """,
        equations=r"""
        Books define idf in several ways. This is scikit-learn's, which adds 1 to both numbers of documents
        and 1 to the result.
        $$\mathrm{idf}_t = \ln \frac{1 + N}{1 + \mathrm{df}_t} + 1$$
        The weight is tf times idf, divided by the length of the document's vector.
        $$w_{td} = \frac{\mathrm{tf}_{td} \, \mathrm{idf}_t}{\sqrt{\sum_s (\mathrm{tf}_{sd} \, \mathrm{idf}_s)^2}}$$
        """,
        symbols={
            "t,\\ s": "Terms",
            "d": "A document",
            "\\mathrm{tf}_{td}": "How often term $t$ occurs in document $d$; or, as a setting, 1 + ln of that count",
            "N": "The number of documents",
            "\\mathrm{df}_t": "How many documents contain term $t$",
            "w_{td}": "The weight in the cell",
        },
        source="""Spärck Jones (1972), *A Statistical Interpretation of Term Specificity and Its Application in
        Retrieval*.""",
        code=("textbook/tfidf.py",),
    ),
    "Search": Tab(
        label="Document search",
        shows="Each bar is a document's [[cosine]] with the query, split into one part for each word. Compare a rare "
        "word's part with a common word's.",
        idea="""
        A search engine must put documents in order for a query. It can treat the query as one more document:
        give it a [[TF-IDF]] vector, and rank the documents by their [[cosine similarity]] with it.

        The cosine is a sum with one part for each word that the query and the document share. A rare word has
        a large [[idf]] in both vectors, so one match on it usually outweighs a match on a common word.

        Only the same spelling matches. A query for *kitten* does not find a document about a *cat*, and a
        word that is in no document is left out. Dense [[word vectors]] are one answer to this problem.
        """,
        equations=r"""
        Both vectors have length 1, so the cosine is their dot product. Each term of this sum is one part of a
        bar.
        $$\cos(q, d) = \sum_t w_{tq} \, w_{td}$$
        """,
        symbols={
            "q,\\ d": "The query, and a document",
            "t": "A term of the query",
            "w_{tq},\\ w_{td}": "Its TF-IDF weights in the query and in the document. Both use the documents' idf.",
        },
        source="Salton, Wong and Yang (1975), *A Vector Space Model for Automatic Indexing*.",
        code=("textbook/tfidf.py", "words/tfidf.py"),
    ),
    "One-hot": Tab(
        label="One-hot vectors",
        shows="The same words as [[one-hot vectors]] (left) and as learnt [[dense vectors]] (right). Only dense "
        "vectors show which words are alike.",
        idea="""
        A model needs numbers in place of words. The plainest way gives each word of the [[vocabulary]] a
        place of its own. Its [[one-hot vector]] has a 1 in that place, and 0 everywhere else.

        Two different words never have their 1 in the same place, so their [[dot product]] is always 0. To
        these vectors, *hotel* is as far from *motel* as from *banana*. What a model learns about one word
        tells it nothing about another.

        A [[dense vector]] is much shorter, and uses all its entries. These were learnt from Wikipedia, so
        that words which are used alike point the same way. Click a cell of the lower figure to see its
        working.
        """,
        equations=r"""
        All the vectors here have length 1, so a cosine is a dot product.
        $$\cos(a, b) = \sum_k a_k b_k$$
        For one-hot vectors of two different words, every product has a factor of 0.
        """,
        symbols={"a,\\ b": "Two words' vectors", "a_k": "Entry $k$ of $a$"},
        source="Bengio, Ducharme, Vincent and Jauvin (2003), *A Neural Probabilistic Language Model*.",
        code=("textbook/cosine.py",),
    ),
    "Reweighting": Tab(
        label="Weighting the counts",
        shows="One word's [[nearest neighbours]] under five ways to weight the counts. Bold words are not in the "
        "list from raw counts.",
        idea="""
        Raw counts are ruled by very common words such as *the*. Each column after the first tries one cure,
        and then makes vectors by the [[SVD]].

        “Capped” lets no count pass 100. “By distance” counts a near word for more than a far one. “Pearson”
        and [[PPMI]] ask whether two words meet more often than chance would give, and keep only what is above
        chance. If you combine these on the SVD tab, the cap and the distance weights are applied first.
        """,
        equations=rf"""
        PPMI compares a count with chance by their ratio.
        {PPMI}
        The [[correlation]] compares them by their difference. “Pearson” is $\sqrt{{\max(0, r_{{ij}})}}$.
        $$r_{{ij}} = \frac{{T X_{{ij}} - a_i b_j}}{{\sqrt{{a_i (T - a_i) \, b_j (T - b_j)}}}}$$
        """,
        symbols={**SUMS, "r_{ij}": "The correlation of “the centre is $i$” with “the neighbour is $j$”"},
        source="""Rohde, Gonnerman and Plaut (2005), *An Improved Model of Semantic Similarity Based on Lexical
        Co-Occurrence*, whose method is called COALS.""",
        code=("textbook/cooccurrence.py", "words/cooccurrence.py"),
    ),
}
