"""Dynamic time warping: how well a recorded word fits anywhere in a longer sound."""

import numpy as np

from nlpviz.speech.traces import Floats, Integers


def warp(similarity: Floats) -> tuple[Floats, Integers]:
    """For each frame, the mean similarity of the best fit that ends there, and where that began.

    `similarity` is (frame of the word, frame of the sound). The word may be said at between half
    and twice its speed: D[i, t] = s[i, t] + max(D[i-1, t-1], D[i-1, t-2], D[i-2, t-1] + s[i-1, t]).
    """
    s = np.pad(similarity, ((0, 0), (2, 0)), constant_values=-np.inf)
    frames = np.arange(s.shape[1])
    D, began = s[0], frames
    D_before, began_before = np.zeros_like(D), frames + 1
    for i in range(1, len(s)):
        ways = np.stack([np.roll(D, 1), np.roll(D, 2), np.roll(D_before, 1) + s[i - 1]])
        origins = np.stack([np.roll(began, 1), np.roll(began, 2), np.roll(began_before, 1)])
        best = ways.argmax(axis=0)
        D_before, began_before = D, began
        D, began = s[i] + ways[best, frames], origins[best, frames]
    return D[2:] / len(s), began[2:] - 2
