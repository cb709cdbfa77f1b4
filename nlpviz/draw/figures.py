"""The kinds of figure beside Plotly's. Each shows itself in a page, a notebook and an HTML file."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeAlias

import plotly.graph_objects as go

from nlpviz.tables import Columns


class Portable:
    """What lets a figure leave the app."""

    def _repr_html_(self) -> str:
        from nlpviz.draw.export import notebook_html

        return notebook_html(self)

    def write_html(self, path: str | Path) -> None:
        """Save as one HTML file that works offline."""
        from nlpviz.draw.export import write_html

        write_html(self, path)


@dataclass(frozen=True)
class Drawing(Portable):
    """A hand-drawn figure, made by `Canvas.drawing`."""

    width: float
    height: float
    body: str = field(repr=False)  # SVG elements
    alt: str
    table: Columns = field(repr=False)  # its numbers, saved as CSV


@dataclass(frozen=True)
class Panels(Portable):
    """Figures side by side, or with `stacked` one above another, that step and save as one."""

    figures: Sequence["Figure"]
    widths: Sequence[float] = ()  # relative; equal if left out
    stacked: bool = False


@dataclass(frozen=True)
class Stepper(Portable):
    """A process that the browser steps through: play, pause, scrub, arrow keys.

    `frames` is a figure for each caption; or, much smaller, one figure whose drawn marks say at which
    `steps` they show. `start` is the first step shown, and may count from the end.
    """

    frames: "Sequence[Figure] | Figure" = field(repr=False)
    captions: Sequence[str] = field(repr=False)  # plain text: what happens at each step
    start: int = 0
    seconds: float = 0.8  # a step, when playing
    table: Columns | None = field(default=None, repr=False)  # the CSV; by default that of the frame shown


@dataclass(frozen=True)
class Scripted(Portable):
    """A figure that `js/<module>.js` draws. `data` is JSON, and may hold NumPy arrays and other figures."""

    module: str
    data: Mapping[str, Any] = field(repr=False)
    alt: str
    table: Columns | None = field(default=None, repr=False)  # unless the module has its own `table()`


Figure: TypeAlias = go.Figure | Drawing | Panels | Stepper | Scripted
