"""The discrete Fourier transform, and the short-time transform that makes a spectrogram (Allen, 1977).

Any N samples are a sum of sine waves, and the transform says how much of each wave they hold. Speech
keeps changing, so it is cut into short frames, and each frame is transformed by itself.
"""

import numpy as np
from numpy.typing import NDArray

WINDOWS = {  # a_0, a_1, a_2
    "hann": (0.5, 0.5, 0.0),
    "hamming": (0.54, 0.46, 0.0),
    "blackman": (0.42, 0.5, 0.08),
    "rectangular": (1.0, 0.0, 0.0),
}
SILENCE = -120.0  # dB; it stands for 0, which has no logarithm


def dft(x: NDArray) -> NDArray:
    """X[k] = Σ_n x[n] e^(-2πi k n / N), as (..., sample) -> (..., bin).

    Bin k compares x with a wave that turns k times in N samples. At f_s samples a second, that is
    k f_s / N hertz. For a real signal, the bins above N / 2 only mirror those below.
    """
    N = x.shape[-1]
    n = np.arange(N)
    X = [x @ np.exp(-2j * np.pi * k * n / N) for k in range(N // 2 + 1)]
    return np.stack(X, axis=-1)


def frames(x: NDArray, centres: NDArray, N: int) -> NDArray:
    """x_t[n] = x[tH + n - N/2], as (frame, sample). The centres tH are one hop H apart."""
    positions = centres[:, None] + np.arange(N) - N // 2
    inside = (positions >= 0) & (positions < len(x))
    return np.where(inside, x[positions.clip(0, len(x) - 1)], 0)  # beyond the clip there is silence


def window(name: str, N: int) -> NDArray:
    """w[n] = a_0 - a_1 cos(2πn / N) + a_2 cos(4πn / N).

    It fades a frame in and out. Sharp edges would leak into every frequency.
    """
    a_0, a_1, a_2 = WINDOWS[name]
    angle = 2 * np.pi * np.arange(N) / N
    return (a_0 - a_1 * np.cos(angle) + a_2 * np.cos(2 * angle)).astype(np.float32)


def stft(x: NDArray, centres: NDArray, w: NDArray) -> NDArray:
    """X_t[k] = Σ_n w[n] x_t[n] e^(-2πi k n / N), as (frame, bin): cut, fade, transform."""
    return dft(w * frames(x, centres, len(w)))


def in_decibels(X: NDArray, w: NDArray) -> NDArray:
    """20 log10(2 |X| / Σ w), the spectrogram's colour. A full-scale sine is 0 dB in any window."""
    amplitude = np.abs(X) * (2 / w.sum())
    return 20 * np.log10(np.maximum(amplitude, 10 ** (SILENCE / 20)))
