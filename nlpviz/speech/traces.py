"""What the speech algorithms return: arrays with their axes and labels."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from nlpviz.core.plotted import Plotted

Floats = NDArray[np.floating[Any]]
Integers = NDArray[np.integer[Any]]


@dataclass(frozen=True, eq=False)
class Audio(Plotted):
    samples: Floats  # mono float32; full scale is -1 to 1
    rate: int  # samples a second

    @property
    def duration(self) -> float:
        return len(self.samples) / self.rate

    def between(self, start: float, end: float) -> "Audio":
        """The part from `start` to `end` seconds, sharing this clip's memory."""
        first, last = max(0, round(start * self.rate)), max(0, round(end * self.rate))
        return Audio(self.samples[first:last], self.rate)


@dataclass(frozen=True, eq=False)
class Spectrogram(Plotted):
    decibels: Floats  # (frequency, time); a full-scale sine is 0 dB
    hertz: Floats
    seconds: Floats  # the centre of each frame
    stride: int = 1  # each column stands for this many frames


@dataclass(frozen=True, eq=False)
class FrameWorking(Plotted):
    """One column of a spectrogram, from its samples to its decibels."""

    second: float
    rate: int
    samples: Floats  # x[n]
    window: Floats  # w[n]
    hertz: Floats
    decibels: Floats


@dataclass(frozen=True, eq=False)
class MelFilters(Plotted):
    weights: Floats  # (band, frequency)
    hertz: Floats
    centres: Floats  # each band's peak, in hertz


@dataclass(frozen=True, eq=False)
class Cepstrum(Plotted):
    coefficients: Floats  # (coefficient, time)
    seconds: Floats


@dataclass(frozen=True, eq=False)
class Pitch(Plotted):
    hertz: Floats  # NaN where the frame is not voiced
    seconds: Floats


@dataclass(frozen=True, eq=False)
class Posteriors(Plotted):
    """What a CTC model hears: a distribution over symbols in each frame."""

    log_probabilities: Floats  # (time, symbol)
    symbols: tuple[str, ...]  # symbol 0 is the blank
    hop: float  # seconds a frame
    start: float = 0.0  # where frame 0 begins in the clip

    @property
    def seconds(self) -> Floats:
        return self.start + (np.arange(len(self.log_probabilities)) + 0.5) * self.hop

    def frames(self, first: int, last: int) -> Self:
        return replace(
            self, log_probabilities=self.log_probabilities[first:last], start=self.start + first * self.hop
        )


@dataclass(frozen=True)
class Span:
    text: str
    start: float
    end: float
    score: float


@dataclass(frozen=True, eq=False)
class Lattice(Plotted):
    """The forward algorithm over the target with a blank round every letter."""

    posteriors: Posteriors
    states: Integers  # the symbol of each state
    log_alpha: Floats  # (time, state)
    best_path: Integers  # the state in each frame of the likeliest alignment
    best_log_probability: float
    alignments: int
    loss: float  # -ln p(target | audio)
    words: tuple[Span, ...]  # scored by the mean probability of their letters


@dataclass(frozen=True)
class Prefix:
    text: str
    ending_in_blank: float  # ln p_b
    ending_in_letter: float  # ln p_nb

    @property
    def log_probability(self) -> float:
        return float(np.logaddexp(self.ending_in_blank, self.ending_in_letter))


@dataclass(frozen=True)
class Edit:
    kind: str  # "match", "substitution", "deletion" or "insertion"
    reference: str
    heard: str


@dataclass(frozen=True)
class WordErrors(Plotted):
    edits: tuple[Edit, ...]

    def count(self, kind: str) -> int:
        return sum(edit.kind == kind for edit in self.edits)

    @property
    def words(self) -> int:
        return len(self.edits) - self.count("insertion")

    @property
    def rate(self) -> float:
        return (len(self.edits) - self.count("match")) / self.words


@dataclass(frozen=True, eq=False)
class Spotting(Plotted):
    """Scores over time and every candidate, so that moving the threshold computes nothing."""

    phrases: tuple[str, ...]
    scores: Floats  # (phrase, time)
    seconds: Floats
    candidates: tuple[Span, ...]  # in order of time; those of one phrase never overlap
    threshold: float
    score_name: str
    score_range: tuple[float, float]

    @property
    def detections(self) -> tuple[Span, ...]:
        return tuple(found for found in self.candidates if found.score >= self.threshold)

    def at(self, threshold: float) -> Self:
        return replace(self, threshold=threshold)

    def only(self, phrases: Sequence[str]) -> Self:
        scores = self.scores[[self.phrases.index(phrase) for phrase in phrases]]
        candidates = tuple(found for found in self.candidates if found.text in phrases)
        return replace(self, phrases=tuple(phrases), scores=scores, candidates=candidates)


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

    @property
    def output(self) -> Floats:
        """ŷ_t = σ(w · h_t + b)"""
        return 1 / (1 + np.exp(-(self.hidden @ self.readout + self.bias)))


@dataclass(frozen=True, eq=False)
class TrainingClip:
    audio: Audio
    words: tuple[Span, ...]  # what was laid over the noise; a score of 1 marks a trigger


@dataclass(frozen=True, eq=False)
class ErrorCurve(Plotted):
    """Misses against false alarms as the threshold moves."""

    label: str
    thresholds: Floats
    missed: Integers
    false_alarms: Integers
    triggers: int
    hours: float  # of audio in which a detection counts as false
    default: float  # the detector's own threshold
    score_name: str
    score_range: tuple[float, float]
