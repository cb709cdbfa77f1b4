"""Three ways to turn counts into probabilities, all of one form:

    P(w | h) = own(h, w) + λ(h) P(w | h without its first word)

with the uniform distribution 1 / V under the shortest history.
"""

from typing import NamedTuple

import numpy as np

from nlpviz.language.traces import Counts, Floats

SMOOTHINGS = ("kneser-ney", "add-k", "mle")


class Terms(NamedTuple):
    own: Floats
    weight: Floats  # λ


def maximum_likelihood(count: Counts, total: Counts) -> Terms:
    """c(h w) / c(h). A history never seen has no estimate, so a shorter one answers for it."""
    return Terms(count / np.maximum(total, 1), 1.0 * (total == 0))


def add_k(count: Counts, total: Counts, k: float, size: int) -> Terms:
    """(c(h w) + k) / (c(h) + k V). Only the uniform distribution lies under it."""
    return Terms(count / (total + k * size), k * size / (total + k * size))


def kneser_ney(count: Counts, total: Counts, followers: Counts, D: float) -> Terms:
    """max(c(h w) - D, 0) / c(h), and all that D took goes to the shorter history."""
    c_h = np.maximum(total, 1)
    return Terms(np.maximum(count - D, 0) / c_h, np.where(total > 0, D * followers / c_h, 1.0))


def estimate_discount(counts: Counts) -> float:
    """D = n1 / (n1 + 2 n2) (Ney, Essen and Kneser, 1994), or 0.75 where there is too little text."""
    n1, n2 = np.count_nonzero(counts == 1), np.count_nonzero(counts == 2)
    return float(n1 / (n1 + 2 * n2)) if n1 and n2 else 0.75
