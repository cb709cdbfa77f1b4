"""From a score in every frame to separate detections."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from nlpviz.core.plotted import Plotted
from nlpviz.speech.audio import encode_blocks
from nlpviz.speech.sounds import add_chimes
from nlpviz.speech.traces import Audio, Floats, Integers, Span, audacity_labels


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
    audio: Audio
    weak_below: float = -math.inf  # a detection with a lower score may well be another word

    @property
    def detections(self) -> tuple[Span, ...]:
        return tuple(found for found in self.candidates if found.score >= self.threshold)

    @property
    def chimes(self) -> list[float]:
        """The moment just after each detection."""
        return [found.end + 0.05 for found in self.detections]

    @property
    def highest(self) -> tuple[str, float]:
        """The phrase and the moment of the highest score."""
        phrase, t = np.unravel_index(self.scores.argmax(), self.scores.shape)
        return self.phrases[phrase], float(self.seconds[t])

    def at(self, threshold: float) -> Self:
        return replace(self, threshold=threshold)

    def only(self, phrases: Sequence[str]) -> Self:
        scores = self.scores[[self.phrases.index(phrase) for phrase in phrases]]
        candidates = tuple(found for found in self.candidates if found.text in phrases)
        return replace(self, phrases=tuple(phrases), scores=scores, candidates=candidates)

    def audacity_labels(self) -> str:
        return audacity_labels(self.detections)

    def flac_with_chimes(self) -> bytes:
        """The clip as a FLAC file, with a chime after each detection."""
        return encode_blocks(self._minutes_with_chimes(), self.audio.rate, "flac")

    def _minutes_with_chimes(self) -> Iterator[Floats]:
        """A minute at a time, to save a copy of the clip. A chime from the second before may still ring."""
        chimes = self.chimes
        for start in range(0, math.ceil(self.audio.duration), 60):
            lead, is_last = min(start, 1), start + 60 >= self.audio.duration
            near = [t - start + lead for t in chimes if start - lead <= t < start + 61]
            chimed = add_chimes(self.audio.between(start - lead, start + 60), near)
            yield chimed.between(lead, None if is_last else lead + 60).samples


def peaks(scores: Floats, starts: Integers, *, floor: float) -> list[int]:
    """The frames at which matches end: the best first, then the best that overlaps none so far.

    The match that ends at frame t began at `starts[t]`. Which matches win does not depend on
    any threshold above the floor, so one can be chosen afterwards.
    """
    taken, ends = np.zeros(len(scores), bool), []
    above = np.flatnonzero(scores >= floor)
    for t in above[np.argsort(-scores[above], kind="stable")].tolist():
        covered = taken[max(starts[t], 0) : t + 1]
        if not covered.any():
            covered[:] = True
            ends.append(t)
    return sorted(ends)
