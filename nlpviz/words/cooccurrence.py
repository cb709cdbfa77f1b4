"""The co-occurrence matrix: of a short text one window at a time; and of a corpus, with its SVD."""

from collections.abc import Callable, Iterator
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from nlpviz.core.apart import run_apart
from nlpviz.core.errors import InputError
from nlpviz.core.progress import Progress, Report, ignore, part
from nlpviz.textbook import cooccurrence as textbook
from nlpviz.textbook.cooccurrence import BREAK
from nlpviz.words.corpus import SLICE, Corpus, typed_corpus
from nlpviz.words.settings import State, VectorSettings, vocabulary
from nlpviz.words.traces import Factors, VectorSets, WindowCounts
from nlpviz.words.vectors import Vectors

CAP = 100
UPLOAD_PAIRS = 24_000_000  # different pairs of a word and a later one; 16 million words have 18 million
LONG_QR = 1_300_000_000  # words × dimension², from which one step of the SVD takes too long for Cancel
PRODUCTS = 12  # times that the textbook's SVD multiplies by X
WEIGHTINGS = ("Counts", "Pearson", "PPMI")


def count_cooccurrences(text: str, window: int = 1, *, distance: bool = False) -> WindowCounts:
    """A typed text's matrix after each centre word. With `distance`, a word d places away counts 1/d."""
    corpus = typed_corpus(text)
    ids, centres = corpus.ids, np.flatnonzero(corpus.ids != BREAK).tolist()
    windows = tuple((t, textbook.window(ids, t, window)) for t in centres)
    steps = zip(windows, textbook.count(ids, len(corpus.words), window, distance=distance), strict=True)
    sums = tuple(X[ids[t], ids[contexts]].tolist() for (t, contexts), X in steps)
    return WindowCounts(corpus.words, ids, windows, sums)


def count(
    corpus: Corpus, window: int, *, distance: bool = False, report: Report = ignore
) -> sparse.csr_array:
    """The textbook's `count`, tuned for a corpus: all the pairs at one distance are counted together."""
    shape, slices = (len(corpus.words),) * 2, corpus.slices(overlap=window)
    X = sparse.csr_array(shape, dtype=np.float64)
    for number, ids in enumerate(slices):
        line, new = np.cumsum(ids == BREAK), sparse.csr_array(shape, dtype=np.float64)
        for d in range(1, window + 1):
            report(Progress((number + d / window) / len(slices), "counting"))
            at = np.flatnonzero(((line[:-d] == line[d:]) & (ids[:-d] != BREAK))[:SLICE])
            weights = np.full(len(at), 1 / d if distance else 1.0)
            new += sparse.csr_array((weights, (ids[at], ids[at + d])), shape)
        X += new
        if corpus.is_limited and X.nnz > UPLOAD_PAIRS:
            raise InputError(
                f"The text has more than the limit of {UPLOAD_PAIRS:,} different pairs of words: "
                "keep fewer words, or narrow the window. Skip-gram and CBOW have no such limit."
            )
    report(Progress(1, "counting"))
    X.data = X.data.astype(np.float32)
    to_the_left = X.T.tocsr()  # only the pairs to the right were counted
    report(Progress(1, "counting"))
    return X + to_the_left


def reweight(
    X: sparse.csr_array, weighting: str = "Counts", *, cap: bool = False, report: Report = ignore
) -> sparse.csr_array:
    """The textbook's measures, on the counts that are not zero. With `cap`, no count exceeds CAP."""
    if weighting not in WEIGHTINGS:
        raise InputError(f"There is no weighting “{weighting}”. Choose from {', '.join(WEIGHTINGS)}.")
    X = X.astype(np.float32)
    if cap:
        np.minimum(X.data, CAP, out=X.data)
    if weighting != "Counts":
        measure = textbook.ppmi if weighting == "PPMI" else textbook.pearson
        totals = X @ np.ones(X.shape[0])  # X is symmetric, so these are the columns' sums too
        rows = np.repeat(np.arange(len(totals), dtype=np.int32), np.diff(X.indptr))
        for cells in (slice(start, start + SLICE) for start in range(0, X.nnz, SLICE)):
            report(Progress(cells.start / X.nnz, "weighting"))
            a, b = totals[rows[cells]], totals[X.indices[cells]]
            X.data[cells] = measure(X.data[cells].astype(float), a, b, totals.sum())
    X.eliminate_zeros()
    return X


def svd_vectors(
    corpus: Corpus,
    weighting: str = "PPMI",
    *,
    window: int = 4,
    cap: bool = False,
    distance: bool = False,
    commonest: int = 3_000,
    dim: int = 50,
    report: Report = ignore,
) -> Factors:
    """Count the `commonest` words' neighbours, weight by "Counts", "Pearson" or "PPMI", and factorise."""
    corpus = _common_words(corpus, commonest, window, dim)
    X = count(corpus, window, distance=distance, report=part(report, 0, 0.4))
    X = reweight(X, weighting, cap=cap, report=part(report, 0.4, 0.5))
    return factorise(corpus.words, X, dim, report=part(report, 0.5, 1))


def compare_weightings(
    corpus: Corpus, *, window: int = 4, commonest: int = 3_000, dim: int = 50, report: Report = ignore
) -> VectorSets:
    """The vectors of `svd_vectors` from raw counts, and with each of its switches in turn."""
    corpus = _common_words(corpus, commonest, window, dim)
    X, sets = count(corpus, window, report=part(report, 0, 0)), dict[str, Vectors]()
    matrices: dict[str, Callable[[Report], sparse.csr_array]] = {
        "Raw counts": lambda stage: X,
        f"Capped at {CAP}": lambda stage: reweight(X, cap=True),
        "By distance": lambda stage: count(corpus, window, distance=True, report=stage),
        "Pearson": lambda stage: reweight(X, "Pearson", report=stage),
        "PPMI": lambda stage: reweight(X, "PPMI", report=stage),
    }
    for name, matrix in matrices.items():
        stage = part(report, len(sets) / len(matrices), (len(sets) + 1) / len(matrices))
        sets[name] = factorise(
            corpus.words, matrix(part(stage, 0, 0.5)), dim, report=part(stage, 0.5, 1)
        ).vectors
    return VectorSets(sets)


def _common_words(corpus: Corpus, most: int, window: int, dim: int) -> Corpus:
    """A large corpus also loses the words that occur under five times."""
    settings = VectorSettings(dim=dim, window=window, min_count=5 if corpus.size > 20_000 else 1)
    return vocabulary(corpus.commonest(most=most), settings)


class Banded:
    """A sparse matrix that multiplies a band of rows at a time, and reports after each."""

    def __init__(self, X: sparse.csr_array, report: Report) -> None:
        edges = np.unique([0, *X.indptr.searchsorted(range(0, X.nnz, SLICE)), X.shape[0]])
        self.bands = [X[start:end] for start, end in pairwise(edges)]
        self.shape, self.report, self.done = X.shape, report, 0

    def __matmul__(self, Q: NDArray) -> NDArray:
        Q, rows = np.ascontiguousarray(Q), []
        for band in self.bands:
            rows.append(band @ Q)
            self.done += 1
            self.report(Progress(min(self.done / (PRODUCTS * len(self.bands)), 1), "factorising"))
        return np.concatenate(rows)


def factorise(
    words: tuple[str, ...], X: sparse.csr_array, dim: int, seed: int = 0, report: Report = ignore
) -> Factors:
    if X.nnz == 0:
        raise InputError("No two words stand together more often than by chance: give more text.")
    random = np.random.default_rng(seed)
    if len(words) * dim**2 > LONG_QR:
        progress = Progress(0.5, "factorising")
        matrix, spectrum = run_apart(textbook.svd, X, dim, random, report=report, progress=progress)
    else:
        matrix, spectrum = textbook.svd(Banded(X, report) if X.nnz > SLICE else X, dim, random)
    matrix[np.diff(X.indptr) == 0] = 0  # an empty row gets rounding errors, which a cosine would magnify
    energy = float(np.square(X.data, dtype=np.float64).sum())  # ‖X‖² = Σσ², over all the singular values
    return Factors(Vectors(words, np.ascontiguousarray(matrix)), spectrum, energy, X.nnz / len(words) ** 2)


def train(corpus: Corpus, settings: VectorSettings, report: Report = ignore) -> Iterator[State]:
    """PPMI of distance-weighted counts. The loss is the share of ‖X‖² that the vectors leave out."""
    X = reweight(count(corpus, settings.window, distance=True, report=report), "PPMI", report=report)
    factors = factorise(corpus.words, X, settings.dim, settings.seed, report)
    yield State(1.0, 1 - factors.kept[-1], factors.vectors.matrix, factors.vectors.matrix)
