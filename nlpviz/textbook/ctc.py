"""Connectionist temporal classification (Graves, Fernández, Gomez and Schmidhuber, 2006).

In each frame t a network gives a probability y_t(k) to every letter k and to a blank. A path π picks
one symbol a frame. Nobody says which path is right, so CTC adds up all that spell the target:

    p(target) = Σ_{π → target} Π_t y_t(π_t)

Such products soon become too small for a float, so the code holds logarithms: × is +, and + is
`logaddexp`. `log_y` is (frame, symbol), and symbol 0 is the blank.
"""

import itertools
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

BLANK = "_"


def collapse(path: Iterable[str]) -> str:
    """Merge repeats, then drop blanks: hh_e_ll_lo → hello. Only a blank keeps a double letter apart."""
    return "".join(symbol for symbol, _ in itertools.groupby(path) if symbol != BLANK)


def with_blanks(letters: NDArray) -> NDArray:
    """The states s that a path goes through, in order: see → _s_e_e_."""
    states = np.zeros(2 * len(letters) + 1, int)
    states[1::2] = letters
    return states


def sources(states: NDArray, s: int) -> list[int]:
    """Where a path can be one frame before state s. It may jump a blank between two different letters."""
    may_jump = s >= 2 and states[s] != states[s - 2]
    return [s - 2, s - 1, s] if may_jump else [s - 1, s] if s else [s]


def forward(log_y: NDArray, states: NDArray, add: np.ufunc = np.logaddexp) -> NDArray:
    """ln α as (frame, state), where α(t, s) is the total of all paths that are in state s at frame t.

    α(t, s) = (α(t-1, s) + α(t-1, s-1) + α(t-1, s-2)) y_t(s), with the third term only for a jump.
    """
    T, S = len(log_y), len(states)
    jump = np.array([0 if s - 2 in sources(states, s) else -np.inf for s in range(S)])  # ln 1 or ln 0
    padded = np.full((T, 2 + S), -np.inf)  # two empty states stand before the first
    alpha, one_back, two_back = padded[:, 2:], padded[:, 1:-1], padded[:, :-2]  # views: s, s-1, s-2
    y = log_y[:, states]
    alpha[0, :2] = y[0, :2]  # a path starts on the first blank or the first letter
    for t in range(1, T):
        alpha[t] = add(add(alpha[t - 1], one_back[t - 1]), two_back[t - 1] + jump) + y[t]
    return alpha


def loss(log_alpha: NDArray) -> float:
    """-ln p(target). A path ends on the last letter or the last blank, so p = α(T, S-1) + α(T, S)."""
    return -float(np.logaddexp.reduce(log_alpha[-1, -2:]))


def backward(log_y: NDArray, states: NDArray) -> NDArray:
    """ln β, where β(t, s) is the total of all ways from state s at frame t to the end.

    It is the forward sum with the frames and the states both read backwards.
    """
    return np.flip(forward(log_y[::-1], states[::-1]))


def occupancy(log_y: NDArray, states: NDArray) -> NDArray:
    """γ(t, s) = α(t, s) β(t, s) / (y_t(s) p): the share of p that passes through each cell.

    α and β both count y_t(s), so it is divided out once. Training moves y_t towards these shares.
    """
    alpha, beta = forward(log_y, states), backward(log_y, states)
    log_divisor = np.where(np.isfinite(alpha), log_y[:, states], 0)  # no path, no share: never 0 / 0
    return np.exp(alpha + beta - log_divisor + loss(alpha))


def best_path(log_y: NDArray, states: NDArray) -> NDArray:
    """The likeliest path's state in each frame (Viterbi): max in place of +, then back from the end."""
    best = forward(log_y, states, add=np.maximum)
    path, choices = np.empty(len(best), int), [len(states) - 1, max(len(states) - 2, 0)]
    for t in reversed(range(len(best))):
        path[t] = s = max(choices, key=lambda state: best[t, state])
        choices = sources(states, s)
    return path
