"""Documents as TF-IDF vectors, and the questions that their cosines answer."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse

from nlpviz.core.errors import InputError
from nlpviz.core.plotted import Plotted
from nlpviz.text.tokenisers import plain_words
from nlpviz.textbook import tfidf as textbook
from nlpviz.textbook.cooccurrence import BREAK
from nlpviz.words.corpus import encode
from nlpviz.words.documents import lines
from nlpviz.words.traces import Array, Matches
from nlpviz.words.vectors import largest

MOST_DOCUMENTS, MOST_TERMS = 12, 26  # in one picture


@dataclass(frozen=True, eq=False)
class TfIdf(Plotted):
    documents: tuple[str, ...]
    terms: tuple[str, ...]
    counts: sparse.csr_array  # (document, term)
    weights: sparse.csr_array  # (document, term)
    df: Array  # (term,): how many documents hold it
    idf: Array  # (term,)
    lengths: Array  # (document,): of tf × idf, before it is scaled to 1
    sublinear: bool

    @cached_property
    def columns(self) -> dict[str, int]:
        return {term: column for column, term in enumerate(self.terms)}

    def titles(self, rows: Iterable[int], width: int = 34) -> list[str]:
        """Each document's number, and how it starts."""
        starts = ((row, " ".join(self.documents[row][: 4 * width].split())) for row in rows)
        return [f"{row + 1}. {start[:width]}{'…' if len(start) > width else ''}" for row, start in starts]

    def most_like(self, row: int, k: int = MOST_DOCUMENTS) -> list[int]:
        """The k documents that have the largest cosine with this one."""
        return largest(self.weights @ self.weights[[row]].toarray()[0], k).tolist()

    def telling_terms(self, rows: Sequence[int]) -> list[int]:
        """The terms to draw: the commonest three, for contrast, and then each document's heaviest."""
        used = np.unique(self.weights[list(rows)].indices)
        if len(used) <= MOST_TERMS:
            return used.tolist() or [0]
        w = self.weights[list(rows)][:, used].toarray()
        heaviest = np.array([largest(row, MOST_TERMS) for row in w]).T.ravel()  # each document in turn
        rest = list(dict.fromkeys([0, 1, 2, *heaviest]))[3:MOST_TERMS]
        return used[[0, 1, 2, *sorted(rest, key=lambda t: w[:, t].argmax())]].tolist()

    def search(self, query: str, k: int = 10) -> Matches:
        """The k documents that have the largest cosine with the query, and each term's part in it."""
        words = plain_words(query)
        if not (known := [self.columns[word] for word in words if word in self.columns]):
            raise InputError("No word of the query occurs in the documents.")
        columns, counts = np.unique(known, return_counts=True)
        q, w = textbook.weigh_query(counts, self.idf[columns], self.sublinear), self.weights[:, columns]
        best = largest(w @ q, k)
        unknown = tuple(dict.fromkeys(word for word in words if word not in self.columns))
        terms = tuple(self.terms[t] for t in columns)
        return Matches(best, self.titles(best), terms, w[best].toarray() * q, unknown)


def tfidf(documents: str | Sequence[str], *, sublinear: bool = False) -> TfIdf:
    """Of a list of documents, or a text with one a line. With `sublinear`, tf is 1 + ln(count)."""
    documents = lines(documents) if isinstance(documents, str) else documents
    N, flat = len(documents), [" ".join(document.splitlines()) for document in documents]
    corpus = encode("\n".join(flat[i : i + 10_000]) for i in range(0, N, 10_000))
    if not corpus.words:
        raise InputError("The documents hold no words.")
    is_word = corpus.ids != BREAK
    places = np.cumsum(~is_word)[is_word], corpus.ids[is_word]  # (document, term) of each token
    counts = sparse.csr_array((np.ones(corpus.size), places), (N, len(corpus.words)))
    cells, weights = counts.tocoo(), counts.copy()
    df, idf, lengths, weights.data = textbook.weigh(cells.row, cells.col, cells.data, N, sublinear)
    return TfIdf(tuple(documents), corpus.words, counts, weights, df, idf, lengths, sublinear)
