"""TF-IDF: a term describes a document if it is frequent there and rare elsewhere (Spärck Jones, 1972).

A document becomes a vector with one weight for each term. Most of those are 0, so the matrix is kept as a
list of its other cells: cell n says that term t[n] occurs count[n] times in document d[n].
The formulas are scikit-learn's.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray


class Weights(NamedTuple):
    df: NDArray  # (term,): how many documents hold the term
    idf: NDArray  # (term,)
    lengths: NDArray  # (document,): of the vector tf · idf
    w: NDArray  # (cell,)


def term_frequency(count: NDArray, sublinear: bool) -> NDArray:
    """tf = count. Or tf = 1 + ln count, since ten mentions do not say ten times as much as one."""
    return 1 + np.log(count) if sublinear else count


def inverse_document_frequency(df: NDArray, N: int) -> NDArray:
    """idf = ln((1 + N) / (1 + df)) + 1. It is least for a term that is in all N documents."""
    return np.log((1 + N) / (1 + df)) + 1


def weigh(d: NDArray, t: NDArray, count: NDArray, N: int, sublinear: bool) -> Weights:
    """w = tf · idf / length, so that each document's vector has length 1, however long its text is."""
    df = np.bincount(t)
    idf = inverse_document_frequency(df, N)
    w = term_frequency(count, sublinear) * idf[t]
    lengths = np.sqrt(np.bincount(d, w**2, N))  # √Σ w², over each document's cells
    return Weights(df, idf, lengths, w / lengths[d])


def weigh_query(count: NDArray, idf: NDArray, sublinear: bool) -> NDArray:
    """A query is weighted as one more document. Its cosine with a document is then Σ_t q_t w_t."""
    q = term_frequency(count, sublinear) * idf
    return q / np.linalg.norm(q)
