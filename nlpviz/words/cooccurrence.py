"""How often each word stands near each other word, and ways to reweight those counts. All sparse."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from nlpviz.words.corpus import BREAK, SLICE, Corpus

CAP = 100
WEIGHTINGS = ("Counts", "Pearson", "PPMI")


@dataclass(frozen=True)
class Counting:
    window: int = 5
    distance: bool = False  # a word d places away counts 1/d
    cap: bool = False  # no count exceeds CAP
    weighting: str = "Counts"


def count(corpus: Corpus, window: int, *, distance: bool = False) -> sparse.csr_array:
    """X[i, j]: the times that word j is within `window` places of word i, on the same line."""
    shape = (len(corpus.words),) * 2
    X = sparse.csr_array(shape, dtype=np.float64)
    for ids in corpus.slices(overlap=window):
        line = np.cumsum(ids == BREAK)
        left, right, weights = [], [], []
        for d in range(1, window + 1):
            at = np.flatnonzero(((line[:-d] == line[d:]) & (ids[:-d] != BREAK))[:SLICE])
            left.append(ids[at])
            right.append(ids[at + d])
            weights.append(np.full(len(at), 1 / d if distance else 1.0))
        X += sparse.csr_array((np.concatenate(weights), (np.concatenate(left), np.concatenate(right))), shape)
    return (X + X.T).astype(np.float32)  # only the pairs to the right were counted


def reweight(X: sparse.csr_array, counting: Counting) -> sparse.csr_array:
    """Both measures are negative where X is 0, and negatives become 0, so zeros need no work."""
    X = X.astype(np.float64)
    if counting.cap:
        X.data = np.minimum(X.data, CAP)
    T, totals = X.sum(), X.sum(1)
    a, b = np.repeat(totals, np.diff(X.indptr)), totals[X.indices]  # row and column sums; X is symmetric
    if counting.weighting == "Pearson":  # COALS (Rohde, Gonnerman and Plaut, 2005), square root and all
        r = (T * X.data - a * b) / np.sqrt(np.maximum(a * (T - a) * b * (T - b), 1e-30))
        X.data = np.sqrt(np.maximum(r, 0))
    elif counting.weighting == "PPMI":  # max(0, log P(i, j) / P(i) P(j))
        X.data = np.maximum(np.log2(T * X.data / (a * b)), 0)
    X.eliminate_zeros()
    return X.astype(np.float32)
