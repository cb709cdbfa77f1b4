"""TF-IDF, with scikit-learn's formulas:

idf(t) = ln((1 + N) / (1 + df(t))) + 1;   w(t, d) = tf(t, d) idf(t) / length of d's vector
"""

from collections.abc import Sequence

import numpy as np
from scipy import sparse

from nlpviz.core.errors import InputError
from nlpviz.text.tokenisers import plain_words
from nlpviz.words.corpus import BREAK, encode
from nlpviz.words.traces import Search, TfIdf
from nlpviz.words.vectors import largest


def tfidf(documents: Sequence[str], *, sublinear: bool = False) -> TfIdf:
    """Every word is a term, however short. With `sublinear`, tf is 1 + ln(count)."""
    lines = [" ".join(document.splitlines()) for document in documents]
    corpus = encode("\n".join(lines[i : i + 10_000]) for i in range(0, len(lines), 10_000))
    if not corpus.words:
        raise InputError("The documents hold no words.")
    N, is_word = len(lines), corpus.ids != BREAK
    places = np.cumsum(~is_word)[is_word], corpus.ids[is_word]  # (document, term) of each token
    counts = sparse.csr_array((np.ones(corpus.size), places), (N, len(corpus.words)))

    df = np.bincount(counts.indices)
    idf = np.log((1 + N) / (1 + df)) + 1
    w = counts.copy()
    w.data = _tf(counts.data, sublinear) * idf[w.indices]
    lengths = np.sqrt(w.power(2).sum(1))
    w.data /= np.repeat(lengths, np.diff(w.indptr))
    return TfIdf(tuple(documents), corpus.words, counts, df, idf, lengths, w, sublinear)


def _tf(counts: np.ndarray, sublinear: bool) -> np.ndarray:
    return 1 + np.log(counts) if sublinear else counts


def search(table: TfIdf, query: str, k: int = 10) -> Search:
    """The query is weighted as one more document. A cosine is then a sum with a part for each term."""
    words = plain_words(query)
    known = [table.columns[word] for word in words if word in table.columns]
    if not known:
        raise InputError("No word of the query occurs in the documents.")
    columns, counts = np.unique(known, return_counts=True)
    q = _tf(counts, table.sublinear) * table.idf[columns]
    q /= np.linalg.norm(q)
    w = table.weights[:, columns]
    best = largest(w @ q, k)
    unknown = tuple(dict.fromkeys(word for word in words if word not in table.columns))
    return Search(
        best, table.titles(best), tuple(table.terms[t] for t in columns), w[best].toarray() * q, unknown
    )
