"""N-gram smoothing: from counts to P(w | h), the probability of a word w after a history h of n - 1 words.

Most n-grams of a new text were never counted, so their share of the counts is zero. Smoothing takes a little
from what was seen and gives it to what was not. All three rules below have one form:

    P(w | h) = own(h, w) + λ(h) P(w | h′)

where h′ is h without its first word. Under the shortest history lies 1 / V, for a vocabulary of V words.
Each array has one entry for each (h, w) that is asked about, so a whole text is scored at once.
"""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Counts = NDArray[np.integer]
Floats = NDArray[np.floating]


class Terms(NamedTuple):
    own: Floats  # what this history gives the word by itself
    weight: Floats  # λ: what it leaves to the shorter history


def interpolate(orders: Iterable[Terms], V: int) -> list[Floats]:
    """P(w | h) for each length of history, from the shortest up. The last is the model's answer."""
    p, found = np.array(1 / V), []
    for own, weight in orders:
        p = own + weight * p
        found.append(p)
    return found


def maximum_likelihood(c_hw: Counts, c_h: Counts) -> Terms:
    """No smoothing: P(w | h) = c(h w) / c(h).

    A history that was never seen has no estimate, so a shorter one answers for it.
    """
    return Terms(own=c_hw / np.maximum(c_h, 1), weight=np.where(c_h > 0, 0.0, 1.0))


def add_k(c_hw: Counts, c_h: Counts, k: float, V: int) -> Terms:
    """Count every word k times more than it was seen: P(w | h) = (c(h w) + k) / (c(h) + k V).

    That mixes the counts with 1 / V directly, so no shorter history takes part. Laplace's rule has k = 1.
    """
    total = c_h + k * V
    return Terms(own=c_hw / total, weight=k * V / total)


def kneser_ney(c_hw: Counts, c_h: Counts, followers: Counts, D: float) -> Terms:
    """Take D off every count, and leave all that was taken to the shorter history (Kneser and Ney, 1995).

        P(w | h) = max(c(h w) - D, 0) / c(h) + λ P(w | h′),    λ = D followers(h) / c(h)

    `followers` is the number of different words seen after h. Below the highest order, c is a continuation count.
    """
    total = np.maximum(c_h, 1)
    own = np.maximum(c_hw - D, 0) / total
    return Terms(own, weight=np.where(c_h > 0, D * followers / total, 1.0))


def continuation_counts(endings: Counts, ngrams: int) -> Counts:
    """For each n-gram, the number of different words that were seen before it.

    A shorter history matters only in a new context. "Francisco" is common, but follows only "San", so it is a
    poor guess there. `endings` has, for each different (n + 1)-gram, the number of the n-gram that it ends in.
    """
    return np.bincount(endings, minlength=ngrams)


def estimate_discount(counts: Counts) -> float:
    """D = n1 / (n1 + 2 n2), where n1 n-grams were seen once and n2 twice (Ney, Essen and Kneser, 1994)."""
    n1, n2 = np.count_nonzero(counts == 1), np.count_nonzero(counts == 2)
    return float(n1 / (n1 + 2 * n2)) if n1 and n2 else 0.75  # the usual value, where there is too little text
