"""The co-occurrence matrix: of a short text one window at a time, and of a corpus as a sparse matrix."""

import numpy as np
from scipy import sparse

from nlpviz.core.errors import InputError
from nlpviz.textbook import cooccurrence as textbook
from nlpviz.textbook.cooccurrence import BREAK
from nlpviz.words.corpus import SLICE, Corpus, small_corpus
from nlpviz.words.traces import WindowCounts

CAP = 100
WEIGHTINGS = ("Counts", "Pearson", "PPMI")


def count_cooccurrences(text: str, window: int = 1, *, distance: bool = False) -> WindowCounts:
    """A short text's matrix after each centre word. With `distance`, a word d places away counts 1/d."""
    corpus = small_corpus(text)
    centres = np.flatnonzero(corpus.ids != BREAK).tolist()
    windows = tuple((t, textbook.window(corpus.ids, t, window)) for t in centres)
    matrices = [X.copy() for X in textbook.count(corpus.ids, len(corpus.words), window, distance=distance)]
    return WindowCounts(corpus.words, corpus.ids, windows, np.array(matrices))


def count(corpus: Corpus, window: int, *, distance: bool = False) -> sparse.csr_array:
    """The textbook's `count`, tuned for a corpus: all the pairs at one distance are counted together."""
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


def reweight(X: sparse.csr_array, weighting: str = "Counts", *, cap: bool = False) -> sparse.csr_array:
    """The textbook's measures, on the counts that are not zero. With `cap`, no count exceeds CAP."""
    if weighting not in WEIGHTINGS:
        raise InputError(f"There is no weighting “{weighting}”. Choose from {', '.join(WEIGHTINGS)}.")
    X = X.astype(np.float64)
    if cap:
        X.data = np.minimum(X.data, CAP)
    if weighting != "Counts":
        totals = X.sum(1)  # X is symmetric, so these are the columns' sums too
        a, b = np.repeat(totals, np.diff(X.indptr)), totals[X.indices]
        X.data = (textbook.ppmi if weighting == "PPMI" else textbook.pearson)(X.data, a, b, X.sum())
    X.eliminate_zeros()
    return X.astype(np.float32)
