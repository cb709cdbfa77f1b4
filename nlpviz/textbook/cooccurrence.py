"""Word vectors by counting: words that keep the same company have similar meanings.

Count how often each word stands near each other word. Compare each count with what chance would give.
Then keep the few strongest directions of that matrix, by the singular value decomposition (SVD).
This is the method of LSA (Deerwester et al., 1990) and COALS (Rohde, Gonnerman and Plaut, 2005).

A text is an array of word numbers, from 0 to V - 1.
"""

from collections.abc import Iterator
from itertools import takewhile
from typing import Any

import numpy as np
from numpy.typing import NDArray

BREAK = -1  # stands in the text at the end of each line


def window(text: NDArray, t: int, m: int) -> list[int]:
    """The positions within m places of position t, on the same line."""

    def is_word(s: int) -> bool:
        return 0 <= s < len(text) and text[s] != BREAK

    before = takewhile(is_word, range(t - 1, t - m - 1, -1))
    after = takewhile(is_word, range(t + 1, t + m + 1))
    return sorted([*before, *after]) if is_word(t) else []


def count(text: NDArray, V: int, m: int, *, distance: bool = False) -> Iterator[NDArray]:
    """X_ij = how often word j is in the window of word i. Yields X as it stands after each centre word."""
    X = np.zeros((V, V))
    for t in np.flatnonzero(text != BREAK).tolist():
        for s in window(text, t, m):
            X[text[t], text[s]] += 1 / abs(t - s) if distance else 1  # near words may count for more
        yield X


# Raw counts are ruled by words such as "the". The next two measures compare a count x = X_ij with a b / T,
# the count that chance would give: a is the sum of row i, b the sum of column j, and T the sum of all X.
# Both keep only what is above chance, so a count of 0 stays 0.


def ppmi(x: NDArray, a: NDArray, b: NDArray, T: float) -> NDArray:
    """Positive pointwise mutual information: max(0, log₂ (P(i, j) / P(i) P(j)))."""
    return np.maximum(np.log2(T * x / (a * b)), 0)


def pearson(x: NDArray, a: NDArray, b: NDArray, T: float) -> NDArray:
    """√max(0, r), where r is the correlation of "the centre is i" with "the neighbour is j"."""
    r = (T * x - a * b) / np.sqrt(np.maximum(a * (T - a) * b * (T - b), 1e-30))
    return np.sqrt(np.maximum(r, 0))


def svd(X: Any, d: int, random: np.random.Generator) -> tuple[NDArray, NDArray]:
    """X ≈ U Σ Vᵀ, with the d largest singular values σ. Returns the word vectors U √Σ, and σ.

    A whole SVD would be slow. Multiplying by X turns any direction towards the strongest ones, so a few
    random directions soon span those (Halko, Martinsson and Tropp, 2011). X may be a sparse matrix.
    """
    V = X.shape[0]
    Q = np.linalg.qr(X @ random.standard_normal((V, min(d + 30, V)), np.float32)).Q  # (V, d + 30)
    for _ in range(5):
        Q = np.linalg.qr(X @ (X @ Q)).Q  # QR keeps the directions at right angles to each other
    U, sigma, _ = np.linalg.svd(X @ Q, full_matrices=False)  # a small SVD, within those directions
    U, sigma = U[:, :d], sigma[:d]
    # A column's sign is arbitrary, so make its largest entry positive.
    U *= np.where(U.max(0) >= -U.min(0), 1, -1)
    return U * np.sqrt(sigma), sigma
