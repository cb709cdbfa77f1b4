"""One step of skip-gram, written out, with the full softmax and with negative sampling.

Both have the same shape. Score the centre vector against some context vectors, turn the scores
into predictions ŷ, and move by the errors t - ŷ, where t is 1 for the observed word and else 0:

    -∂J/∂v_c = Σ_w (t_w - ŷ_w) u_w = u_o - Σ_w ŷ_w u_w      observed minus expected
    -∂J/∂u_w = (t_w - ŷ_w) v_c
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from nlpviz.core.errors import InputError
from nlpviz.words.corpus import BREAK, Corpus, encode, noise_distribution
from nlpviz.words.traces import Array, Microscope, Update

MOST_WORDS, MOST_TOKENS = 16, 60  # what a picture of whole matrices can hold


class Pair(NamedTuple):
    centre: int  # positions in the text
    context: int


def softmax_update(U: Array, V: Array, c: int, o: int) -> Update:
    """J = -log (exp(u_o·v_c) / Σ_w exp(u_w·v_c)), which needs every row of U."""
    scores = U @ V[c]
    log_y = scores - np.logaddexp.reduce(scores)
    rows = np.arange(len(U))
    return _update(U, V[c], rows, rows == o, np.exp(log_y), -log_y[o])


def sampled_update(U: Array, V: Array, c: int, o: int, noise: Sequence[int]) -> Update:
    """J = -log σ(u_o·v_c) - Σ_k log σ(-u_k·v_c), which needs k + 1 rows."""
    rows = np.array([o, *noise])
    scores, t = U[rows] @ V[c], np.arange(len(rows)) == 0
    J = np.logaddexp(0, np.where(t, -scores, scores)).sum()
    return _update(U, V[c], rows, t, np.exp(-np.logaddexp(0, -scores)), J)


def _update(U: Array, v: Array, rows: Array, t: Array, y: Array, J: float) -> Update:
    u = U[rows]
    observed, expected = t @ u, y @ u
    return Update(rows, u @ v, y, t.astype(float), float(J), observed, expected, np.outer(t - y, v))


def applied(U: Array, V: Array, c: int, update: Update, alpha: float) -> tuple[Array, Array]:
    """New matrices, one step down the gradient."""
    U, V = U.copy(), V.copy()
    V[c] += alpha * (update.observed - update.expected)
    np.add.at(U, update.rows, alpha * update.context_steps)
    return U, V


def pairs(corpus: Corpus, window: int) -> list[Pair]:
    """Each word with each neighbour on its line, in reading order."""
    line = np.cumsum(corpus.ids == BREAK)
    places = np.flatnonzero(corpus.ids != BREAK).tolist()
    return [Pair(i, j) for i in places for j in places if 0 < abs(i - j) <= window and line[i] == line[j]]


def small_corpus(text: str) -> Corpus:
    corpus = encode([text])
    if corpus.size > MOST_TOKENS or len(corpus.words) > MOST_WORDS:
        raise InputError(
            f"The text has {corpus.size:,} words, {len(corpus.words):,} of them different; "
            f"this view draws up to {MOST_TOKENS}, {MOST_WORDS} of them different."
        )
    if len(corpus.words) < 3 or not pairs(corpus, 1):
        raise InputError("This view needs at least 3 different words, and two of them on one line.")
    return corpus


def microscope(
    text: str,
    pair: int = 0,
    *,
    window: int = 2,
    dim: int = 4,
    negatives: int = 2,
    epochs: int = 0,
    alpha: float = 0.3,
    seed: int = 0,
) -> Microscope:
    """Train on a short text with the full softmax for `epochs` passes, then take one pair both ways."""
    corpus, random = small_corpus(text), np.random.default_rng(seed)
    ids, every = corpus.ids, pairs(corpus, window)
    U, V = random.normal(0, 0.5, (2, len(corpus.words), dim))
    chosen = every[pair % len(every)]
    c, o = int(ids[chosen.centre]), int(ids[chosen.context])
    for _ in range(epochs):
        for i, j in random.permutation(every):
            U, V = applied(U, V, ids[i], softmax_update(U, V, ids[i], ids[j]), 0.05)

    P = noise_distribution(corpus.counts)
    P[o] = 0
    draws = np.random.default_rng((seed, pair))
    noise = draws.choice(len(P), min(negatives, len(P) - 1), replace=False, p=P / P.sum()).tolist()
    full, sampled = softmax_update(U, V, c, o), sampled_update(U, V, c, o, noise)
    after_full, after_sampled = applied(U, V, c, full, alpha), applied(U, V, c, sampled, alpha)
    after = softmax_update(*after_full, c, o), sampled_update(*after_sampled, c, o, noise)
    return Microscope(
        corpus.words, ids, *chosen, window, alpha, U, V, (full, sampled), (after_full, after_sampled), after
    )
