"""The few likeliest of many tokens, without sorting them all."""

import numpy as np
from numpy.typing import NDArray

from nlpviz.decoding.traces import LogProbabilities

RUNNERS_UP = 2  # how many dropped branches a step records, for the picture of the tree


def likeliest(log_p: LogProbabilities, k: int) -> NDArray[np.intp]:
    """Positions of the k largest values of a vector, best first, leaving out the impossible."""
    k = min(k, log_p.size)
    floor = np.partition(log_p, -k)[-k]
    top = np.flatnonzero(log_p >= floor if floor > -np.inf else log_p > floor)
    return top[np.argsort(-log_p[top], kind="stable")[:k]]  # ties go to the first, as in argmax
