"""Connectionist temporal classification (Graves, Fernández, Gomez and Schmidhuber, 2006)."""

import itertools
import math
import re
import unicodedata
from collections.abc import Sequence

import numpy as np

from nlpviz.core.errors import InputError
from nlpviz.speech.traces import Floats, Integers, Lattice, Posteriors, Span

BLANK = "_"
WAV2VEC2 = "facebook/wav2vec2-base-960h"
MAX_CELLS = 20_000_000


def collapse(path: Sequence[str]) -> str:
    """Merge repeats, then drop blanks."""
    return "".join(symbol for symbol, _ in itertools.groupby(path) if symbol != BLANK)


def frames_needed(target: str) -> int:
    """One for each letter, and a blank between each equal pair."""
    return len(target) + sum(a == b for a, b in itertools.pairwise(target))


def count_alignments(target: str, frames: int) -> int:
    """Share the spare frames among the 2U + 1 states, by stars and bars."""
    spare = frames - frames_needed(target)
    return math.comb(spare + 2 * len(target), spare) if spare >= 0 else 0


def plain(text: str) -> str:
    """Text as a speech model writes it: lower case, with no accents or punctuation."""
    letters = unicodedata.normalize("NFKD", text.replace("\u2019", "'").casefold())
    letters = "".join(c for c in letters if not unicodedata.combining(c))
    return " ".join(re.findall(r"[^\W_]+(?:'[^\W_]+)*", letters))


def spell(text: str, symbols: Sequence[str]) -> Integers:
    for letter in text:
        if letter not in symbols[1:]:
            advice = "write numbers as words" if letter.isdigit() else "it knows only these"
            known = "".join(sorted(symbols[1:])).strip()
            raise InputError(f"The model has no letter “{letter}”; {advice} ({known}).")
    return np.array([symbols.index(letter) for letter in text], int)


def with_blanks(letters: Integers) -> tuple[Integers, Floats]:
    """The states, and 0 where a state may be reached by jumping a blank (else -inf)."""
    states = np.zeros(2 * len(letters) + 1, int)
    states[1::2] = letters
    jump = np.full(len(states), -np.inf)
    jump[2:][states[2:] != states[:-2]] = 0  # never between equal letters: they would merge
    return states, jump


def _sweep(log_y: Floats, jump: Floats, combine: np.ufunc) -> Floats:
    """α_t(s) = (α_{t-1}(s) ⊕ α_{t-1}(s-1) ⊕ α_{t-1}(s-2)) · y_t(s), in logs."""
    T, S = log_y.shape
    alpha = np.full((T, S + 2), -np.inf)  # two states of padding stand before the first
    alpha[0, 2:4] = log_y[0, :2]
    for t in range(1, T):
        stay, step, leap = alpha[t - 1, 2:], alpha[t - 1, 1:-1], alpha[t - 1, :-2] + jump
        alpha[t, 2:] = combine(combine(stay, step), leap) + log_y[t]
    return alpha[:, 2:]


def align(posteriors: Posteriors, target: str) -> Lattice:
    """Sum over every alignment of the target (⊕ is +), and find the best one (⊕ is max)."""
    T, needed = len(posteriors.log_probabilities), max(1, frames_needed(target))
    if needed > T:
        raise InputError(
            f"The target needs {_in_words(needed)} frames, one for each letter and a blank between"
            f" equal letters, and has only {_in_words(T)}."
        )
    states, jump = with_blanks(spell(target, posteriors.symbols))
    if T * len(states) > MAX_CELLS:
        raise InputError(f"The lattice would pass the limit of {MAX_CELLS:,} cells.")
    log_y = posteriors.log_probabilities[:, states]
    alpha, best = _sweep(log_y, jump, np.logaddexp), _sweep(log_y, jump, np.maximum)

    path = np.empty(T, int)
    s = len(states) - 1 - int(best[-1, ::-1][:2].argmax())  # end on the last blank or letter
    for t in reversed(range(T)):
        path[t] = s
        s = max(sources(states, s), key=best[t - 1].__getitem__)
    return Lattice(
        posteriors,
        states,
        alpha,
        path,
        best_log_probability=float(best[-1, path[-1]]),
        alignments=count_alignments(target, T),
        loss=-float(np.logaddexp.reduce(alpha[-1, -2:])),
        words=_word_timings(posteriors, target, path, log_y),
    )


def sources(states: Integers, s: int) -> list[int]:
    """The states that a path can be in one frame before state s."""
    reach = 2 if s >= 2 and states[s] != states[s - 2] else 1
    return list(range(max(0, s - reach), s + 1))


def _word_timings(heard: Posteriors, target: str, path: Integers, log_y: Floats) -> tuple[Span, ...]:
    words = []
    for word in re.finditer(
        r"\S+ ?", target
    ):  # a model may finish spelling early, and fill the word with its space
        t = np.arange(*np.searchsorted(path, [2 * word.start() + 1, 2 * word.end()]))
        on_letters = t[path[t] % 2 == 1]
        sureness = float(np.exp(log_y[on_letters, path[on_letters]]).mean())
        start, end = heard.start + heard.hop * np.array([t[0], t[-1] + 1])
        words.append(Span(word[0].strip(), float(start), float(end), sureness))
    return tuple(words)


def _in_words(n: int) -> str:
    small = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
    return small[n] if n < len(small) else f"{n:,}"


def uniform(target: str, frames: int) -> Posteriors:
    """A model that knows nothing: the blank and each letter of the target are equally likely."""
    symbols = (BLANK, *dict.fromkeys(target))
    return Posteriors(np.full((frames, len(symbols)), -math.log(len(symbols))), symbols, hop=1.0)
