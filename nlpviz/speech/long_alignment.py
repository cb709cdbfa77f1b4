"""The sums of `textbook/ctc.py` for a clip whose whole lattice would not fit in memory.

Ten minutes have 30,000 frames and 18,000 states, but nearly all of p(target) lies close to one line through them.
The words that the model heard say roughly where that line runs, and only a band of states round it is summed.
"""

import re

import numpy as np

from nlpviz.core.progress import Progress, Report, ignore, part
from nlpviz.speech.posteriors import Posteriors
from nlpviz.speech.traces import Integers
from nlpviz.speech.word_errors import fewest_edits

BAND = 1000  # states: about 40 words on each side of the line


def sums_in_a_band(
    heard: Posteriors, target: str, states: Integers, report: Report = ignore, band: int = BAND
) -> tuple[float, Integers]:
    """The loss, and the best path's state in each frame."""
    log_y, S, W = heard.log_probabilities, len(states), min(band, len(states))
    T, line = len(log_y), _rough_path(heard, target, states, part(report, 0, 0.1))
    lowest = np.clip(line - W // 2, 0, S - W)  # the band's first state in each frame
    jump = np.where(states != np.append(states[:2], states[:-2])[:S], 0, -np.inf)  # ln 1 or ln 0

    # One frame of α, and the same with max in place of +. Two empty states stand before the first.
    alpha, best = np.full((2, 2 + S), -np.inf)
    alpha[2:4] = best[2:4] = log_y[0, states[:2]]
    came = np.zeros((T, W), np.int8)  # from how many states back the best path came
    for t in range(1, T):
        if t % 1000 == 0:
            report(Progress(0.1 + 0.9 * t / T, f"frame {t:,} of {T:,}"))
        s = int(lowest[t])
        here, one_back, two_back = (slice(s + 2 - back, s + 2 - back + W) for back in range(3))
        y, may_jump = log_y[t, states[s : s + W]], jump[s : s + W]
        alpha[here] = np.logaddexp(np.logaddexp(alpha[here], alpha[one_back]), alpha[two_back] + may_jump) + y
        ways = np.stack([best[here], best[one_back], best[two_back] + may_jump])
        came[t], best[here] = ways.argmax(axis=0), ways.max(axis=0) + y
        alpha[s : s + 2] = best[s : s + 2] = -np.inf  # the band has left these behind

    path, s = np.empty(T, int), S - 1 - int(best[-2] > best[-1])
    for t in reversed(range(T)):
        path[t] = s
        s -= int(came[t, s - lowest[t]])
    return -float(np.logaddexp(alpha[-1], alpha[-2])), path


def _rough_path(heard: Posteriors, target: str, states: Integers, report: Report) -> Integers:
    """A path that spells the target, and passes close to the words that the model heard as written."""
    T, letters = len(heard.log_probabilities), states[1::2]
    if not len(letters):
        return np.zeros(T, int)
    said = list(re.finditer(r"\S+", target))
    winners = heard.log_probabilities.argmax(axis=1)
    frames = np.flatnonzero((winners > 0) & (np.diff(winners, prepend=0) != 0))  # of each letter heard
    found = list(re.finditer(r"\S+", heard.greedy()))

    anchors, i, j = [(-1, 0)], 0, 0  # (letter of the target, frame)
    for edit in fewest_edits([word[0] for word in said], [word[0] for word in found], report):
        if edit.kind == "match":
            anchors.append((said[i].start(), int(frames[found[j].start()])))
        i, j = i + (edit.kind != "insertion"), j + (edit.kind != "deletion")
    places, times = zip(*anchors, (len(letters), T), strict=True)
    wanted = np.interp(np.arange(len(letters)), places, times).astype(int)

    # A letter needs a frame, and a double letter two. So a letter's delay after its earliest frame never shrinks.
    earliest = np.cumsum(np.append(0, 1 + (letters[1:] == letters[:-1])))
    delay = np.clip(wanted - earliest, 0, T - 1 - earliest[-1])
    delay = (np.maximum.accumulate(delay) + np.minimum.accumulate(delay[::-1])[::-1]) // 2
    return 2 * np.searchsorted(earliest + delay, np.arange(T), side="right")
