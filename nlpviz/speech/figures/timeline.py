"""Rows that share one time axis, and the playhead that crosses them."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
import plotly.graph_objects as go
from numpy.typing import ArrayLike

from nlpviz.draw import Scripted, Table, chart, literal, text_width, theme
from nlpviz.draw.charts import ROOM_LEFT
from nlpviz.speech.audio import encode, resample
from nlpviz.speech.sounds import add_chimes
from nlpviz.speech.traces import Audio, Floats, Span, View

COLUMNS = 720  # no more than the pixels, or the browser would drop some
MOST_BOXES, MOST_TALL_BOXES, MOST_BUTTONS, MOST_NAMES = 200, 40, 50, 16
PLOT_WIDTH = 760  # pixels between the margins, roughly
SOUND_SECONDS = 30  # of sound sent at a time
ROW_AXIS = {"fixedrange": True, "showgrid": False, "zeroline": False, "anchor": "x", "tickfont": {"size": 13}}
COLOUR_BAR = {"x": 1, "ypad": 0, "thickness": 10, "outlinewidth": 0, "tickfont": {"size": 13}}
PLAYHEAD = {"playhead": float}  # what the browser keeps of a figure with sound


@dataclass(frozen=True)
class Row:
    traces: Sequence[dict[str, Any]]
    title: str
    share: float  # of the height, relative to the other rows
    axis: Mapping[str, Any] = field(default_factory=dict)


def seen(spans: Sequence[Span], view: View) -> list[Span]:
    return [span for span in spans if span.end >= view[0] and span.start <= view[1]]


def stack(
    rows: Sequence[Row], view: View, *, alt: str, height: int = 370, boxes: Sequence[Span] = (), **layout: Any
) -> go.Figure:
    """The rows from top to bottom. The last owns Plotly's first y axis. `boxes` are labelled stretches."""
    gap, traces, bottom = 12 / height, [], 0.0
    unit = (1 - gap * (len(rows) - 1)) / sum(row.share for row in rows)
    for i, row in enumerate(reversed(rows)):
        n, top = str(i + 1) if i else "", min(1.0, bottom + row.share * unit)
        title = {"text": row.title, "font": {"size": 14}}
        layout[f"yaxis{n}"] = ROW_AXIS | {"domain": [bottom, top], "title": title, **row.axis}
        for trace in row.traces:
            place = {"y": (bottom + top) / 2, "len": top - bottom}
            bar = {"colorbar": COLOUR_BAR | trace["colorbar"] | place} if "colorbar" in trace else {}
            traces.append({"hoverinfo": "none", "showlegend": False, **trace, "yaxis": f"y{n}", **bar})
        bottom = top + gap
    shown = seen(boxes, view)
    # Many tall boxes would hide the rows, so then they are a strip above them.
    y0, y1, width = (0, 1, 2) if len(shown) <= MOST_TALL_BOXES else (1.01, 1.05, 1)
    line = {"color": theme.GREEN, "width": width}
    outlines = [
        {"type": "rect", "yref": "paper", "x0": b.start, "x1": b.end, "y0": y0, "y1": y1, "line": line}
        for b in _joined(shown, view)
    ]
    names = _names(shown, view) if len(shown) <= MOST_NAMES else []
    has_bar = any("colorbar" in trace and trace.get("showscale", True) for trace in traces)
    over = 26 + max((name["yshift"] for name in names), default=0) if boxes else 20
    margin = {"t": over, "l": ROOM_LEFT, "r": 84 if has_bar else 10, "b": 64}
    settings = {
        "xaxis": {"range": view, "showgrid": False, "zeroline": False, "anchor": "y", "ticks": "outside"},
        "shapes": outlines + layout.pop("shapes", []),
        "annotations": names,
        "margin": margin | layout.pop("margin", {}),
        "hoverdistance": -1,
        "modebar": {"remove": ["zoom2d", "pan2d", "resetViews"]},
    }
    return chart(*traces, alt=alt, x="Time (s)", height=height, **(settings | layout))


def _joined(boxes: Sequence[Span], view: View) -> list[Span]:
    """Of too many boxes, those that lie within a few pixels of one another become one."""
    if len(boxes) <= MOST_BOXES:
        return list(boxes)
    joined: list[Span] = []
    for box in sorted(boxes, key=lambda box: box.start):
        if joined and box.start - joined[-1].end < (view[1] - view[0]) / MOST_BOXES:
            joined[-1] = replace(joined[-1], end=max(joined[-1].end, box.end))
        else:
            joined.append(box)
    return joined


def _names(boxes: Sequence[Span], view: View) -> list[dict[str, Any]]:
    """A name over each box. One that would run into the last stands a line higher."""
    names, free_from = [], -math.inf
    for box in boxes:
        x = (max(box.start, view[0]) + min(box.end, view[1])) / 2
        half = (text_width(box.text) / 2 + 2) / PLOT_WIDTH * (view[1] - view[0])  # in seconds
        raised = x - half < free_from
        free_from = free_from if raised else x + half
        place = {"x": x, "y": 1, "yref": "paper", "yanchor": "bottom", "yshift": 17 if raised else 0}
        names.append({"text": literal(box.text), "showarrow": False, **place})
    return names


def curve(name: str, y: ArrayLike, colour: str, width: float, **more: Any) -> dict[str, Any]:
    line = {"color": colour, "width": width}
    return {"type": "scatter", "mode": "lines", "name": literal(name), "y": y, "line": line, **more}


def picture(
    z: np.ndarray, seconds: Floats, rows: Sequence[str], value: str, unit: str, /, **style: Any
) -> dict[str, Any]:
    """A (row, time) heatmap. `rows`, `value` and `unit` name its numbers under the pointer and in the CSV."""
    step = float(seconds[1] - seconds[0]) if len(seconds) > 1 else 0.01
    meta = {"rows": list(rows), "unit": unit, "value": f"{value} ({unit})" if unit else value}
    return {"type": "heatmap", "z": z, "x0": float(seconds[0]), "dx": step, "meta": meta, **style}


def highest(values: Floats, seconds: Floats, view: View) -> tuple[Floats, Floats]:
    """The (row, time) values in view, in at most COLUMNS columns. Each keeps its peak."""
    first, last = np.searchsorted(seconds, view)
    first, last = max(first - 1, 0), min(last + 1, len(seconds))
    edges = np.arange(0, last - first, math.ceil((last - first) / COLUMNS))
    return np.maximum.reduceat(values[:, first:last], edges, axis=1), seconds[first:last][edges]


def _sound(audio: Audio, start: float) -> dict[str, Any]:
    file = encode(resample(audio, min(max(audio.rate, 8000), 48_000)), "flac")
    return {"file": np.frombuffer(file, np.uint8), "start": start, "end": start + audio.duration}


def with_playhead(
    figure: go.Figure,
    audio: Audio,
    playhead: float | None,
    *,
    limits: View | None = None,
    parts: Sequence[Span] = (),
    versions: Sequence[tuple[str, Audio, float]] = (),
    chimes: Sequence[float] = (),
) -> Scripted:
    """A stack with its clip's sound. Of a long clip, that is the half minute from the playhead or the view's start.

    In the app, the figure asks its page for more sound, and for other views within `limits`. Each of `parts`, a
    stretch of the clip, and of `versions`, (label, another sound, its start), gets a button that plays it.
    """
    view, start = figure.layout.xaxis.range, 0.0
    if audio.duration > SOUND_SECONDS:
        start = playhead if playhead is not None and 0 <= playhead < audio.duration else view[0]
    near = [second - start for second in chimes if 0 <= second - start < SOUND_SECONDS]
    sound = add_chimes(audio.between(start, start + SOUND_SECONDS), near).between(0, SOUND_SECONDS)
    buttons = [{"label": label, **_sound(other, at)} for label, other, at in versions if other.count]
    buttons += [{"label": part.text, "start": part.start, "end": part.end} for part in parts[:MOST_BUTTONS]]
    data = {
        "chart": figure,
        "view": view,
        "limits": limits,
        "playhead": playhead,
        "more": start + SOUND_SECONDS < audio.duration,
        "sound": _sound(sound, start),
        "parts": buttons,
    }
    return Scripted("playhead", data, figure.layout.meta["alt"])


def span_table(spans: Sequence[Span], name: str) -> Table:
    columns: dict[str, list[Any]] = {
        name: [span.text for span in spans],
        "start": [round(span.start, 2) for span in spans],
        "end": [round(span.end, 2) for span in spans],
        "score": [round(span.score, 3) + 0.0 for span in spans],  # adding 0 turns -0.0 into 0.0
    }
    return Table(columns, f"Each {name}, with its start and end in seconds and its score.")


def clock(seconds: float) -> str:
    minutes, rest = divmod(round(seconds, 1), 60)
    return f"{minutes:.0f}:{rest:04.1f}" if minutes else f"{seconds:.2f} s"
