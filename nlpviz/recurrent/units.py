"""Finding the units that do a job, and other places where they do it (after LSTMVis)."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import accumulate

import numpy as np
from numpy.typing import NDArray

from nlpviz.core.errors import InputError
from nlpviz.core.plotted import Plotted
from nlpviz.recurrent.traces import Floats, GateTrace


def _running(rule: Callable[[int, str], int]) -> Callable[[str], Floats]:
    """A signal whose value at each character follows from its last value and that character."""
    return lambda text: np.array(list(accumulate(text, rule, initial=0))[1:], np.float32)


COUNT = "a's minus b's"
PROPERTIES = {
    COUNT: _running(lambda n, c: n + (c == "a") - (c == "b")),
    "inside quotes": _running(lambda n, c: 1 - n if c == '"' else 1 if c == "“" else 0 if c == "”" else n),
    "bracket depth": _running(lambda n, c: max(n + (c in "([{") - (c in ")]}"), 0)),
    "position in the line": _running(lambda n, c: 0 if c == "\n" else n + 1),
    "position in the word": _running(lambda n, c: n + 1 if c.isalpha() else 0),
    "position in the sentence": _running(lambda n, c: 0 if c in ".?!" else n + 1),
}


@dataclass(frozen=True, eq=False)
class Passages(Plotted):
    """Stretches of a text in which some units are active, best first."""

    text: str
    units: tuple[int, ...]
    spans: tuple[tuple[int, int], ...]  # (start, end)
    strengths: tuple[float, ...]  # 0 is the units' level where the signal is low, 1 where it is high


@dataclass(frozen=True, eq=False)
class UnitRanking(Plotted):
    """Units by how well one of their values follows a signal, best first."""

    text: str
    name: str  # of the value
    units: NDArray[np.intp]
    correlations: Floats  # Pearson's r, in the same order
    signal: Floats  # (time,)
    values: Floats  # (time, unit)

    def passages(self, trace: GateTrace, *, k: int = 8) -> Passages:
        """The k stretches of a text where the best units behave most as they do where the signal is high."""
        r, high = np.abs(self.correlations[:5]), self.signal > self.signal.mean()
        best = self.units[:5][r >= 0.75 * r[0]]  # those that are nearly as good as the first
        inside, outside = self.values[high][:, best].mean(0), self.values[~high][:, best].mean(0)
        # Each unit votes from 0 (at its level outside) to 1 (at its level inside).
        votes = (trace.values[self.name][:, best] - outside) / (inside - outside + 1e-9)
        strength = votes.clip(0, 1).mean(1)
        edges = np.flatnonzero(np.diff(strength > 0.6, prepend=False, append=False)).reshape(-1, 2).tolist()
        means = {(start, end): float(strength[start:end].mean()) for start, end in edges}
        spans = sorted(means, key=lambda span: -(means[span] - 0.6) * (span[1] - span[0]))[:k]
        return Passages(trace.text, tuple(best.tolist()), tuple(spans), tuple(means[span] for span in spans))


def rank_units(trace: GateTrace, signal: str | range | Floats, *, name: str = "hidden") -> UnitRanking:
    """Order the units by |r| between one of their values and a signal.

    The signal is a property's name, a number for each character, or a range of characters on which it is 1.
    """
    if name not in trace.values:
        raise InputError(f"This cell has no “{name}”: it has {', '.join(trace.values)}.")
    if isinstance(signal, str) and signal not in PROPERTIES:
        raise InputError(f"There is no property “{signal}”. The properties are {', '.join(PROPERTIES)}.")
    if isinstance(signal, range):
        signal = np.array([t in signal for t in range(len(trace.tokens))], np.float32)
    y = PROPERTIES[signal](trace.text) if isinstance(signal, str) else signal
    if len(y) != len(trace.tokens):
        raise InputError(f"The signal has {len(y):,} values, and the text {len(trace.tokens):,} characters.")
    if y.min() == y.max():
        what = f"“{signal}”" if isinstance(signal, str) else "The selection"
        raise InputError(f"{what} is the same all through this text, so no unit can be seen to track it.")
    x = trace.values[name]
    r = (y - y.mean()) @ (x - x.mean(0)) / (len(y) * y.std() * np.maximum(x.std(0), 1e-6))
    order = np.argsort(-np.abs(r), kind="stable")
    return UnitRanking(trace.text, name, order, r[order], y, x)


def properties_of(text: str) -> list[str]:
    """The properties that vary in this text."""
    counts = set(text) <= set("ab \n")
    return [name for name, f in PROPERTIES.items() if (counts or name != COUNT) and np.ptp(f(text))]


def notable_unit(trace: GateTrace, name: str) -> tuple[int, str]:
    """A unit worth seeing first, and why: it tracks a property, or else it varies most."""
    for each in properties_of(trace.text):
        ranking = rank_units(trace, each, name=name)
        if (r := abs(ranking.correlations[0])) > 0.8:
            return int(ranking.units[0]), f"tracks “{each}” (|r| = {r:.2f})"
    return int(trace.values[name].std(0).argmax()), "varies most"
