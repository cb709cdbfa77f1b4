"""The short-time Fourier transform: X[k, t] = Σ_n w[n] x[tH + n - N/2] e^(-2πikn/N)."""

import math
from typing import Any

import numpy as np
import scipy.fft
from numpy.typing import NDArray

from nlpviz.core.errors import InputError
from nlpviz.speech.traces import Audio, Floats, FrameWorking, Integers, Spectrogram

Complexes = NDArray[np.complexfloating[Any]]

# Each window is a sum of cosines: w[n] = a_0 - a_1 cos(2πn/N) + a_2 cos(4πn/N).
WINDOWS = {
    "hann": (0.5, 0.5, 0.0),
    "hamming": (0.54, 0.46, 0.0),
    "blackman": (0.42, 0.5, 0.08),
    "rectangular": (1.0, 0.0, 0.0),
}
SILENCE = -120.0  # dB


def window_shape(name: str, length: int) -> Floats:
    if name not in WINDOWS:
        raise InputError(f"The window must be one of {', '.join(WINDOWS)}.")
    a_0, a_1, a_2 = WINDOWS[name]
    angle = 2 * np.pi * np.arange(length) / length
    return (a_0 - a_1 * np.cos(angle) + a_2 * np.cos(2 * angle)).astype(np.float32)


def in_samples(milliseconds: float, rate: int) -> int:
    if not 0 < milliseconds <= 1000:
        raise InputError("The window and the hop must each be above 0 and at most 1000 ms.")
    return max(2, round(milliseconds * rate / 1000))


def frames(x: Floats, centres: Integers, length: int) -> Floats:
    """(frame, sample): the samples round each centre, with silence beyond the clip's ends."""
    first = centres - length // 2
    inside = (first >= 0) & (first + length <= len(x))
    cut = np.zeros((len(centres), length), np.float32)
    if inside.any():
        cut[inside] = np.lib.stride_tricks.sliding_window_view(x, length)[first[inside]]
    for i in np.flatnonzero(~inside):
        part = x[max(first[i], 0) : max(first[i] + length, 0)]
        cut[i, max(-first[i], 0) :][: len(part)] = part
    return cut


def transform(x: Floats, centres: Integers, w: Floats) -> Complexes:
    """(frame, frequency): cut, window, transform."""
    return np.asarray(scipy.fft.rfft(frames(x, centres, len(w)) * w))


def in_decibels(X: Complexes, w: Floats) -> Floats:
    amplitude = np.abs(X) * (2 / w.sum())  # so that a full-scale sine reads 1 in any window
    return 20 * np.log10(np.maximum(amplitude, 10 ** (SILENCE / 20)))


def spectrogram(
    audio: Audio,
    *,
    window_ms: float = 25.0,
    hop_ms: float = 10.0,
    window: str = "hann",
    start: float = 0.0,
    end: float | None = None,
    max_columns: int | None = None,
) -> Spectrogram:
    """The spectrogram from `start` to `end` seconds, at the clip's own sample rate.

    With `max_columns`, a long stretch keeps every n-th frame and costs no more than a short one.
    """
    w = window_shape(window, in_samples(window_ms, audio.rate))
    hop = in_samples(hop_ms, audio.rate)
    end = audio.duration if end is None else min(end, audio.duration)
    if not 0 <= start <= end:
        raise InputError(f"The start must lie between 0 and {end:.2f} s.")
    first, last = round(start * audio.rate) // hop, round(end * audio.rate) // hop
    stride = math.ceil((last - first + 1) / max_columns) if max_columns else 1
    centres = np.arange(first, last + 1, stride) * hop
    hertz = np.fft.rfftfreq(len(w), 1 / audio.rate)
    decibels = np.empty((len(centres), len(hertz)), np.float32)
    block = max(1, 100_000 // len(w))  # frames that fit in the processor's cache
    for i in range(0, len(centres), block):
        decibels[i : i + block] = in_decibels(transform(audio.samples, centres[i : i + block], w), w)
    return Spectrogram(decibels.T, hertz, centres / audio.rate, stride)


def one_frame(audio: Audio, second: float, *, window_ms: float = 25.0, window: str = "hann") -> FrameWorking:
    w = window_shape(window, in_samples(window_ms, audio.rate))
    centre = np.array([round(second * audio.rate)])
    x = frames(audio.samples, centre, len(w))[0]
    decibels = in_decibels(transform(audio.samples, centre, w), w)[0]
    return FrameWorking(second, audio.rate, x, w, np.fft.rfftfreq(len(w), 1 / audio.rate), decibels)


def inverse(X: Complexes, w: Floats, hop: int, length: int) -> Floats:
    """Overlap and add: x = Σ_t w · frame_t / Σ_t w². The hop must divide the window's length."""
    pieces = (scipy.fft.irfft(X, len(w)) * w).reshape(len(X), -1, hop)
    overlaps = pieces.shape[1]
    total, weight = np.zeros((2, len(X) + overlaps, hop), np.float32)
    for j, w_j in enumerate(w.reshape(overlaps, hop)):
        total[j : j + len(X)] += pieces[:, j]
        weight[j : j + len(X)] += w_j**2
    x: Floats = (total / np.maximum(weight, 1e-8)).ravel()
    return x[len(w) // 2 :][:length]


def invertible_frames(audio: Audio) -> tuple[Floats, int, Integers]:
    """A 32 ms window, a hop of a quarter of it, and the centres of the frames."""
    hop = in_samples(8, audio.rate)
    return window_shape("hann", 4 * hop), hop, np.arange(0, len(audio.samples) + hop, hop)


def keep_region(audio: Audio, seconds: tuple[float, float], hertz: tuple[float, float]) -> Audio:
    """Only this box of the spectrogram, turned back into sound."""
    part = audio.between(*seconds)
    w, hop, centres = invertible_frames(part)
    f = np.fft.rfftfreq(len(w), 1 / audio.rate)
    X = transform(part.samples, centres, w) * ((f >= hertz[0]) & (f <= hertz[1]))
    return Audio(inverse(X, w, hop, len(part.samples)), audio.rate)
