"""The decoder at work: what it looks at, what that gives it, and what it writes."""

from collections.abc import Iterable, Sequence
from itertools import accumulate
from typing import Any

import numpy as np

from nlpviz.draw import Canvas, Stepper, text_width
from nlpviz.draw.plot import draws
from nlpviz.draw.theme import BLUE, INK, LINE, MUTED, ORANGE, PANEL, WIDTH, fade, shade
from nlpviz.io.tables import Columns
from nlpviz.translation.traces import Floats, Translation

LEFT, SIDE, GAP = 96, 220, 4  # the row names, the side panel, and between boxes
SOURCE, STATE, SCORE, WEIGHT, CONTEXT, OUTPUT, FOOT = 4, 40, 68, 82, 178, 256, 328  # each row's y
UNITS = 32  # of the context vector that are drawn


@draws(Translation)
def translation_steps(trace: Translation, original: Translation | None = None) -> Stepper:
    """A click reports ("look_at", source piece) or ("force", rank of a candidate), with its step."""
    canvas, T_y = Canvas(), len(trace.target)
    room = max(WIDTH - LEFT - SIDE - 20, *(_widths(row).sum() for row in (trace.source, trace.target)))
    xs, ys = _edges(trace.source, room), _edges(trace.target, room)
    middle, side = LEFT + room / 2, LEFT + room + 20

    _source(canvas, trace, xs)
    limit = float(np.abs(trace.context[:, :UNITS]).max())
    for t, piece in enumerate(trace.target):
        x, width = (ys[t] + ys[t + 1] - GAP) / 2, ys[t + 1] - ys[t] - GAP
        with canvas.group(steps=(t, None), tip=f"p({piece}) = {trace.p[t]:.4f}"):
            touched = t in trace.forced + trace.moved
            canvas.box(ys[t], OUTPUT, width, 32, piece, fill=fade(ORANGE, 0.3) if touched else PANEL, size=17)
            below = "forced" if t in trace.forced else f"{trace.p[t]:.2f}"
            canvas.text(x, OUTPUT + 44, below, size=13, colour=MUTED)
        with canvas.group(steps=t):
            if trace.scores is not None and trace.weights is not None:
                _attention(canvas, trace.scores[t].tolist(), trace.weights[t].tolist(), xs, middle)
            c = trace.context[t, :UNITS].tolist()
            canvas.vector(middle - 4.5 * len(c), CONTEXT, c, cell=(9, 20), limit=limit)
            bend = (middle, OUTPUT - 26), (x, OUTPUT - 40)
            canvas.line((middle, CONTEXT + 22), *bend, (x, OUTPUT - 3), curve=True, arrow=True, thickness=2)
            canvas.box(ys[t], OUTPUT, width, 32, fill="none", stroke=INK, thickness=2)
            _candidates(canvas, trace, t, side)
    if trace.weights is None:
        _bottleneck(canvas, xs, middle)
    _cost(canvas, trace, side)

    rows = {SOURCE + 16: "source x", STATE + 6: "state a", CONTEXT + 10: "context c", OUTPUT + 16: "output y"}
    rows |= {} if trace.weights is None else {SCORE: "score e", WEIGHT + 14: "weight α"}
    for y, name in (rows | {OUTPUT + 44: "probability"}).items():
        canvas.text(0, y, name, size=15, colour=MUTED, anchor="start")
    shown = f"{min(UNITS, trace.context.shape[1])} of {trace.context.shape[1]} units"
    canvas.text(middle + 4.5 * UNITS + 8, CONTEXT + 10, shown, size=13, colour=MUTED, anchor="start")
    texts = {"changed": trace.text, "original": original.text} if original else {"translation": trace.text}
    for row, (name, text) in enumerate(texts.items()):
        canvas.text(0, FOOT + 24 * row, name, size=15, colour=MUTED, anchor="start")
        canvas.text(LEFT, FOOT + 24 * row, text, size=18, anchor="start", bold=not row)

    alt = f"An encoder-decoder writing “{trace.text}” a piece at a time."
    drawing = canvas.drawing(side + SIDE, FOOT + 36, alt=alt, table=_table(trace))
    start = max(trace.moved + trace.forced, default=max(T_y - 3, 0))
    return Stepper(drawing, [_caption(trace, t) for t in range(T_y)], start=start, seconds=1.2)


def _table(trace: Translation) -> Columns:
    """A row for each output step."""
    table: dict[str, Iterable[Any]] = {"output": trace.target, "probability": trace.p}
    for name, values in (("α", trace.weights), ("e", trace.scores)):
        if values is not None:
            table |= {f"{name} {i + 1} {piece}": values[:, i] for i, piece in enumerate(trace.source)}
    for rank, pieces in enumerate(zip(*trace.candidates, strict=True)):
        table |= {f"choice {rank + 1}": pieces, f"p of choice {rank + 1}": trace.candidate_p[:, rank]}
    return table | {f"c, unit {unit}": c for unit, c in enumerate(trace.context.T[:UNITS])}


def _widths(pieces: Sequence[str]) -> Floats:
    return np.array([max(text_width(piece, 17) + 10, 36) + GAP for piece in pieces], float)


def _edges(pieces: Sequence[str], room: float) -> list[float]:
    """Where each box starts, and where the last ends. Boxes widen a little to fill the room."""
    widths = _widths(pieces)
    widths += min((room - widths.sum()) / len(pieces), 24)
    return list(accumulate(widths.tolist(), initial=LEFT + float(room - widths.sum()) / 2))


def _source(canvas: Canvas, trace: Translation, xs: list[float]) -> None:
    for i, piece in enumerate(trace.source):
        width = xs[i + 1] - xs[i] - GAP
        pick, tip = (None, "") if trace.weights is None else (("look_at", i), "Move the attention here")
        canvas.box(xs[i], SOURCE, width, 32, piece, size=17, pick=pick, tip=tip)
        a = trace.states[i, :6].tolist()
        canvas.vector(xs[i], STATE, a, cell=(width / len(a), 12), limit=2, tip="The first units of a⟨t′⟩")


def _attention(canvas: Canvas, e: list[float], α: list[float], xs: list[float], middle: float) -> None:
    for i in range(len(α)):
        x, width = (xs[i] + xs[i + 1] - GAP) / 2, xs[i + 1] - xs[i] - GAP
        canvas.text(x, SCORE, f"{e[i]:z.1f}".replace("-", "−"), size=15)
        canvas.box(xs[i], WEIGHT, width, 28, f"{α[i]:.2f}", fill=shade(0.7 * α[i]), size=15, radius=3)
        if α[i] >= 0.005:
            path = (x, WEIGHT + 29), (x, WEIGHT + 66), (middle, CONTEXT - 36), (middle, CONTEXT - 1)
            canvas.line(*path, curve=True, colour=fade(BLUE, 0.35 + 0.6 * α[i]), thickness=1 + 11 * α[i])
    canvas.text(0, WEIGHT + 34, f"Σ α = {sum(α):.2f}", size=13, colour=MUTED, anchor="start")


def _bottleneck(canvas: Canvas, xs: list[float], middle: float) -> None:
    canvas.line((xs[0], SCORE), (xs[-1] - GAP, SCORE), (middle + 8, CONTEXT - 2), colour=LINE)
    canvas.line((xs[0], SCORE), (middle - 8, CONTEXT - 2), colour=LINE)
    canvas.text(middle, SCORE + 22, "one summary", size=15, colour=MUTED)


def _candidates(canvas: Canvas, trace: Translation, t: int, x: float) -> None:
    for rank, (piece, p) in enumerate(zip(trace.candidates[t], trace.candidate_p[t].tolist(), strict=True)):
        y, written = 26 + 27 * rank, piece == trace.target[t]
        with canvas.group(pick=("force", rank), tip=f"Force “{piece}”"):
            canvas.box(x, y, SIDE, 25, fill="transparent")
            canvas.box(x + 92, y + 3, max(88 * p, 1), 19, fill=ORANGE if written else BLUE, radius=2)
            size = min(16, 16 * 88 / text_width(piece or " "))
            canvas.text(x + 86, y + 12, piece, anchor="end", bold=written, size=size)
            canvas.text(x + 97 + 88 * p, y + 12, f"{p:.2f}", size=14, anchor="start")


def _cost(canvas: Canvas, trace: Translation, x: float) -> None:
    """The weights so far as a grid: its area is the work that attention adds."""
    canvas.text(x + SIDE / 2, 12, "p(next piece)", size=15, colour=MUTED)
    if trace.weights is None:
        return
    T_y, T_x = trace.weights.shape
    cell = min(116 / T_y, (SIDE - 10) / T_x, 20)
    left, top = x + (SIDE - cell * T_x) / 2, CONTEXT + 14
    canvas.box(left, top, cell * T_x, cell * T_y, fill="none", stroke=LINE, thickness=1, radius=0)
    for t, α in enumerate(trace.weights):
        with canvas.group(left, top + cell * t, steps=(t, None)):
            canvas.box(0, 0, cell * T_x, cell, fill=shade(0), stroke=LINE, thickness=0.5, radius=0)
            for i in np.flatnonzero(α >= 0.03).tolist():  # fainter cells could not be seen
                canvas.box(cell * i, 0, cell, cell, fill=shade(α[i]), radius=0)
        cost = f"cost: {T_x} × {t + 1} = {T_x * (t + 1)} scores"
        canvas.text(x + SIDE / 2, CONTEXT, cost, size=15, colour=MUTED, steps=t)


def _caption(trace: Translation, t: int) -> str:
    verb = "is made to write" if t in trace.forced else "writes"
    writes = f"{verb} “{trace.target[t]}” (p = {trace.p[t]:{'.2f' if trace.p[t] >= 0.01 else '.1g'}})."
    if trace.weights is None:
        return f"From the same summary as ever, the decoder {writes}"
    i = trace.weights[t].argmax()
    looks = "is made to look at" if t in trace.moved else "looks most at"
    return f"The decoder {looks} “{trace.source[i]}” (α = {trace.weights[t, i]:.2f}) and {writes}"
