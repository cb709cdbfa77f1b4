"""A clip, a labelled stretch of it, and what the trigger word detectors show of their work."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nlpviz.core.plotted import Plotted

Floats = NDArray[np.floating[Any]]
Integers = NDArray[np.integer[Any]]
View = tuple[float, float]  # from and to, in seconds


@dataclass(frozen=True, eq=False)
class Audio(Plotted):
    samples: Floats  # mono float32; full scale is -1 to 1
    rate: int  # samples a second

    @property
    def count(self) -> int:
        """The number of samples."""
        return len(self.samples)

    @property
    def duration(self) -> float:
        return self.count / self.rate

    def between(self, start: float, end: float | None = None) -> "Audio":
        """The part from `start` to `end` seconds, sharing this clip's memory."""
        return Audio(self.samples[self.positions(start, end)], self.rate)

    def positions(self, start: float, end: float | None) -> slice:
        return slice(
            max(0, round(start * self.rate)), None if end is None else max(0, round(end * self.rate))
        )

    def cut(self, first: int, last: int) -> Floats:
        return self.samples[first:last]

    def extremes(self, step: int) -> Floats:
        """The lowest and the highest of every `step` samples, as (stretch, 2)."""
        x, edges = self.samples, np.arange(0, self.count, step)
        return np.stack([np.minimum.reduceat(x, edges), np.maximum.reduceat(x, edges)], axis=1)


@dataclass(frozen=True)
class Span:
    text: str
    start: float
    end: float
    score: float


def audacity_labels(spans: Sequence[Span]) -> str:
    """The text of a label track, for Audacity's File > Import > Labels."""
    return "".join(f"{span.start:.6f}\t{span.end:.6f}\t{' '.join(span.text.split())}\n" for span in spans)


@dataclass(frozen=True, eq=False)
class DetectorGates(Plotted):
    """The classic detector's last GRU: h = (1 - z) h_{t-1} + z h̃. Arrays are (time, unit)."""

    update: Floats
    reset: Floats
    candidate: Floats
    hidden: Floats
    readout: Floats  # (unit,) weights of the phrase's output
    bias: float
    seconds: Floats
    phrase: str
    audio: Audio

    @property
    def peak(self) -> int:
        """The frame in which the output is highest."""
        return int((self.hidden @ self.readout).argmax())

    @property
    def output(self) -> Floats:
        """ŷ_t = σ(w · h_t + b)"""
        return 1 / (1 + np.exp(-(self.hidden @ self.readout + self.bias)))


@dataclass(frozen=True, eq=False)
class TrainingClip:
    audio: Audio
    words: tuple[Span, ...]  # what was laid over the noise; a score of 1 marks a trigger


@dataclass(frozen=True, eq=False)
class TrainingExample(Plotted):
    """A training clip with one phrase's label, and what the detector gives for it."""

    clip: TrainingClip
    seconds: Floats
    label: Floats  # y
    output: Floats  # ŷ


@dataclass(frozen=True, eq=False)
class ErrorCurve(Plotted):
    """Misses against false alarms as the threshold moves."""

    label: str
    thresholds: Floats
    missed: Integers
    false_alarms: Integers
    triggers: int
    hours: float  # of audio in which a detection counts as false; 0 if only scores were given
    default: float  # the detector's own threshold
    score_name: str
    score_range: tuple[float, float]

    def index(self, threshold: float) -> int:
        return int(np.abs(self.thresholds - threshold).argmin())
