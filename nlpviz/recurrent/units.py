"""Finding the units that do a job, and other places where they do it (after LSTMVis)."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from nlpviz.core.errors import InputError
from nlpviz.core.plotted import Plotted
from nlpviz.recurrent.properties import PROPERTIES, properties_of
from nlpviz.recurrent.traces import Floats, GateTrace

STRONG, WEAK = 0.8, 0.5  # a unit tracks a signal from the first |r| up, and under the second not at all


def strength(r: float) -> str:
    """A correlation in a word. It is rounded first, as it is where it is shown."""
    size = round(abs(float(r)), 2)
    return "strong" if size >= STRONG else "weak" if size >= WEAK else "none"


def correlations(y: Floats, x: Floats) -> Floats:
    """Pearson's r between a signal y, shaped (time,), and each unit of x, shaped (time, unit)."""
    return np.asarray((y - y.mean()) @ (x - x.mean(0)) / (len(y) * y.std() * np.maximum(x.std(0), 1e-6)))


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
    tracked: str = ""  # the signal's name, if it is a property

    def check(self, trace: GateTrace, rank: int = 0) -> float | None:
        """How well the unit in place `rank` does on another text, where a match by chance fails.

        It is 0 for a unit that turns the other way there, and None unless the property varies there.
        """
        if not self.tracked or not np.ptp(y := PROPERTIES[self.tracked](trace.text)):
            return None
        (r,) = correlations(y, trace.values[self.name][:, self.units[[rank]]])
        return max(float(r * np.sign(self.correlations[rank])), 0.0)

    def verdict(self, other: GateTrace | None = None, rank: int = 0) -> str:
        """That unit's `strength`; or "chance" if it seems to match here, and does not on the `other` text."""
        here, again = strength(self.correlations[rank]), self.check(other, rank) if other else None
        return "chance" if here != "none" and again is not None and strength(again) == "none" else here

    def passages(self, trace: GateTrace, *, k: int = 8) -> Passages:
        """The k stretches of a text where the best units behave most as they do where the signal is high."""
        r, high = np.abs(self.correlations[:5]), self.signal > self.signal.mean()
        best = self.units[:5][r >= 0.75 * r[0]]  # those that are nearly as good as the first
        inside, outside = self.values[high][:, best].mean(0), self.values[~high][:, best].mean(0)
        # Each unit votes from 0 (at its level outside) to 1 (at its level inside).
        votes = (trace.values[self.name][:, best] - outside) / (inside - outside + 1e-9)
        match = votes.clip(0, 1).mean(1)
        edges = np.flatnonzero(np.diff(match > 0.6, prepend=False, append=False)).reshape(-1, 2).tolist()
        means = {(start, end): float(match[start:end].mean()) for start, end in edges}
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
    r = correlations(y, x)
    order = np.argsort(-np.abs(r), kind="stable")
    return UnitRanking(trace.text, name, order, r[order], y, x, signal if isinstance(signal, str) else "")


def notable_unit(trace: GateTrace, name: str) -> tuple[int, str]:
    """A unit worth seeing first, and why: it tracks a property, or else it varies most."""
    for each in properties_of(trace.text):
        ranking = rank_units(trace, each, name=name)
        changes = np.diff(ranking.signal)
        goes_both_ways = changes.min() < 0 < changes.max()  # or any unit that drifts would match
        if goes_both_ways and strength(r := abs(ranking.correlations[0])) == "strong":
            return int(ranking.units[0]), f"tracks “{each}” in this text (|r| = {r:.2f})"
    return int(trace.values[name].std(0).argmax()), "varies most"
