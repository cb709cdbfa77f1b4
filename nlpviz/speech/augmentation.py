"""Making a few recordings stand for many voices, rooms and microphones."""

from collections.abc import Sequence
from typing import TypeVar

import numpy as np
import scipy.signal
import soxr

from nlpviz.speech.front_end import BANDS, log_mel
from nlpviz.speech.traces import Audio, Floats

Item = TypeVar("Item")


def pick(items: Sequence[Item], rng: np.random.Generator) -> Item:
    return items[int(rng.integers(len(items)))]


def faster(x: Floats, factor: float) -> Floats:
    """Played faster, which also raises the voice."""
    return np.asarray(soxr.resample(x, factor, 1, quality="QQ"))


def stretch_of(audio: Audio, seconds: float, rng: np.random.Generator) -> Audio:
    """A random stretch, looped if the clip is too short."""
    n = round(seconds * audio.rate)
    first = rng.integers(max(len(audio.samples) - n, 1))
    return Audio(np.resize(audio.samples[first : first + n], n), audio.rate)


def varied_features(audio: Audio, rng: np.random.Generator) -> Floats:
    """The log-mel spectrogram through a random microphone and room, warped and partly hidden."""
    x = audio.samples.copy()
    x[1:] -= np.float32(rng.uniform(-0.9, 0.9)) * audio.samples[:-1]  # duller or brighter
    if rng.random() < 0.25:  # echoes that die away
        t = np.arange(audio.rate // 4) / audio.rate
        room = rng.standard_normal(len(t)) * np.exp(-t / rng.uniform(0.01, 0.06))
        room *= rng.uniform(0.2, 1) / np.linalg.norm(room)
        x += scipy.signal.fftconvolve(x, room.astype(np.float32))[: len(x)]
    features = log_mel(x, audio.rate) * np.float32(rng.uniform(0.8, 1.25))

    knots = np.linspace(0, BANDS - 1, 5)  # move the formants, as another throat would
    source = np.interp(np.arange(BANDS), knots, knots + rng.normal(0, 0.9, 5)).clip(0, BANDS - 1)
    features = features @ np.maximum(1 - np.abs(np.arange(BANDS)[:, None] - source), 0).astype(np.float32)
    for _ in range(2):  # SpecAugment (Park et al., 2019)
        band, frame = rng.integers(BANDS), rng.integers(len(features))
        features[:, band : band + rng.integers(7)] = 0
        features[frame : frame + rng.integers(7)] = 0
    return features
