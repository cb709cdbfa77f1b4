"""The network unrolled: forward along the text, then back, with each step's term of ∂J/∂W."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import plotly.graph_objects as go

from nlpviz.core.errors import InputError
from nlpviz.draw import Canvas, Drawing, Panels, Stepper, chart, theme
from nlpviz.draw.labels import short
from nlpviz.draw.plot import draws
from nlpviz.io.tables import Columns
from nlpviz.recurrent.figures import unrolled_working as working
from nlpviz.recurrent.figures.gates import visible
from nlpviz.recurrent.figures.unrolled_working import Weight, below, number
from nlpviz.recurrent.traces import Floats
from nlpviz.recurrent.unrolled import Unrolled

DRAWN = 40  # steps
LEFT, COLUMN, MATRIX, GRID = 92, 169, 132, 60  # the labels' width, a step's, a matrix's, and its height
TARGET, LOSS, STATE, INPUT, TERM = 10, 31, 76, 163, 182  # the rows
SIZE, BACK = 15, theme.PINK


@draws(Unrolled)
def unrolled_view(trace: Unrolled, *, weight: Sequence[int] = (3, 1), first: int = 1) -> Stepper:
    """Up to 40 steps from step `first`. The equations follow W[i, j] for `weight` = (i, j), counted from 1."""
    units = len(trace.full)
    if len(weight) != 2:
        raise InputError("A weight is a row and a column of W, such as (1, 2).")
    i, j = (min(max(n, 1), units) - 1 for n in weight)
    first = min(max(first, 1), max(trace.steps - DRAWN + 1, 1))
    drawn = range(first, min(first + DRAWN, trace.steps + 1))
    captions = [
        *(working.forward_caption(trace, t) for t in drawn),
        *(working.backward_caption(trace, t) for t in reversed(drawn)),
        working.last_caption(trace),
    ]
    panels = Panels([_network(trace, drawn, (i, j)), _sums(trace, drawn, (i, j))], stacked=True)
    return Stepper(panels, captions, start=-1, seconds=1.5, table=_table(trace))


def _network(trace: Unrolled, drawn: range, weight: Weight) -> Drawing:
    canvas, end = Canvas(), 2 * len(drawn)
    for y, label in ((TARGET, "predicts"), (LOSS, "loss"), (INPUT, "reads"), (TERM + 20, "its term")):
        canvas.text(0, y, label, size=SIZE, colour=theme.MUTED, anchor="start")
    canvas.text(0, TERM + 40, "of ∂J/∂W", size=SIZE, colour=theme.MUTED, anchor="start")
    _vector(canvas, 4, f"h{below(drawn[0] - 1)}", trace.h[drawn[0] - 1], 1)
    limits = np.abs(trace.back.delta[drawn]).max(), np.abs(trace.back.terms[drawn]).max()
    for place, t in enumerate(drawn):
        with canvas.group(LEFT + place * COLUMN):
            for now in (place, end - 1 - place):
                canvas.box(-5, 0, MATRIX + 10, TERM + GRID + 5, fill=theme.fade(theme.GREY, 0.13), steps=now)
            canvas.text(MATRIX / 2, INPUT, short(visible(trace.tokens[t - 1]), 14), size=17, bold=True)
            canvas.box(17, STATE - 20, 98, GRID + 25, fill="none", stroke=theme.LINE)
            with canvas.group(steps=(place, None)):
                _forward(canvas, trace, t, is_first=not place)
            with canvas.group(steps=(end - 1 - place, None)):
                _backward(canvas, trace, t, limits[0])
                _matrix(canvas, 0, TERM, trace.back.terms[t], limits[1], weight)
                if t < drawn[-1]:
                    canvas.text((MATRIX + COLUMN) / 2, TERM + GRID / 2, "+", size=22)
            if trace.is_cut_after(t) and t < drawn[-1]:
                x = (MATRIX + COLUMN) / 2
                canvas.line((x, STATE + 28), (x, INPUT - 12), colour=theme.RED, thickness=2.5, dashed=True)
                canvas.text(x, INPUT, "cut", size=SIZE, colour=theme.RED, bold=True)
    width = max(LEFT + len(drawn) * COLUMN - 28, theme.WIDTH)
    alt = (
        "A recurrent network unrolled along the text, with each step's state, loss and term of the gradient."
    )
    return canvas.drawing(width, TERM + GRID + 6, alt=alt, table={})


def _forward(canvas: Canvas, trace: Unrolled, t: int, *, is_first: bool) -> None:
    start = 52 - LEFT if is_first else 115 - COLUMN
    canvas.line((start, STATE + 14), (17, STATE + 14), arrow=True)
    canvas.text((start + 17) / 2, STATE + 2, "W", size=SIZE)
    canvas.line((43, INPUT - 9), (43, STATE + GRID + 5), arrow=True)
    _vector(canvas, 21, f"h{below(t)}", trace.h[t], 1)
    if t >= trace.first_scored:
        canvas.line((43, STATE - 20), (43, LOSS + 10), arrow=True)
        canvas.text(MATRIX / 2, TARGET, short(visible(trace.tokens[t]), 14), size=17)
        canvas.text(MATRIX / 2, LOSS, f"J{below(t)} = {trace.losses[t]:.2f}", size=SIZE)


def _backward(canvas: Canvas, trace: Unrolled, t: int, limit: float) -> None:
    _vector(canvas, 67, f"δ{below(t)}", trace.back.delta[t], limit, BACK)
    if t >= trace.first_scored:
        canvas.line((89, LOSS + 10), (89, STATE - 20), arrow=True, colour=BACK, thickness=2)
    if t < trace.steps:
        end = (MATRIX + COLUMN) / 2 + 3 if trace.is_cut_after(t) else 115
        canvas.line((COLUMN + 17, STATE + 46), (end, STATE + 46), arrow=True, colour=BACK, thickness=2.5)


def _vector(canvas: Canvas, x: float, name: str, values: Floats, limit: float, ink: str = theme.INK) -> None:
    canvas.text(x + 22, STATE - 10, name, size=SIZE, colour=ink)
    for n, value in enumerate(values):
        _cell(canvas, x, STATE + n * GRID / len(values), 44, GRID / len(values), value, limit)


def _matrix(canvas: Canvas, x: float, y: float, values: Floats, limit: float, weight: Weight) -> None:
    width, height = MATRIX / len(values), GRID / len(values)
    for (i, j), value in np.ndenumerate(values):
        _cell(canvas, x + j * width, y + i * height, width, height, float(value), limit, pick=[i + 1, j + 1])
    corner = x + weight[1] * width, y + weight[0] * height
    canvas.box(*corner, width, height, fill="none", stroke=theme.INK, radius=0)


def _cell(
    canvas: Canvas, x: float, y: float, width: float, height: float, value: float, limit: float, **mark: Any
) -> None:
    """One number on its colour. Where it is too small to hold the number, hovering shows it."""
    label = number(value, 3 if width > 60 else 2) if height >= SIZE + 4 and abs(value) < 9.995 else ""
    label = label or (number(value, 0) if height >= SIZE + 4 and abs(value) < 9999 else "")
    fill = theme.shade(0.7 * value, limit)
    canvas.box(x, y, width, height, label, fill=fill, radius=0, size=SIZE, tip=f"{value:.4g}", **mark)


def _sums(trace: Unrolled, drawn: range, weight: Weight) -> Drawing:
    """The current step's equations, beside W and the sum of the terms so far."""
    canvas, end = Canvas(), 2 * len(drawn)
    right = theme.WIDTH - MATRIX - 2
    left = right - MATRIX - 12
    so_far = trace.back.terms[::-1].cumsum(0)[::-1]  # row t is the sum from step T back to step t
    limit = max(np.abs(so_far).max(), np.abs(trace.full).max())

    def matrix(x: float, title: str, values: Floats, limit: float) -> None:
        canvas.text(x + MATRIX / 2, 22, title, size=SIZE)
        _matrix(canvas, x, 35, values, limit, weight)

    def write(lines: Sequence[str]) -> None:
        for n, line in enumerate(lines):
            canvas.text(0, 12 + 21 * n, line, size=SIZE, anchor="start")

    with canvas.group(steps=(0, end if trace.truncate else None)):
        matrix(left, "the weights W", trace.weights.W, np.abs(trace.weights.W).max())
    for place, t in enumerate(drawn):
        with canvas.group(steps=place):
            write(working.forward_lines(trace, t, weight))
        with canvas.group(steps=end - 1 - place):
            write(working.backward_lines(trace, t, weight))
            matrix(right, "the sum so far", so_far[t], limit)
    with canvas.group(steps=end):
        write(working.last_lines(trace, weight))
        matrix(right, "truncated ∂J/∂W" if trace.truncate else "the sum ∂J/∂W", trace.gradient, limit)
        if trace.truncate:
            matrix(left, "full ∂J/∂W", trace.full, limit)
    alt = "The equations of the current step with their numbers, and the sum of the terms."
    return canvas.drawing(theme.WIDTH, 108, alt=alt, table={})


def _table(trace: Unrolled) -> Columns:
    columns: dict[str, Any] = {"step": range(1, trace.steps + 1), "reads": trace.tokens[:-1]}
    columns |= {"predicts": trace.tokens[1:], "loss (nats)": trace.losses[1:]}
    for name, values in (("h", trace.h), ("δ", trace.back.delta)):
        columns |= {f"{name}[{i + 1}]": values[1:, i] for i in range(len(trace.full))}
    pairs = np.ndindex(trace.full.shape)
    return columns | {f"term of ∂J/∂W[{i + 1}, {j + 1}]": trace.terms[:, i, j] for i, j in pairs}


@draws(Unrolled, "truncation")
def truncation_view(trace: Unrolled) -> go.Figure:
    """How far the truncated gradient is from the full one, for each k. A click reports k as `.value`."""
    chunks, errors = [*trace.errors, 0], [*trace.errors.values(), 0.0]
    bars = go.Bar(
        x=np.arange(len(chunks)),
        y=errors,
        customdata=chunks,
        text=[f"{error:.0%}" for error in errors],
        textposition="outside",
        cliponaxis=False,
        name="distance from the full gradient",
        marker={"color": [theme.ORANGE if k == trace.truncate else theme.BLUE for k in chunks]},
        hoverinfo="none",
    )
    return chart(
        bars,
        alt="The distance of the truncated gradient from the full one, against the steps between two cuts.",
        title="How far truncation moves ∂J/∂W",
        x="k, the steps between two cuts",
        y="distance from the full one",
        height=300,
        margin={"t": 50},
        xaxis={"tickvals": list(range(len(chunks))), "ticktext": [str(k or "no cut") for k in chunks]},
        yaxis={"tickformat": ".0%"},
        table={"k": list(trace.errors), "distance from the full gradient": errors[:-1]},
    )
