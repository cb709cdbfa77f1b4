"""Training clips made to order: words laid over noise, so that their times are known."""

from collections.abc import Iterable, Sequence

import numpy as np
import scipy.ndimage

from nlpviz.speech.sounds import level
from nlpviz.speech.traces import Audio, Floats, Span, TrainingClip

LABEL_SECONDS = 0.3


def _bursts(audio: Audio) -> list[tuple[float, Audio]]:
    """Each run of sound, across pauses of up to a quarter of a second, with its energy."""
    hop = max(2, audio.rate // 100)
    x = np.pad(audio.samples, (0, -len(audio.samples) % hop)).reshape(-1, hop)
    emphasised = x[:, 1:] - 0.9 * x[:, :-1]  # lifts a final "s", and drops hum
    energy = scipy.ndimage.uniform_filter1d((emphasised**2).sum(axis=1), 3)
    loud = energy >= min(max(energy.max() / 500, 5 * np.percentile(energy, 15)), energy.max() / 30)
    runs, count = scipy.ndimage.label(scipy.ndimage.maximum_filter1d(loud, 25))
    return [
        (float(energy[t].sum()), Audio(audio.samples[max(t[0] - 2, 0) * hop : (t[-1] + 3) * hop], audio.rate))
        for t in (np.flatnonzero(loud & (runs == run)) for run in range(1, count + 1))
    ]


def trim(audio: Audio) -> Audio:
    """The one word or phrase of a recording."""
    return max(_bursts(audio), key=lambda burst: burst[0])[1]


def takes(audio: Audio) -> list[Audio]:
    """Each time that something is said in a recording, without its clicks and breaths."""
    bursts = _bursts(audio)
    loudest = max(energy for energy, _ in bursts)
    return [take for energy, take in bursts if energy > loudest / 20 and take.duration > 0.15]


def lay_over(
    background: Audio,
    words: Iterable[tuple[str, bool, Floats]],
    rng: np.random.Generator,
    *,
    decibels: float,
    pause: tuple[float, float],
) -> TrainingClip:
    """Add each (text, is it a trigger, samples) after a random pause, until one does not fit.

    The words stand about `decibels` above the background.
    """
    rate, laid = background.rate, []
    x = background.samples * np.float32(0.05 / max(level(background.samples), 1e-9) / 10 ** (decibels / 20))
    end = 0
    for text, is_trigger, word in words:
        start = end + round(rng.uniform(*pause) * rate)
        if (end := start + len(word)) > len(x):
            break
        x[start:end] += word * np.float32(0.05 * rng.uniform(0.6, 1.4) / max(level(word), 1e-9))
        laid.append(Span(text, start / rate, end / rate, float(is_trigger)))
    return TrainingClip(Audio(x, rate), tuple(laid))


def labels(clip: TrainingClip, phrases: Sequence[str], seconds: Floats) -> Floats:
    """y as (time, phrase): 1 for a moment after each trigger ends. One frame would be too few."""
    y = np.zeros((len(seconds), len(phrases)), np.float32)
    for word in clip.words:
        if word.score:
            y[(seconds >= word.end) & (seconds < word.end + LABEL_SECONDS), phrases.index(word.text)] = 1
    return y
