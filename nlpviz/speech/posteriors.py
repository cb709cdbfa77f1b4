"""What a CTC model hears in each frame, and the text that is decoded from it."""

import itertools
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np

from nlpviz.core.errors import InputError
from nlpviz.core.plotted import Plotted
from nlpviz.core.progress import Progress, Report, ignore
from nlpviz.speech.traces import Audio, Floats, View
from nlpviz.speech.word_errors import WordErrors, word_errors
from nlpviz.textbook import ctc_decoding
from nlpviz.textbook.ctc import BLANK

SEARCH_FRAMES = 3000  # the most that one beam search runs over: a minute


@dataclass(frozen=True, eq=False)
class Posteriors(Plotted):
    """A distribution over symbols in each frame."""

    log_probabilities: Floats  # (time, symbol)
    symbols: tuple[str, ...]  # symbol 0 is the blank
    hop: float  # seconds a frame
    start: float = 0.0  # where frame 0 begins in the clip
    audio: Audio | None = None  # the whole clip

    @property
    def seconds(self) -> Floats:
        return self.start + (np.arange(len(self.log_probabilities)) + 0.5) * self.hop

    @property
    def view(self) -> View:
        """The stretch of the clip that was heard."""
        end = self.start + len(self.log_probabilities) * self.hop
        return self.start, min(end, self.audio.duration) if self.audio else end

    def frames(self, first: int, last: int) -> Self:
        return replace(
            self, log_probabilities=self.log_probabilities[first:last], start=self.start + first * self.hop
        )

    def greedy(self) -> str:
        """The text that the likeliest symbol of each frame collapses to."""
        return ctc_decoding.greedy(self.log_probabilities, self.symbols)

    def decode(self, beam: int = 8, report: Report = ignore) -> "Transcription":
        """Greedy decoding beside prefix beam search.

        Each prefix holds all its text, so in a long clip the search keeps its best and starts afresh about once
        a minute, between two words.
        """
        if beam < 1:
            raise InputError("The beam must hold at least one prefix.")
        T, restarts, text = len(self.log_probabilities), self._restarts(), ""
        beams: list[tuple[ctc_decoding.Prefix, ...]] = []
        for first, last in itertools.pairwise([0, *restarts, T]):
            for kept in ctc_decoding.prefix_beam_search(
                self.log_probabilities[first:last], self.symbols, beam
            ):
                if len(beams) % 100 == 0:
                    report(Progress(len(beams) / T, f"frame {len(beams):,} of {T:,}"))
                beams.append(kept)
            text += beams[-1][0].text
        return Transcription({"greedy": self.greedy(), "beam": text}, tuple(beams), self, restarts)

    def _restarts(self) -> tuple[int, ...]:
        """Frames at which the model is surest of a blank, and if possible just after a space."""
        log_y, restarts = self.log_probabilities, [0]
        sureness = np.exp(log_y[:, 0])
        if " " in self.symbols:
            sureness[1:] *= 1 + np.exp(log_y[:-1, self.symbols.index(" ")])
        while len(log_y) - restarts[-1] > SEARCH_FRAMES:
            earliest = restarts[-1] + SEARCH_FRAMES // 2
            restarts.append(earliest + int(sureness[earliest : restarts[-1] + SEARCH_FRAMES].argmax()))
        return tuple(restarts[1:])


@dataclass(frozen=True, eq=False)
class Transcription(Plotted):
    texts: dict[str, str]  # by decoder: "greedy" and "beam"
    beams: tuple[tuple[ctc_decoding.Prefix, ...], ...]  # after each frame, best first
    posteriors: Posteriors
    restarts: tuple[int, ...] = ()  # the frames at which the prefixes start afresh

    def word_errors(self, reference: str, decoder: str = "beam", report: Report = ignore) -> WordErrors:
        return word_errors(reference, self.texts[decoder], report)

    def text(self, decoder: str = "beam") -> str:
        return " ".join(self.texts[decoder].split())

    def every_step(self) -> dict[str, list[Any]]:
        """The beam after every frame, as columns."""
        rows = [(t, prefix) for t, beam in enumerate(self.beams, 1) for prefix in beam]
        return {
            "frame": [t for t, _ in rows],
            "prefix (its last 60 letters)": [prefix.text[-60:] for _, prefix in rows],
            "ln p_b": [prefix.ending_in_blank for _, prefix in rows],
            "ln p_nb": [prefix.ending_in_letter for _, prefix in rows],
        }


def as_posteriors(probabilities: Mapping[str, Sequence[float]]) -> Posteriors:
    """A CTC model's frames from your own numbers: each symbol's probability in each frame. The blank is "_"."""
    if BLANK not in probabilities or any(len(symbol) != 1 for symbol in probabilities):
        raise InputError(f"Each symbol must be one character, and one of them the blank, {BLANK}.")
    if len({len(row) for row in probabilities.values()}) > 1 or not len(probabilities[BLANK]):
        raise InputError("Every symbol needs one probability for each frame.")
    symbols = tuple(dict.fromkeys([BLANK, *probabilities]))
    y = np.array([probabilities[symbol] for symbol in symbols], float).T
    if not ((y >= 0) & (y <= 1)).all():
        raise InputError("A probability must lie between 0 and 1.")
    for t, total in enumerate(y.sum(axis=1), 1):
        if abs(total - 1) > 0.011:  # 0.33 three times is let through
            raise InputError(f"The probabilities of frame {t} add up to {total:.3g}, and must add up to 1.")
    with np.errstate(divide="ignore"):  # ln 0 is -inf
        return Posteriors(np.log(y), symbols, hop=1.0)


def uniform_posteriors(letters: str, frames: int) -> Posteriors:
    """A CTC model that knows nothing: in each frame, the blank and these letters are equally likely."""
    symbols = (BLANK, *dict.fromkeys(letters))
    return Posteriors(np.full((frames, len(symbols)), -math.log(len(symbols))), symbols, hop=1.0)
