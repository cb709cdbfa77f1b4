"""A word taught by example, in any language: its recordings are matched against new sound.

Nothing is trained. A middle layer of wav2vec2 says which speech sound a frame holds, and little of
who made it, so a few recordings serve as templates.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar, Self

import numpy as np
import scipy.ndimage

from nlpviz.core.errors import InputError
from nlpviz.core.progress import Report, ignore, part
from nlpviz.io.store import Stored
from nlpviz.speech.detections import Spotting, peaks
from nlpviz.speech.time_warping import warp
from nlpviz.speech.traces import Audio, Floats, Span
from nlpviz.speech.training_clips import takes
from nlpviz.speech.wav2vec2 import HOP, states
from nlpviz.textbook.cosine import unit

LAYER, THRESHOLD, WEAK = 6, 0.5, 0.6
MOST_TAKES, LONGEST = 12, 3.0
MARGIN = 10  # frames of silence that the model hears on each side of a take


@dataclass(frozen=True, eq=False)
class TaughtWord:
    kind: ClassVar[str] = "taught-word"
    name: str
    templates: tuple[Floats, ...]  # each (time, unit), its rows of length 1

    def spot(self, audio: Audio, report: Report = ignore) -> Spotting:
        """The score is the cosine along the best warped fit, averaged over the recordings."""
        reach = 2 * max(map(len, self.templates))  # frames of the last piece that a fit may span
        tail, done, fits, origins = self.templates[0][:0], 0, [], []
        for rows in states(audio, LAYER, report):
            heard = np.concatenate([tail, unit(rows)])
            scores, starts = zip(*(warp(template @ heard.T) for template in self.templates), strict=True)
            fits.append(np.maximum(scores, 0)[:, len(tail) :])
            origins.append(np.median(starts, axis=0).astype(int)[len(tail) :] + done - len(tail))
            tail, done = heard[-reach:], done + len(rows)
        # The recordings' fits end within a few frames of one another.
        score = scipy.ndimage.maximum_filter1d(np.concatenate(fits, axis=1), 7, axis=1).mean(axis=0)
        began = np.minimum(np.concatenate(origins), np.arange(done))
        found = tuple(
            Span(self.name, max(0, int(began[t])) * HOP, min((t + 1) * HOP, audio.duration), float(score[t]))
            for t in peaks(score, began, floor=0.2)
        )
        return Spotting(
            (self.name,),
            score[None],
            np.arange(done) * HOP,
            found,
            THRESHOLD,
            "similarity",
            (0.2, 1),
            audio,
            WEAK,
        )

    def to_stored(self) -> Stored:
        return Stored(self.kind, {"name": self.name}, {str(i): t for i, t in enumerate(self.templates)})

    @classmethod
    def from_stored(cls, stored: Stored) -> Self:
        templates = tuple(stored.arrays[str(i)] for i in range(len(stored.arrays)))
        if not templates or any(t.ndim != 2 or t.shape[1] != 768 or len(t) < 2 for t in templates):
            raise ValueError("not wav2vec2's states")
        return cls(str(stored.settings["name"]), templates)


def teach(name: str, recordings: Sequence[Audio], report: Report = ignore) -> TaughtWord:
    """A detector for a word in any language. A recording may hold the word several times, with pauses between."""
    if sum(recording.duration for recording in recordings) > 120:
        raise InputError("The recordings are longer than the limit of 2 minutes in all.")
    said = [take for recording in recordings for take in takes(recording)]
    if not 2 <= len(said) <= MOST_TAKES:
        raise InputError(
            f"Say the word from 2 to {MOST_TAKES} times, with a pause after each; the recordings hold {len(said)}."
        )
    if (longest := max(take.duration for take in said)) > LONGEST:
        raise InputError(
            f"One word lasts {longest:.1f} s, and the limit is {LONGEST:.0f} s: pause after each."
        )
    templates = []
    for i, take in enumerate(said):
        padded = Audio(np.pad(take.samples, round(MARGIN * HOP * take.rate)), take.rate)
        rows = np.concatenate(list(states(padded, LAYER, part(report, i / len(said), (i + 1) / len(said)))))
        templates.append(unit(rows[MARGIN:-MARGIN]))
    return TaughtWord(name.strip() or "my word", tuple(templates))
