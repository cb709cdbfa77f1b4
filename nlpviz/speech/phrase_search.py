"""Finding a typed phrase in a CTC model's frames: the best path through its letters, anywhere.

With c_t(k) = ln y_t(k) - max_j ln y_t(j), a path's total is its log-ratio to the best free path.
"""

import numpy as np

from nlpviz.speech.alphabet import spell
from nlpviz.speech.posteriors import Posteriors
from nlpviz.speech.traces import Floats, Integers, Span
from nlpviz.textbook.ctc import sources, with_blanks

# A model spells a new name by ear, so a letter may stand in for one that sounds like it.
ALIKE = ("aeiouy", "ckqg", "szc", "td", "pb", "vfb", "mn", "jg", "xkc")
SUBSTITUTION = 4.0  # what that costs, in nats
PAUSE = 0.24  # seconds of blank that end a word as well as a space does
TIME_COST = 1.0  # nats for each second inside the phrase, or its words could lie a minute apart
CREDIT, CLEAR = 0.3, 9.0  # the share of the evidence that is added, up to CLEAR nats a letter


def _stay(entering: Floats, c: Floats) -> tuple[Floats, Integers]:
    """One state at all times: v_t = max(v_{t-1}, entering_t) + c_t, and when its best path entered.

    With C the running sum of c, v_t = C_t + max_{u ≤ t} (entering_u - C_{u-1}): no loop over time.
    """
    C = np.cumsum(c, dtype=float)
    offer = entering - (C - c)
    best = np.maximum.accumulate(offer)
    return C + best, np.maximum.accumulate(np.where(offer == best, np.arange(len(c)), 0))


def _later(v: np.ndarray, first: float) -> np.ndarray:
    return np.concatenate([np.full(1, first, v.dtype), v[:-1]])


def _boundary(blank: Floats, space: Floats, pause: int) -> Floats:
    """The best total of a word boundary just before each frame, or "Alexander" would be "alexa"."""
    paused = np.convolve(blank, np.ones(pause))[: len(blank)]
    marked = np.maximum(space, paused)
    return _later(np.maximum(marked, _stay(_later(marked, 0), blank)[0]), 0)


def search(posteriors: Posteriors, phrase: str) -> tuple[Floats, Integers]:
    """For each frame, the score of the phrase ending there, and the frame at which it began."""
    log_y, symbols = posteriors.log_probabilities, posteriors.symbols
    top = log_y.max(axis=1)

    def cost(k: int) -> Floats:
        alike = [symbols.index(s) for group in ALIKE if symbols[k] in group for s in group if s in symbols]
        return np.maximum(log_y[:, k], log_y[:, alike].max(axis=1, initial=-np.inf) - SUBSTITUTION) - top

    blank, space, pause = cost(0), cost(symbols.index(" ")), round(PAUSE / posteriors.hop)
    states = with_blanks(spell(phrase, symbols))
    frames = np.arange(len(log_y))
    entering, began = _boundary(blank, space, pause), frames
    behind, behind_began = np.full(len(log_y), -np.inf), frames
    for s in range(1, len(states) - 1):
        v, entered = _stay(entering, cost(states[s]) - TIME_COST * posteriors.hop)
        starts = began[entered]
        # State s + 1 is entered from this one, or by a jump from the one behind.
        jumped = (behind > v) & (s - 1 in sources(states, s + 1))
        entering = _later(np.where(jumped, behind, v), -np.inf)
        began = _later(np.where(jumped, behind_began, starts), 0)
        behind, behind_began = v, starts
    ratio = v + _boundary(blank[::-1], space[::-1], pause)[::-1]

    # An unsure model gives every phrase a fair ratio, so add how sure it is that it heard letters.
    heard = np.concatenate([[0], np.cumsum(-np.maximum(blank, space), dtype=float)])
    evidence = (heard[frames + 1] - heard[starts]) / len(phrase)
    return ratio / len(phrase) + CREDIT * (np.minimum(evidence, CLEAR) - CLEAR), starts


def whole_words(posteriors: Posteriors, first: int, last: int) -> Span:
    """The words heard in these frames, timed from just after the word before until well past their end."""
    begin, pause = max(first - 100, 0), round(PAUSE / posteriors.hop)
    path = posteriors.log_probabilities[begin : last + 100].argmax(axis=1)
    is_space = path == posteriors.symbols.index(" ")
    letters = np.flatnonzero((path > 0) & ~is_space)
    word = np.cumsum(is_space)[letters] + np.cumsum(np.diff(letters, prepend=0) > pause)  # a number for each
    letters += begin
    own = letters[np.isin(word, word[(letters >= first) & (letters <= last)])]
    first, last = own.min(initial=first), own.max(initial=last)
    before = letters[letters < first].max(initial=-99)
    start, end = max(first - 8, min(before + 2, first - 2)), last + 23
    text = " ".join(posteriors.frames(first, last + 1).greedy().split())
    return Span(text, float(start * posteriors.hop), float(end * posteriors.hop), 0.0)
