"""Word vectors by counting: X ≈ U Σ Vᵀ, and a word's vector is its row of U √Σ."""

from collections.abc import Iterator

import numpy as np
from scipy import linalg, sparse

from nlpviz.core.errors import InputError
from nlpviz.words.cooccurrence import Counting, count, reweight
from nlpviz.words.corpus import Corpus
from nlpviz.words.settings import Settings, State
from nlpviz.words.traces import Factors
from nlpviz.words.vectors import Vectors


def factorise(words: tuple[str, ...], X: sparse.csr_array, dim: int, seed: int = 0) -> Factors:
    """The largest singular values, by a randomised search for X's range (Halko, Martinsson and Tropp, 2011)."""
    if X.nnz == 0:
        raise InputError("No two words stand together more often than by chance: give more text.")
    Q = np.random.default_rng(seed).standard_normal((len(words), min(dim + 10, len(words))), np.float32)
    for _ in range(6):  # X is symmetric, so its powers stand for those of X Xᵀ
        Q = linalg.lu(X @ Q, permute_l=True)[0]
    Q = linalg.qr(X @ Q, mode="economic")[0]
    U, spectrum, _ = linalg.svd(X @ Q, full_matrices=False)
    U, spectrum = U[:, :dim], spectrum[:dim]
    U *= np.where(U.max(0) >= -U.min(0), 1, -1)  # a column's sign is arbitrary: fix it
    energy = float(np.square(X.data, dtype=np.float64).sum())  # ‖X‖² = Σσ², over all the singular values
    return Factors(
        Vectors(words, np.ascontiguousarray(U * np.sqrt(spectrum))), spectrum, energy, X.nnz / len(words) ** 2
    )


def svd(corpus: Corpus, settings: Settings) -> Iterator[State]:
    """PPMI of distance-weighted counts. The loss is the share of ‖X‖² that the vectors leave out."""
    counting = Counting(settings.window, distance=True, weighting="PPMI")
    X = reweight(count(corpus, counting.window, distance=True), counting)
    factors = factorise(corpus.words, X, settings.dim, settings.seed)
    yield State(1.0, 1 - factors.kept[-1], factors.vectors.matrix, factors.vectors.matrix)
