"""The Plotly charts that topics share. Labels are users' text: they sit at integer positions, escaped."""

import html
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np
import plotly.graph_objects as go
from numpy.typing import ArrayLike

from nlpviz.draw import theme
from nlpviz.draw.svg import text_width
from nlpviz.draw.wire import as_pairs
from nlpviz.io.tables import Columns

MOST_TICKS = 70  # more labels than this cannot be read, so the axis shows positions and hovering shows labels
MOST_NUMBERS = 160  # cells that can each show their number
# Margins that hold usual ticks and an axis title. Plotly grows one that is too small, but then draws twice.
ROOM_LEFT, ROOM_BELOW = 74, 56
_TEMPLATE = go.layout.Template(theme.TEMPLATE)


def literal(text: object) -> str:
    """Text that Plotly shows as typed, in a tick, label, title or hover."""
    return html.escape(str(text), quote=False).replace("\n", "↵")


def literals(texts: Iterable[object]) -> list[str]:
    return [literal(text) for text in texts]


def chart(
    *traces: Any,
    alt: str,
    x: str = "",
    y: str = "",
    title: str = "",
    height: int = theme.HEIGHT,
    table: Columns | None = None,
    **layout: Any,
) -> go.Figure:
    """Every chart starts here. `alt` says what it shows to someone who cannot see it; `x` and `y` name the axes.

    Its CSV holds the numbers of its traces under their axes' names, unless `table` gives better ones.
    """
    base = {
        "template": _TEMPLATE,
        "meta": {"alt": alt, "table": dict(as_pairs(table))} if table else {"alt": alt},
        "height": height,
        "xaxis": {"title": {"text": x}},
        "yaxis": {"title": {"text": y}},
    }
    if title:
        base |= {"title": {"text": literal(title)}, "margin": {"t": 34}}
    return go.Figure(traces, _merged(base, layout))


def _merged(layout: Mapping[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
    """As Plotly's `update_layout` would merge them, which takes longer than making the whole figure."""
    nested = {
        key: _merged(layout[key], value)
        for key, value in changes.items()
        if isinstance(value, Mapping) and isinstance(layout.get(key), Mapping)
    }
    return {**layout, **changes, **nested}


def ticks(labels: Sequence[object]) -> dict[str, Any]:
    """Axis settings that write `labels` at 0, 1, 2, ..., so that repeats stay apart."""
    if len(labels) > MOST_TICKS:
        return {}
    return {"tickmode": "array", "tickvals": list(range(len(labels))), "ticktext": literals(labels)}


def _room_for(labels: Sequence[object]) -> float:
    """The left margin for these tick labels. Plotly would widen it for longer ones."""
    return min(30 + max((text_width(str(label), 15) for label in labels[:MOST_TICKS]), default=0), 160)


def heatmap(
    values: ArrayLike,
    *,
    alt: str,
    rows: Sequence[object] | None = None,
    columns: Sequence[object] | None = None,
    x: str = "",
    y: str = "",
    value: str = "value",
    signed: bool = False,
    limit: float | None = None,
    numbers: str | None = None,
    mark: tuple[int | None, int | None] | None = None,
    **options: Any,
) -> go.Figure:
    """A (row, column) matrix, first row on top. A click reports `.row` and `.column`.

    The scale runs from 0, or with `signed` from minus `limit`, to `limit` (default: the largest size).
    `numbers` is a format such as ".2f", written in the cells of a small matrix. `mark` outlines a
    (row, column); None for either means all. `options` go to `chart`.
    """
    z = np.asarray(values, np.float32)
    rows, columns = ([] if labels is None else list(labels) for labels in (rows, columns))
    limit = limit or float(np.abs(z[np.isfinite(z)]).max(initial=0)) or 1.0
    trace = go.Heatmap(
        z=z,
        zmin=-limit if signed else 0,
        zmax=limit,
        colorscale=theme.DIVERGING if signed else theme.SEQUENTIAL,
        colorbar={
            "title": {"text": value, "side": "right", "font": {"size": 15}},
            "thickness": 12,
            "outlinewidth": 0,
        },
        xgap=int(z.size <= 900),
        ygap=int(z.size <= 900),
        texttemplate=f"%{{z:{numbers}}}" if numbers and z.size <= MOST_NUMBERS else None,
        hoverongaps=False,
        # The browser writes each cell's hover text and the CSV from these, so they travel once.
        meta={"rows": literals(rows), "columns": literals(columns), "value": value},
    )
    plain = {"showgrid": False, "zeroline": False, "ticks": ""}
    layout: dict[str, Any] = {
        "xaxis": plain | (ticks(columns) if columns else {}),
        "yaxis": plain | (ticks(rows) if rows else {}) | {"autorange": "reversed"},
    }
    if mark:
        (y0, y1), (x0, x1) = ((0, n - 1) if i is None else (i, i) for i, n in zip(mark, z.shape, strict=True))
        box = {"x0": x0 - 0.5, "x1": x1 + 0.5, "y0": y0 - 0.5, "y1": y1 + 0.5}
        layout["shapes"] = [{"type": "rect", **box, "line": {"color": theme.RED, "width": 2}}]
    return chart(trace, alt=alt, x=x, y=y, **_merged(layout, options))


def bars(
    labels: Sequence[object],
    values: ArrayLike | Mapping[str, ArrayLike],
    *,
    alt: str,
    value: str,
    numbers: str = ".3f",
    highlight: Iterable[int] = (),
    limits: tuple[float, float] | None = None,
    **options: Any,
) -> go.Figure:
    """Horizontal bars, first on top, each with its number; a mapping gives named groups. A click reports `.row`."""
    groups = values if isinstance(values, Mapping) else {value: values}
    chosen, patterns = set(highlight), ("", "/", ".", "x", "\\", "+")
    traces = [
        go.Bar(
            x=np.asarray(group, float),
            y=list(range(len(labels))),
            name=literal(name),
            orientation="h",
            marker={
                "color": [
                    theme.ORANGE if i in chosen else theme.CATEGORIES[g % 8] for i in range(len(labels))
                ],
                "pattern": {"shape": patterns[g % 6], "fillmode": "overlay", "fgopacity": 0.35},
            },
            texttemplate=f"%{{x:{numbers}}}",
            textposition="outside",
            cliponaxis=False,
            hovertext=literals(labels),
            hovertemplate=f"%{{hovertext}}: %{{x:{numbers}}}<extra></extra>",
        )
        for g, (name, group) in enumerate(groups.items())
    ]
    plain = {"autorange": "reversed", "showgrid": False, "zeroline": False, "ticksuffix": " "}
    layout = {
        "height": min(theme.HEIGHT, 90 + 30 * len(labels) * len(groups)),
        "xaxis": {"range": limits},
        "yaxis": ticks(labels) | plain,
        "margin": {"l": _room_for(labels), "r": 52, "b": ROOM_BELOW},
        "showlegend": len(groups) > 1,
    }
    return chart(*traces, alt=alt, x=value, **_merged(layout, options))


def lines(
    series: Mapping[str, tuple[ArrayLike, ArrayLike]], *, alt: str, log: bool = False, **options: Any
) -> go.Figure:
    """Named (x, y) curves, told apart by dash as well as colour. `log` makes the vertical axis logarithmic."""
    dashes = ("solid", "dash", "dot", "dashdot", "longdash", "longdashdot")
    traces = [
        go.Scatter(
            x=np.asarray(x),
            y=np.asarray(y),
            name=literal(name),
            mode="lines+markers" if np.size(x) <= 25 else "lines",
            line={"dash": dashes[i % 6], "width": 2.5},
        )
        for i, (name, (x, y)) in enumerate(series.items())
    ]
    layout = {
        "yaxis": {"type": "log", "exponentformat": "power"} if log else {},
        "margin": {"l": ROOM_LEFT, "r": 18, "b": ROOM_BELOW if options.get("x") else 10}
        | ({"t": 44} if options.get("showlegend", len(series) > 1) else {}),
    }
    return chart(*traces, alt=alt, **_merged(layout, options))
