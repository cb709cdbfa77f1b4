"""The co-occurrence matrix: of a short text one window at a time; and of a corpus, with its SVD."""

from collections.abc import Iterator

import numpy as np
from scipy import sparse

from nlpviz.core.errors import InputError
from nlpviz.core.progress import Progress, Report, ignore
from nlpviz.textbook import cooccurrence as textbook
from nlpviz.textbook.cooccurrence import BREAK
from nlpviz.words.corpus import SLICE, Corpus, small_corpus
from nlpviz.words.settings import State, VectorSettings, vocabulary
from nlpviz.words.traces import Factors, VectorSets, WindowCounts
from nlpviz.words.vectors import Vectors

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
    report(Progress(0, "counting"))
    corpus = _common_words(corpus, commonest, window, dim)
    X = reweight(count(corpus, window, distance=distance), weighting, cap=cap)
    report(Progress(0.5, "factorising"))
    return factorise(corpus.words, X, dim)


def compare_weightings(
    corpus: Corpus, *, window: int = 4, commonest: int = 3_000, dim: int = 50, report: Report = ignore
) -> VectorSets:
    """The vectors of `svd_vectors` from raw counts, and with each of its switches in turn."""
    corpus = _common_words(corpus, commonest, window, dim)
    X, sets = count(corpus, window), dict[str, Vectors]()
    matrices = {
        "Raw counts": lambda: X,
        f"Capped at {CAP}": lambda: reweight(X, cap=True),
        "By distance": lambda: count(corpus, window, distance=True),
        "Pearson": lambda: reweight(X, "Pearson"),
        "PPMI": lambda: reweight(X, "PPMI"),
    }
    for name, matrix in matrices.items():
        report(Progress(len(sets) / len(matrices), name))
        sets[name] = factorise(corpus.words, matrix(), dim).vectors
    return VectorSets(sets)


def _common_words(corpus: Corpus, most: int, window: int, dim: int) -> Corpus:
    """A large corpus also loses the words that occur under five times."""
    settings = VectorSettings(dim=dim, window=window, min_count=5 if corpus.size > 20_000 else 1)
    return vocabulary(corpus.commonest(most=most), settings)


def factorise(words: tuple[str, ...], X: sparse.csr_array, dim: int, seed: int = 0) -> Factors:
    if X.nnz == 0:
        raise InputError("No two words stand together more often than by chance: give more text.")
    matrix, spectrum = textbook.svd(X, dim, np.random.default_rng(seed))
    energy = float(np.square(X.data, dtype=np.float64).sum())  # ‖X‖² = Σσ², over all the singular values
    return Factors(Vectors(words, np.ascontiguousarray(matrix)), spectrum, energy, X.nnz / len(words) ** 2)


def train(corpus: Corpus, settings: VectorSettings) -> Iterator[State]:
    """PPMI of distance-weighted counts. The loss is the share of ‖X‖² that the vectors leave out."""
    X = reweight(count(corpus, settings.window, distance=True), "PPMI")
    factors = factorise(corpus.words, X, settings.dim, settings.seed)
    yield State(1.0, 1 - factors.kept[-1], factors.vectors.matrix, factors.vectors.matrix)
