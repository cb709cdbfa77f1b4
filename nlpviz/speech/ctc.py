"""A CTC path collapsed, and a target aligned with a model's frames. The sums are in `textbook/ctc.py`."""

import itertools
import math
import re
from dataclasses import dataclass

import numpy as np

from nlpviz.core.errors import InputError
from nlpviz.core.plotted import Plotted
from nlpviz.speech.alphabet import spell
from nlpviz.speech.posteriors import Posteriors
from nlpviz.speech.traces import Floats, Integers, Span, audacity_labels
from nlpviz.textbook import ctc

MAX_CELLS = 20_000_000
MOST_FRAMES, MOST_LETTERS = 90, 16  # in a lattice that is drawn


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
    states: Integers  # the symbol of each state
    log_alpha: Floats  # (time, state)
    best_path: Integers  # the state in each frame of the likeliest alignment
    best_log_probability: float
    alignments: int
    loss: float  # -ln p(target | audio)
    words: tuple[Span, ...]  # scored by the mean probability of their letters

    def occupancy(self) -> Floats:
        """The share of p(target) that passes through each cell, as (time, state)."""
        return ctc.occupancy(self.posteriors.log_probabilities, self.states)

    def of_word(self, index: int) -> "Lattice":
        """One word's lattice, over the frames that the best path gives it and one more on each side."""
        word, heard = self.words[index], self.posteriors
        first, last = (round((t - heard.start) / heard.hop) for t in (word.start, word.end))
        return align(heard.frames(max(first - 1, 0), min(last + 1, first - 1 + MOST_FRAMES)), word.text)

    def audacity_labels(self) -> str:
        return audacity_labels(self.words)


def collapse_path(path: str) -> CollapsedPath:
    """The text that a CTC path spells. The path has one symbol a frame, with _ for the blank."""
    text = ctc.collapse(path)
    return CollapsedPath(path, text, _frames_needed(text), _count_alignments(text, len(path)))


def as_target(text: str) -> str:
    """The models end every word with a space."""
    return "".join(f"{word} " for word in text.split())


def align(posteriors: Posteriors, target: str | None = None) -> Lattice:
    """The CTC sum over every alignment of a text with a clip's frames, and the best alignment.

    The default target is what the model heard.
    """
    target = as_target(posteriors.greedy()) if target is None else target
    log_y, needed = posteriors.log_probabilities, max(1, _frames_needed(target))
    if needed > (T := len(log_y)):
        raise InputError(
            f"The target needs {_in_words(needed)} frames, one for each letter and a blank between"
            f" equal letters, and has only {_in_words(T)}."
        )
    states = ctc.with_blanks(spell(target, posteriors.symbols))
    if T * len(states) > MAX_CELLS:
        raise InputError(f"The lattice would pass the limit of {MAX_CELLS:,} cells.")
    alpha, path = ctc.forward(log_y, states), ctc.best_path(log_y, states)
    along_path = log_y[np.arange(T), states[path]]
    return Lattice(
        posteriors,
        states,
        alpha,
        path,
        best_log_probability=float(along_path.sum(dtype=float)),
        alignments=_count_alignments(target, T),
        loss=ctc.loss(alpha),
        words=_word_timings(posteriors, target, path, np.exp(along_path)),
    )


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
    for word in re.finditer(r"\S+ ?", target):
        t = np.arange(*np.searchsorted(path, [2 * word.start() + 1, 2 * word.end()]))
        on_letters = t[path[t] % 2 == 1]
        start, end = heard.start + heard.hop * np.array([t[0], t[-1] + 1])
        words.append(Span(word[0].strip(), float(start), float(end), float(y[on_letters].mean())))
    return tuple(words)


def _in_words(n: int) -> str:
    small = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
    return small[n] if n < len(small) else f"{n:,}"
