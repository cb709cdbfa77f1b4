"""The tuned twin of `textbook/fourier.py`, for whole clips: the same sums by the fast Fourier transform."""

import numpy as np
import scipy.fft
from numpy.typing import NDArray

from nlpviz.speech.traces import Floats, Integers


def frames(x: Floats, centres: Integers, length: int) -> Floats:
    """(frame, sample). Frames that lie inside the clip are copied whole, with no index for each sample."""
    first = centres - length // 2
    inside = (first >= 0) & (first + length <= len(x))
    cut = np.zeros((len(centres), length), np.float32)
    if inside.any():
        cut[inside] = np.lib.stride_tricks.sliding_window_view(x, length)[first[inside]]
    for i in np.flatnonzero(~inside):
        silence, part = max(-first[i], 0), x[max(first[i], 0) : max(first[i] + length, 0)]
        cut[i, silence : silence + len(part)] = part
    return cut


def fast_stft(x: Floats, centres: Integers, w: Floats) -> NDArray:
    return np.asarray(scipy.fft.rfft(frames(x, centres, len(w)) * w))


def inverse_stft(X: NDArray, w: Floats, hop: int, length: int) -> Floats:
    """Overlap and add: x = Σ_t w · frame_t / Σ_t w². The hop must divide the window's length."""
    pieces = (scipy.fft.irfft(X, len(w)) * w).reshape(len(X), -1, hop)
    overlaps = pieces.shape[1]
    total, weight = np.zeros((2, len(X) + overlaps, hop), np.float32)
    for j, w_j in enumerate(w.reshape(overlaps, hop)):
        total[j : j + len(X)] += pieces[:, j]
        weight[j : j + len(X)] += w_j**2
    x: Floats = (total / np.maximum(weight, 1e-8)).ravel()
    return x[len(w) // 2 :][:length]
