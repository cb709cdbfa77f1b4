"""How long work tells of its progress, and how it is stopped.

A long function takes `report: Report = ignore` and calls it a few times a second. Whoever
passed `report` in stops the work by raising `Cancelled` from it.
"""

import warnings
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from nlpviz.core.summary import Summary


@dataclass(frozen=True)
class Progress:
    fraction: float  # 0 to 1
    note: str = ""
    step: float | None = None  # where `curves` lie on the horizontal axis
    curves: Mapping[str, float] = field(default_factory=dict)  # the newest point of each live curve
    snapshot: Any = None  # anything that a page can draw meanwhile; never changed afterwards
    summary: Summary | None = None  # of a file, when its reader has ended
    cannot_pause: bool = False  # a long stage comes next, which goes on even while `report` waits


Report = Callable[[Progress], None]


class Cancelled(Exception):
    """The user stopped the work."""


def ignore(progress: Progress) -> None:
    """The report for work that nobody watches. It only warns of what a reader left out of a file."""
    if (summary := progress.summary) and summary.left_out and progress.fraction == 1:
        warnings.warn(f"Left out of {summary.name}: {' '.join(summary.faults(10))}", stacklevel=2)


def part(report: Report, start: float, end: float, name: str = "") -> Report:
    """A report for one stage, which fills `start` to `end` of the whole. `name` goes before its curves' names."""

    def report_part(progress: Progress) -> None:
        curves = {f"{name} {curve}".strip(): value for curve, value in progress.curves.items()}
        report(replace(progress, fraction=start + (end - start) * progress.fraction, curves=curves))

    return report_part
