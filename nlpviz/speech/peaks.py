"""From a score in every frame to separate detections."""

import numpy as np

from nlpviz.speech.traces import Floats, Integers


def peaks(scores: Floats, starts: Integers, *, floor: float) -> list[int]:
    """The frames at which matches end: the best first, then the best that overlaps none so far.

    The match that ends at frame t began at `starts[t]`. Which matches win does not depend on
    any threshold above the floor, so one can be chosen afterwards.
    """
    taken, ends = np.zeros(len(scores), bool), []
    above = np.flatnonzero(scores >= floor)
    for t in above[np.argsort(-scores[above], kind="stable")].tolist():
        covered = taken[max(starts[t], 0) : t + 1]
        if not covered.any():
            covered[:] = True
            ends.append(t)
    return sorted(ends)
