"""GloVe (Pennington, Socher and Manning, 2014): fit dot products to log counts.

    J = ½ Σ f(X_ij) (v_i·u_j + b_i + b̃_j - log X_ij)²

Only the pairs that occur take part, since f(0) = 0.
"""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor

import numpy as np
from numba import njit
from numpy.typing import NDArray

from nlpviz.words.cooccurrence import count
from nlpviz.words.corpus import Corpus
from nlpviz.words.settings import REPORTS, Settings, State
from nlpviz.words.traces import GloveFit, Run

PIECE = 1_000_000  # the most pairs between reports

Floats = NDArray[np.float32]


def weight(x: Floats, x_max: float = 100) -> Floats:
    """f(x): rare pairs are noisy and count for little, and common ones count for no more than 1."""
    return np.minimum(x / np.float32(x_max), 1) ** np.float32(0.75)


@njit(fastmath=True, nogil=True, cache=True, error_model="numpy")
def descend(
    W: Floats,  # (centre or context, word, d)
    b: Floats,  # (centre or context, word)
    W_squares: Floats,  # AdaGrad's sums of squared steps, which slow the words that have moved most
    b_squares: Floats,
    pairs: NDArray[np.int32],  # (pair, 2)
    targets: Floats,  # log X_ij
    f: Floats,
    alpha: np.float32,
) -> float:
    """One AdaGrad step for each pair, in place. Returns the sum of their losses."""
    total = 0.0
    for n in range(len(pairs)):
        i, j = pairs[n, 0], pairs[n, 1]
        v, u, v_squares, u_squares = W[0, i], W[1, j], W_squares[0, i], W_squares[1, j]
        error = b[0, i] + b[1, j] - targets[n]
        for d in range(len(v)):
            error += v[d] * u[d]
        total += f[n] * error * error / 2
        g = alpha * f[n] * error
        for d in range(len(v)):
            step_v, step_u = g * u[d], g * v[d]
            v[d] -= step_v / np.sqrt(v_squares[d])
            u[d] -= step_u / np.sqrt(u_squares[d])
            v_squares[d] += step_v * step_v
            u_squares[d] += step_u * step_u
        for side, word in ((0, i), (1, j)):
            b[side, word] -= g / np.sqrt(b_squares[side, word])
            b_squares[side, word] += g * g
    return total


def glove(corpus: Corpus, settings: Settings) -> Iterator[State]:
    random = np.random.default_rng(settings.seed)
    X = count(corpus, settings.window, distance=True).tocoo()
    order = random.permutation(X.nnz)
    pairs, x = np.stack(X.coords, 1).astype(np.int32)[order], X.data[order]
    targets, f = np.log(x), weight(x, settings.x_max)
    W = (random.random((2, len(corpus.words), settings.dim), np.float32) - 0.5) / settings.dim
    b = np.zeros(W.shape[:2], np.float32)
    W_squares, b_squares, alpha = np.ones_like(W), np.ones_like(b), np.float32(settings.alpha)

    def learn(start: int, end: int) -> float:
        at = slice(start, end)
        return float(descend(W, b, W_squares, b_squares, pairs[at], targets[at], f[at], alpha))

    pieces = min(max(-(-REPORTS // settings.epochs), len(x) // PIECE), len(x))
    edges = np.linspace(0, len(x), pieces + 1).astype(int)
    with ThreadPoolExecutor(settings.threads) as pool:
        for step in range(settings.epochs * pieces):
            start, end = edges[step % pieces : step % pieces + 2]
            shares = np.linspace(start, end, settings.threads + 1).astype(int)
            loss = sum(pool.map(learn, shares[:-1], shares[1:])) / (end - start)
            yield State((step + 1) / (settings.epochs * pieces), loss, W[1], W[0], b)


def fit(run: Run, shown: int = 1_200) -> GloveFit:
    """What a GloVe run predicts for some pairs, taken evenly from rare to common."""
    X = count(run.corpus, run.settings.window, distance=True).tocoo()
    _, _, U, V, b = run.state
    assert b is not None
    band = (4 * np.log(X.data / X.data.min())).astype(int)
    chance = 1 / np.bincount(band)[band]
    at = np.random.default_rng(0).choice(X.nnz, min(shown, X.nnz), replace=False, p=chance / chance.sum())
    i, j = X.coords[0][at], X.coords[1][at]
    words = np.array(run.corpus.words, object)
    x = X.data[at]
    return GloveFit(
        words[i], words[j], x, weight(x, run.settings.x_max), (V[i] * U[j]).sum(1), b[0, i] + b[1, j]
    )
