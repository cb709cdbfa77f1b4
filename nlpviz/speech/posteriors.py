"""What a CTC model hears in each frame, and the text that is decoded from it."""

import math
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from nlpviz.core.errors import InputError
from nlpviz.core.plotted import Plotted
from nlpviz.speech.traces import Audio, Floats, View
from nlpviz.speech.word_errors import WordErrors, word_errors
from nlpviz.textbook import ctc_decoding
from nlpviz.textbook.ctc import BLANK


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

    def decode(self, beam: int = 8) -> "Transcription":
        """Greedy decoding beside prefix beam search."""
        if beam < 1:
            raise InputError("The beam must hold at least one prefix.")
        beams = tuple(ctc_decoding.prefix_beam_search(self.log_probabilities, self.symbols, beam))
        return Transcription({"greedy": self.greedy(), "beam": beams[-1][0].text}, beams, self)


@dataclass(frozen=True, eq=False)
class Transcription(Plotted):
    texts: dict[str, str]  # by decoder: "greedy" and "beam"
    beams: tuple[tuple[ctc_decoding.Prefix, ...], ...]  # after each frame, best first
    posteriors: Posteriors

    def word_errors(self, reference: str, decoder: str = "beam") -> WordErrors:
        return word_errors(reference, self.texts[decoder])


def uniform_posteriors(letters: str, frames: int) -> Posteriors:
    """A CTC model that knows nothing: in each frame, the blank and these letters are equally likely."""
    symbols = (BLANK, *dict.fromkeys(letters))
    return Posteriors(np.full((frames, len(symbols)), -math.log(len(symbols))), symbols, hop=1.0)
