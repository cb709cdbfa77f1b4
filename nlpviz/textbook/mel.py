"""Mel filters and mel-frequency cepstral coefficients, or MFCCs (Davis and Mermelstein, 1980).

The ear tells low frequencies apart better than high ones. So a spectrum's many bins are added up
into a few bands, which are narrow at low frequencies and wide at high ones.
"""

import numpy as np
from numpy.typing import NDArray

from nlpviz.textbook.fourier import SILENCE


def to_mel(f: NDArray) -> NDArray:
    """m = 2595 log10(1 + f / 700). Equal steps of m sound like equal steps of pitch."""
    return 2595 * np.log10(1 + f / 700)


def to_hertz(m: NDArray) -> NDArray:
    return 700 * (10 ** (m / 2595) - 1)


def mel_filters(f: NDArray, bands: int) -> tuple[NDArray, NDArray]:
    """Triangles M as (band, bin) over bins at f hertz, and the frequency of each one's peak.

    The peaks are at equal steps of mel. A triangle rises from the peak before and falls to the next.
    """
    corners = to_hertz(np.linspace(0, to_mel(f)[-1], bands + 2))
    low, peak, high = corners[:-2, None], corners[1:-1, None], corners[2:, None]  # each (band, 1)
    rising, falling = (f - low) / (peak - low), (high - f) / (high - peak)
    return np.minimum(rising, falling).clip(min=0).astype(np.float32), corners[1:-1]


def mel_spectrogram(decibels: NDArray, M: NDArray) -> NDArray:
    """S_t[b] = 10 log10 Σ_k M[b, k] P_t[k] for the power P, as (bin, frame) -> (band, frame)."""
    P = 10 ** (decibels / 10)
    return 10 * np.log10(np.maximum(M @ P, 10 ** (SILENCE / 10)))


def mfcc(S: NDArray, count: int) -> NDArray:
    """c_t[j] = √(2 / B) Σ_b S_t[b] cos(π j (b + ½) / B), as (band, frame) -> (coefficient, frame).

    This is the cosine transform. Its slow cosines keep the spectrum's outline, which the mouth shapes.
    """
    B = len(S)
    j, b = np.arange(min(count, B))[:, None], np.arange(B)
    cosines = np.sqrt(2 / B) * np.cos(np.pi * j * (b + 0.5) / B)
    cosines[0] /= np.sqrt(2)  # so that the flat row, which measures loudness, has length 1 like the rest
    return cosines @ S
