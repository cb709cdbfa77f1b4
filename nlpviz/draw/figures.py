"""The kinds of figure beside Plotly's. Each shows itself in a page, a notebook and an HTML file."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeAlias

import plotly.graph_objects as go

from nlpviz.draw import export
from nlpviz.draw.wire import as_pairs, describe, parts
from nlpviz.io.tables import Columns


class Portable:
    """A figure that shows itself in a notebook and saves as HTML."""

    def described(self) -> dict[str, Any]:
        """The figure as `js/figure.js` takes it."""
        raise NotImplementedError

    def _repr_html_(self) -> str:
        return export.notebook_html(self)

    def write_html(self, path: str | Path) -> None:
        """Save as one HTML file that works offline."""
        export.write_html(self, path)


@dataclass(frozen=True)
class Drawing(Portable):
    """A hand-drawn figure, made by `Canvas.drawing`."""

    width: float
    height: float
    body: str = field(repr=False)  # SVG elements
    alt: str
    table: Columns = field(repr=False)  # its numbers, saved as CSV
    centre: float | None = None  # the x that a drawing too wide for its place scrolls to

    def described(self) -> dict[str, Any]:
        data = {"width": self.width, "height": self.height, "body": self.body, "centre": self.centre}
        return parts("drawing", data, self.alt, self.table)


@dataclass(frozen=True)
class Panels(Portable):
    """Figures side by side, or with `stacked` one above another, that step and save as one."""

    figures: Sequence["Figure"]
    widths: Sequence[float] = ()  # relative; equal if left out
    stacked: bool = False

    def described(self) -> dict[str, Any]:
        panels = [describe(panel) for panel in self.figures]
        data = {"figures": panels, "widths": list(self.widths), "stacked": self.stacked}
        return parts("panels", data, " ".join(panel["alt"] for panel in panels))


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

    def described(self) -> dict[str, Any]:
        frames = [
            describe(each) for each in (self.frames if isinstance(self.frames, Sequence) else [self.frames])
        ]
        start = int(self.start) % len(self.captions)
        data = {"frames": frames, "captions": list(self.captions), "start": start, "seconds": self.seconds}
        return parts("stepper", data, frames[0]["alt"], self.table)


@dataclass(frozen=True)
class Scripted(Portable):
    """A figure that `js/<module>.js` draws. `data` is JSON, and may hold NumPy arrays and other figures."""

    module: str
    data: Mapping[str, Any] = field(repr=False)
    alt: str
    table: Columns | None = field(default=None, repr=False)  # unless the module has its own `tables()`

    def described(self) -> dict[str, Any]:
        return parts(self.module, self.data, self.alt, self.table)


@dataclass(frozen=True)
class Table(Portable):
    """Rows to read, sort and pick from. It stands alone, never inside another figure."""

    columns: Columns = field(repr=False)
    alt: str
    height: int | None = None  # in pixels, as are the next two
    row_height: int | None = None  # enough for two or three lines makes long texts wrap
    widths: Mapping[str, int] = field(default_factory=dict)  # of text columns
    formats: Mapping[str, str] = field(default_factory=dict)  # of number columns, such as "%.2f"

    def described(self) -> dict[str, Any]:
        return parts("table", {"columns": as_pairs(self.columns)}, self.alt)


Figure: TypeAlias = go.Figure | Drawing | Panels | Stepper | Scripted
