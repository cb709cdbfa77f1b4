"""Documents as TF-IDF vectors, and the questions that their cosines answer."""

import codecs
import io
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.csv
from scipy import sparse

from nlpviz.core.errors import InputError
from nlpviz.core.plotted import Plotted
from nlpviz.core.progress import Progress, Report, ignore
from nlpviz.io.reader import BLOCK
from nlpviz.io.tables import Columns
from nlpviz.text.tokenisers import plain_words
from nlpviz.textbook import tfidf as textbook
from nlpviz.textbook.cooccurrence import BREAK
from nlpviz.words.corpus import Corpus, encode
from nlpviz.words.documents import lines
from nlpviz.words.traces import Array, Matches
from nlpviz.words.vectors import largest

MOST_DOCUMENTS, MOST_TERMS = 12, 48  # in one picture
SOME_TERMS = 30  # that are drawn when not all fit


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
        """This document, and the others that have the largest cosine with it: k in all."""
        nearest = largest(self.weights @ self.weights[[row]].toarray()[0], k).tolist()
        return list(dict.fromkeys([row, *nearest]))[:k]

    def column(self, term: str) -> int:
        if len(words := plain_words(term)) != 1:
            raise InputError(f"“{term[:60]}” is not one term: it is read as {len(words)} words.")
        if words[0] not in self.columns:
            raise InputError(f"“{term[:60]}” is in no document.")
        return self.columns[words[0]]

    def drawn(self, first: int = 0, term: str = "") -> tuple[list[int], list[int]]:
        """The documents and terms of one picture: from the `first` on, or those where a `term` weighs most."""
        wanted = [self.column(term)] if term else []
        rows = list(range(len(self.documents))[first:][:MOST_DOCUMENTS])
        if wanted and len(self.documents) > MOST_DOCUMENTS:
            w = self.weights[:, wanted].toarray()[:, 0]
            rows = largest(w, min(MOST_DOCUMENTS, int(np.count_nonzero(w)))).tolist()
        columns = self.telling_terms(rows)
        return rows, columns if set(wanted) <= set(columns) else wanted + columns

    def telling_terms(self, rows: Sequence[int]) -> list[int]:
        """All their terms, if they fit. Or else the commonest three, for contrast, and each document's heaviest."""
        used = np.unique(self.weights[list(rows)].indices)
        if len(used) <= MOST_TERMS:
            return used.tolist() or [0]
        w = self.weights[list(rows)][:, used].toarray()
        heaviest = np.array([largest(row, MOST_TERMS) for row in w]).T.ravel()  # each document in turn
        rest = list(dict.fromkeys([0, 1, 2, *heaviest]))[3:SOME_TERMS]
        return used[[0, 1, 2, *sorted(rest, key=lambda t: w[:, t].argmax())]].tolist()

    def search(self, query: str, k: int = 10, *, first: int = 0) -> Matches:
        """The k documents that have the largest cosine with the query, after the `first` ones; and each term's part."""
        words = plain_words(query)
        if not (known := [self.columns[word] for word in words if word in self.columns]):
            raise InputError("No word of the query occurs in the documents.")
        columns, counts = np.unique(known, return_counts=True)
        q, w = textbook.weigh_query(counts, self.idf[columns], self.sublinear), self.weights[:, columns]
        cosines = w @ q
        best = largest(cosines, first + k)[first:]
        unknown = tuple(dict.fromkeys(word for word in words if word not in self.columns))
        # An unknown word has no weight in the cosine, but it is a part of the query that nothing answers.
        missed = len(unknown) * textbook.inverse_document_frequency(np.zeros(1), len(self.documents))[0] ** 2
        asked = (textbook.term_frequency(counts, self.sublinear) * self.idf[columns]) ** 2
        share = float(asked[w[[cosines.argmax()]].indices].sum() / (asked.sum() + missed))
        terms = tuple(self.terms[t] for t in columns)
        return Matches(best, self.titles(best), terms, w[best].toarray() * q, unknown, cosines, share)

    def cosines(self, rows: Sequence[int] = ()) -> Columns:
        """Every document's cosine with each of these; by default, with every other."""
        rows = list(rows or range(len(self.documents)))
        products = (self.weights[rows] @ self.weights.T).toarray().round(6)
        columns = {f"cosine with {row + 1}": each for row, each in zip(rows, products, strict=True)}
        return {"document": range(1, len(self.documents) + 1), **columns}

    def to_csv(self) -> bytes:
        """A row for each term of each document. No term can start a formula, since it has no punctuation."""
        out, terms, ends = io.BytesIO(), pa.array(self.terms, pa.string()), self.counts.indptr
        out.write(codecs.BOM_UTF8)
        for start in range(0, self.counts.nnz, BLOCK):
            cells = np.arange(start, min(start + BLOCK, self.counts.nnz))
            t = self.counts.indices[cells]
            part = {
                "document": ends.searchsorted(cells, "right"),
                "term": terms.take(t),
                "count": self.counts.data[cells],
                "idf": self.idf[t].round(6),
                "weight": self.weights.data[cells].round(6),
            }
            pyarrow.csv.write_csv(pa.table(part), out, pyarrow.csv.WriteOptions(include_header=not start))
        return out.getvalue()


def tfidf(documents: str | Sequence[str], *, sublinear: bool = False, report: Report = ignore) -> TfIdf:
    """Of a list of documents, or a text with one a line. With `sublinear`, tf is 1 + ln(count)."""
    documents = lines(documents) if isinstance(documents, str) else documents
    N, corpus = len(documents), encode(_blocks(documents, report))
    if not corpus.words:
        raise InputError("The documents hold no words.")
    report(Progress(0.8, "weighing"))
    counts = _counts(corpus)
    rows, weights = np.repeat(np.arange(N, dtype=np.int32), np.diff(counts.indptr)), counts.copy()
    df, idf, lengths, weights.data = textbook.weigh(rows, counts.indices, counts.data, N, sublinear)
    return TfIdf(tuple(documents), corpus.words, counts, weights, df, idf, lengths, sublinear)


def _blocks(documents: Sequence[str], report: Report) -> Iterator[str]:
    """The text with one document a line, about a megabyte at a time."""
    block, size = list[str](), 0
    for number, document in enumerate(documents, 1):
        block.append(" ".join(document.splitlines()))
        size += len(document) + 1
        if size > BLOCK or number == len(documents):
            report(Progress(0.8 * number / len(documents), f"document {number:,}"))
            yield "\n".join(block)
            block, size = [], 0


def _counts(corpus: Corpus) -> sparse.csr_array:
    """(document, term). Each token is a 1 in its line's row, and the 1s in one cell are added up."""
    ends = np.flatnonzero(corpus.ids == BREAK)
    starts = np.append(0, ends - np.arange(len(ends))).astype(np.int32)  # of the rows, among the tokens
    ones = np.ones(corpus.size, np.int32), corpus.ids[corpus.ids != BREAK], starts
    counts = sparse.csr_array(ones, (len(ends), len(corpus.words)))
    counts.sum_duplicates()
    return counts.astype(np.float64)
