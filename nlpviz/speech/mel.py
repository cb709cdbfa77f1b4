"""The mel scale, its triangular filters, the cepstrum, and the way back to sound."""

import numpy as np
import scipy.fft

from nlpviz.speech.fourier import SILENCE, inverse, invertible_frames, transform
from nlpviz.speech.traces import Audio, Cepstrum, Floats, MelFilters, Spectrogram


def to_mel(hertz: Floats) -> Floats:
    return 2595 * np.log10(1 + hertz / 700)


def to_hertz(mel: Floats) -> Floats:
    return 700 * (10 ** (mel / 2595) - 1)


def mel_filters(hertz: Floats, bands: int = 40) -> MelFilters:
    """Triangles at equal steps of mel; each rises from one neighbour's peak, falls to the next."""
    edges = to_hertz(np.linspace(0, to_mel(hertz)[-1], bands + 2))[:, None]
    low, peak, high = edges[:-2], edges[1:-1], edges[2:]
    weights = np.minimum((hertz - low) / (peak - low), (high - hertz) / (high - peak))
    return MelFilters(np.maximum(weights, 0).astype(np.float32), hertz, peak[:, 0])


def mel_spectrogram(linear: Spectrogram, bands: int = 40) -> Spectrogram:
    filters = mel_filters(linear.hertz, bands)
    power = filters.weights @ 10 ** (linear.decibels / 10)
    decibels = 10 * np.log10(np.maximum(power, 10 ** (SILENCE / 10)))
    return Spectrogram(decibels, filters.centres, linear.seconds, linear.stride)


def mfcc(mel: Spectrogram, coefficients: int = 13) -> Cepstrum:
    """The cosine transform of each column; the first terms hold the shape of the vocal tract."""
    return Cepstrum(scipy.fft.dct(mel.decibels, axis=0, norm="ortho")[:coefficients], mel.seconds)


def through_mel(audio: Audio, bands: int = 40, *, keep_phase: bool = False) -> Audio:
    """The clip rebuilt from its mel spectrogram, which has lost fine frequency and all phase."""
    w, hop, centres = invertible_frames(audio)
    X = transform(audio.samples, centres, w)
    M = mel_filters(np.fft.rfftfreq(len(w), 1 / audio.rate), bands).weights
    power = np.abs(X) ** 2 @ M.T @ np.linalg.pinv(M, rtol=1e-3).T
    magnitude = np.sqrt(np.maximum(power, 0))

    def sound(phases: np.ndarray) -> Floats:
        return inverse(magnitude * phases / (np.abs(phases) + 1e-12), w, hop, len(audio.samples))

    if not keep_phase:
        # Griffin and Lim (1984), with momentum: take the phases of the nearest real signal.
        angles = np.random.default_rng(0).uniform(0, 2 * np.pi, X.shape)
        X = previous = np.exp(1j * angles).astype(np.complex64)
        for _ in range(16):
            nearest = transform(sound(X), centres, w)
            X, previous = nearest + 0.99 * (nearest - previous), nearest
    return Audio(sound(X), audio.rate)
