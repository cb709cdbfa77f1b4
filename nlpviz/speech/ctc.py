"""A CTC path collapsed, and a target aligned with a model's frames. The sums are in `textbook/ctc.py`."""

import itertools
import math
import re
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from nlpviz.core.errors import InputError
from nlpviz.core.plotted import Plotted
from nlpviz.core.progress import Report, ignore
from nlpviz.speech.alphabet import plain, spell
from nlpviz.speech.long_alignment import BAND, sums_in_a_band
from nlpviz.speech.posteriors import Posteriors
from nlpviz.speech.traces import Floats, Integers, Span, audacity_labels
from nlpviz.textbook import ctc

MAX_CELLS = 20_000_000  # of a lattice that is held whole
QUICK_CELLS = 3_000_000  # a larger one is summed frame by frame, with progress
MOST_FRAMES, MOST_LETTERS = 150, 32  # in a lattice that is drawn
WORD = re.compile(r"\S+ ?")


@dataclass(frozen=True)
class CollapsedPath(Plotted):
    path: str
    text: str
    frames_needed: int  # for this text
    alignments: int  # paths of this length that give the same text


@dataclass(frozen=True, eq=False)
class Lattice(Plotted):
    """The forward algorithm over the target with a blank round every letter."""

    posteriors: Posteriors
    target: str
    states: Integers  # the symbol of each state
    best_path: Integers  # the state in each frame of the likeliest alignment
    best_log_probability: float
    loss: float  # -ln p(target | audio)
    words: tuple[Span, ...]  # scored by the mean of their letters' highest probabilities

    @cached_property
    def log_alpha(self) -> Floats:
        """ln α as (time, state)."""
        self._check_size()
        return ctc.forward(self.posteriors.log_probabilities, self.states)

    @property
    def alignments(self) -> int:
        return _count_alignments(self.target, len(self.best_path))

    @property
    def log10_alignments(self) -> float:
        """For a long clip, whose count has thousands of digits."""
        spare, moves = len(self.best_path) - _frames_needed(self.target), 2 * len(self.target)
        return (math.lgamma(spare + moves + 1) - math.lgamma(spare + 1) - math.lgamma(moves + 1)) / math.log(
            10
        )

    def occupancy(self) -> Floats:
        """The share of p(target) that passes through each cell, as (time, state)."""
        self._check_size()
        return ctc.occupancy(self.posteriors.log_probabilities, self.states)

    def _check_size(self) -> None:
        if len(self.best_path) * len(self.states) > MAX_CELLS:
            raise InputError(f"The lattice has over {MAX_CELLS:,} cells: take one word's, with of_word.")

    def of_word(self, index: int) -> "Lattice":
        """One word's lattice, over the frames that the best path gives it, and a blank one on each side.

        The space after the word is part of the target, unless a long pause comes first.
        """
        word, path = list(WORD.finditer(self.target))[index], self.best_path
        for text in (word[0], word[0].strip()):
            before, after = 2 * word.start(), 2 * (word.start() + len(text))  # the blank states round it
            first, last = np.searchsorted(path, [before + 1, after]).tolist()
            first -= int(first > 0 and path[first - 1] == before)
            last += int(last < len(path) and path[last] == after)
            if last - first <= MOST_FRAMES:
                break
        return _lattice(self.posteriors.frames(first, last), text)

    def audacity_labels(self) -> str:
        return audacity_labels(self.words)


def collapse_path(path: str) -> CollapsedPath:
    """The text that a CTC path spells. The path has one symbol a frame, with _ for the blank."""
    text = ctc.collapse(path)
    return CollapsedPath(path, text, _frames_needed(text), _count_alignments(text, len(path)))


def align(posteriors: Posteriors, target: str | None = None, report: Report = ignore) -> Lattice:
    """The CTC sum over every alignment of a text with a clip's frames, and the best alignment.

    The default target is what the model heard. For a clip, case and punctuation do not count.
    """
    heard = posteriors.greedy()
    if target is None or posteriors.audio:
        words = (heard if target is None else plain(target)).split()
        # The models end a word with a space, unless the clip ends first.
        target = " ".join(words) + (" " if words and heard.endswith(" ") else "")
    return _lattice(posteriors, target, report)


def _lattice(posteriors: Posteriors, target: str, report: Report = ignore) -> Lattice:
    log_y, needed = posteriors.log_probabilities, max(1, _frames_needed(target))
    if needed > (T := len(log_y)):
        raise InputError(
            f"The target needs {_in_words(needed)} frames, one for each letter and a blank between"
            f" equal letters, and has only {_in_words(T)}."
        )
    states = ctc.with_blanks(spell(target, posteriors.symbols))
    if T * len(states) <= QUICK_CELLS:
        loss, path = ctc.loss(ctc.forward(log_y, states)), ctc.best_path(log_y, states)
    else:
        band = len(states) if T * len(states) <= MAX_CELLS else BAND
        loss, path = sums_in_a_band(posteriors, target, states, report, band)
    if loss == math.inf:
        raise InputError("Every path that spells the target has probability 0, so the loss is infinite.")
    along_path = log_y[np.arange(T), states[path]]
    words = _word_timings(posteriors, target, path, np.exp(along_path))
    return Lattice(posteriors, target, states, path, float(along_path.sum(dtype=float)), loss, words)


def _frames_needed(target: str) -> int:
    """One for each letter, and a blank between each equal pair."""
    return len(target) + sum(a == b for a, b in itertools.pairwise(target))


def _count_alignments(target: str, frames: int) -> int:
    """Share the spare frames among the 2U + 1 states, by stars and bars."""
    spare = frames - _frames_needed(target)
    return math.comb(spare + 2 * len(target), spare) if spare >= 0 else 0


def _word_timings(heard: Posteriors, target: str, path: Integers, y: Floats) -> tuple[Span, ...]:
    """A word includes its space, since a model may finish spelling early. Letter i is state 2i + 1."""
    words = []
    for word in WORD.finditer(target):
        t = np.arange(*np.searchsorted(path, [2 * word.start() + 1, 2 * word.end()]))
        letters = 2 * (word.start() + np.arange(len(word[0].strip()))) + 1
        score = np.mean([y[t[path[t] == s]].max() for s in letters])
        start, end = heard.start + heard.hop * np.array([t[0], t[-1] + 1])
        words.append(Span(word[0].strip(), float(start), float(end), float(score)))
    return tuple(words)


def _in_words(n: int) -> str:
    small = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
    return small[n] if n < len(small) else f"{n:,}"
