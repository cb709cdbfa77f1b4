"""Skip-gram: learn a word's vector by predicting the words around it (Mikolov et al., 2013).

Each word w has a centre vector v_w, a row of V, and a context vector u_w, a row of U. One step takes a
centre word c and a word o that was observed near it. It scores v_c against some rows of U, turns the scores
into predictions ŷ, and moves the vectors by the errors t - ŷ. The target t is 1 for o, and 0 for other words.
"""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from nlpviz.textbook.cooccurrence import window


class Update(NamedTuple):
    rows: NDArray  # the words whose context vectors take part; the next three have one entry for each
    scores: NDArray  # u_w·v_c
    predictions: NDArray  # ŷ_w
    targets: NDArray  # t_w
    loss: float  # J
    observed: NDArray  # (d,): u_o
    expected: NDArray  # (d,): Σ_w ŷ_w u_w
    context_steps: NDArray  # (row, d): -∂J/∂u_w


def softmax(scores: NDArray) -> NDArray:
    """ŷ_w = exp(s_w) / Σ exp(s). Taking the largest score from all changes nothing, and prevents overflow."""
    e = np.exp(scores - scores.max())
    return e / e.sum()


def softmax_update(U: NDArray, v: NDArray, o: int) -> Update:
    """J = -log ŷ_o, where ŷ = softmax(U v_c). This needs every row of U."""
    rows = np.arange(len(U))
    y = softmax(U @ v)
    return gradients(U, v, rows, rows == o, y, J=-np.log(y[o]))


def sampled_update(U: NDArray, v: NDArray, o: int, noise: Iterable[int]) -> Update:
    """Negative sampling: J = -log σ(u_o·v_c) - Σ_k log σ(-u_k·v_c). This needs only o and k noise words."""
    rows = np.array([o, *(k for k in noise if k != o)])  # o itself is never noise
    scores, t = U[rows] @ v, rows == o
    y = 1 / (1 + np.exp(-scores))  # σ: the probability that the word was observed, and not drawn as noise
    J = np.logaddexp(0, np.where(t, -scores, scores)).sum()  # -log σ(s) = log(1 + exp(-s))
    return gradients(U, v, rows, t, y, J)


def gradients(U: NDArray, v: NDArray, rows: NDArray, t: NDArray, y: NDArray, J: float) -> Update:
    """Both losses have the same gradients:

    -∂J/∂v_c = Σ_w (t_w - ŷ_w) u_w = u_o - Σ_w ŷ_w u_w      observed minus expected
    -∂J/∂u_w = (t_w - ŷ_w) v_c
    """
    u = U[rows]  # (row, d)
    observed, expected = t @ u, y @ u
    return Update(rows, u @ v, y, t.astype(float), float(J), observed, expected, np.outer(t - y, v))


def descend(U: NDArray, V: NDArray, c: int | NDArray, update: Update, alpha: float) -> None:
    """θ ← θ - α ∂J/∂θ, in place. With `add.at`, a row that is listed twice moves twice."""
    np.add.at(V, c, alpha * (update.observed - update.expected))
    np.add.at(U, update.rows, alpha * update.context_steps)


def noise_distribution(counts: NDArray) -> NDArray:
    """P(w) ∝ count^¾, which draws rare words more often than the text does."""
    weights = counts**0.75
    return weights / weights.sum()


def keep_chance(counts: NDArray, threshold: float) -> NDArray:
    """Subsampling keeps a word of frequency f with the chance √(threshold / f) + threshold / f."""
    ratio = threshold * counts.sum() / counts
    return np.minimum(np.sqrt(ratio) + ratio, 1)


def train(U: NDArray, V: NDArray, text: NDArray, m: NDArray, noise: NDArray, alpha: float) -> float:
    """One pass over a text. Each position has its own window size m and its own noise words. Returns Σ J.

    Two neighbours are each other's context, so each word of a window can be the centre, and the middle word
    the observed one. The whole window then shares its noise words, and is one batch (Ji et al., 2016).
    """
    J = 0.0
    for at, o in enumerate(text):
        centres = text[window(text, at, m[at])]
        updates = [sampled_update(U, V[c], o, noise[at]) for c in centres]
        for c, update in zip(centres, updates, strict=True):
            descend(U, V, c, update, alpha)
            J += update.loss
    return J
