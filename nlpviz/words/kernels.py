"""`train` of textbook/skip_gram.py and textbook/cbow.py, tuned for a corpus and compiled by numba.

It takes the same steps, with σ read from a table. tests/textbook/test_word2vec.py holds them equal.
"""

import numpy as np
from numba import njit
from numpy.typing import NDArray

from nlpviz.words.rows import dot, get, prefetch, put, zeros

Floats = NDArray[np.float32]
Ids = NDArray[np.int32]

REACH, STEPS = np.float32(8), np.float32(128)  # the tables cover scores of ±8 in steps of 1/128
SIGMOID = (1 / (1 + np.exp(REACH - (np.arange(2 * REACH * STEPS + 1) + 0.5) / STEPS))).astype("f4")
COST = -np.log(SIGMOID)


@njit(fastmath=True, inline="always")
def _error(score: np.float32, observed: bool) -> tuple[np.float32, np.float32]:
    """t - σ(score), and the loss."""
    sign = np.float32(1 if observed else -1)
    cell = np.uint32((min(max(sign * score, -REACH), REACH) + REACH) * STEPS)
    return sign * (np.float32(1) - SIGMOID[cell]), COST[cell]


@njit(fastmath=True, nogil=True, cache=True, error_model="numpy")
def descend(
    U: Floats,  # context vectors (word, d)
    V: Floats,  # centre vectors (word, d)
    v: Floats,  # room for one window's input vectors
    d: tuple[int, ...],  # the width of a row: see rows.py
    text: Ids,  # word ids, with -1 between lines
    reaches: Ids,  # how far each position's window extends on either side
    noise: Ids,  # (position, k) words drawn from the noise distribution
    alpha: np.float32,
    cbow: bool,
) -> tuple[float, int]:
    """One step of gradient descent at each position, in place. Returns ΣJ and its term count."""
    K = noise.shape[1] + 1
    window = np.empty(len(v), np.int32)
    targets = np.empty(K, np.int32)
    g = np.empty((len(window), K), np.float32)
    total, terms = 0.0, 0

    for t in range(len(text)):
        ahead = min(t + 1, len(text) - 1)
        if text[t] < 0:
            continue
        n = 0
        for side in (-1, 1):
            for j in range(1, reaches[t] + 1):
                at = t + side * j
                if at < 0 or at >= len(text) or text[at] < 0:
                    break
                window[n] = text[at]
                n += 1
        if n == 0:
            continue
        targets[0], m = text[t], 1  # the observed word, then the noise words that differ from it
        for k in range(K - 1):
            targets[m] = noise[t, k]
            m += noise[t, k] != text[t]

        if cbow:  # one input: the mean of the window
            mean = zeros(d)
            for i in range(n):
                mean += get(V, window[i], d)
            put(v, 0, np.float32(1 / n) * mean)
        else:  # one input for each word
            for i in range(n):
                put(v, i, get(V, window[i], d))
        inputs = 1 if cbow else n

        loss = np.float32(0)
        prefetch(V, max(text[min(t + 3, len(text) - 1)], 0), d)
        for k in range(m):
            prefetch(U, noise[ahead, k - 1] if k else max(text[ahead], 0), d)
            u = get(U, targets[k], d)
            for i in range(inputs):
                g[i, k] = dot(u, get(v, i, d))
        for i in range(inputs):
            for k in range(m):
                error, cost = _error(g[i, k], k == 0)
                g[i, k] = alpha * error
                loss += cost

        step = zeros(d)
        for i in range(n):  # v += Σ g u; in CBOW every word of the window takes the same step
            if i < inputs:
                step = zeros(d)
                for k in range(m):
                    step += g[i, k] * get(U, targets[k], d)
            put(V, window[i], get(V, window[i], d) + step)
        for k in range(m):  # u += Σ g v
            u = get(U, targets[k], d)
            for i in range(inputs):
                u += g[i, k] * get(v, i, d)
            put(U, targets[k], u)
        total += float(loss)
        terms += inputs
    return total, terms
