"""The co-occurrence matrix: of a short text one window at a time; and of a corpus, with its SVD."""

from collections.abc import Iterator

import numpy as np
from scipy import sparse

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
        report(Progress(number / len(slices), "counting"))
        line = np.cumsum(ids == BREAK)
        left, right, weights = [], [], []
        for d in range(1, window + 1):
            at = np.flatnonzero(((line[:-d] == line[d:]) & (ids[:-d] != BREAK))[:SLICE])
            left.append(ids[at])
            right.append(ids[at + d])
            weights.append(np.full(len(at), 1 / d if distance else 1.0))
        X += sparse.csr_array((np.concatenate(weights), (np.concatenate(left), np.concatenate(right))), shape)
        if corpus.is_limited and X.nnz > UPLOAD_PAIRS:
            raise InputError(
                f"The text has more than the limit of {UPLOAD_PAIRS:,} different pairs of words: "
                "keep fewer words, or narrow the window. Skip-gram and CBOW have no such limit."
            )
    X = X.astype(np.float32)
    return X + X.T  # only the pairs to the right were counted


def reweight(X: sparse.csr_array, weighting: str = "Counts", *, cap: bool = False) -> sparse.csr_array:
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
    X = reweight(count(corpus, window, distance=distance, report=part(report, 0, 0.5)), weighting, cap=cap)
    report(Progress(0.5, "factorising"))
    return factorise(corpus.words, X, dim)


def compare_weightings(
    corpus: Corpus, *, window: int = 4, commonest: int = 3_000, dim: int = 50, report: Report = ignore
) -> VectorSets:
    """The vectors of `svd_vectors` from raw counts, and with each of its switches in turn."""
    corpus = _common_words(corpus, commonest, window, dim)
    X, sets = count(corpus, window, report=part(report, 0, 0)), dict[str, Vectors]()
    matrices = {
        "Raw counts": lambda: X,
        f"Capped at {CAP}": lambda: reweight(X, cap=True),
        "By distance": lambda: count(corpus, window, distance=True, report=part(report, 0.4, 0.5)),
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
    matrix[np.diff(X.indptr) == 0] = 0  # an empty row gets rounding errors, which a cosine would magnify
    energy = float(np.square(X.data, dtype=np.float64).sum())  # ‖X‖² = Σσ², over all the singular values
    return Factors(Vectors(words, np.ascontiguousarray(matrix)), spectrum, energy, X.nnz / len(words) ** 2)


def train(corpus: Corpus, settings: VectorSettings) -> Iterator[State]:
    """PPMI of distance-weighted counts. The loss is the share of ‖X‖² that the vectors leave out."""
    X = reweight(count(corpus, settings.window, distance=True), "PPMI")
    factors = factorise(corpus.words, X, settings.dim, settings.seed)
    yield State(1.0, 1 - factors.kept[-1], factors.vectors.matrix, factors.vectors.matrix)
