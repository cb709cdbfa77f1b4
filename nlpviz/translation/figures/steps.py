"""The decoder at work: what it looks at, what that gives it, and what it writes."""

from collections.abc import Iterable, Sequence
from itertools import accumulate
from typing import Any

import numpy as np

from nlpviz.draw import Canvas, Mark, Stepper, text_width
from nlpviz.draw.plot import draws
from nlpviz.draw.theme import BLUE, INK, LINE, MUTED, ORANGE, PANEL, WIDTH, fade, shade
from nlpviz.io.tables import Columns
from nlpviz.translation.figures.layout import wrapped
from nlpviz.translation.traces import Floats, Translation

LEFT, SIDE, GAP = 96, 220, 4  # the row names, the side panel, and between boxes
SOURCE, STATE, SCORE, WEIGHT, CONTEXT, OUTPUT, FOOT = 4, 40, 68, 82, 178, 256, 328  # each row's y
ROOM = WIDTH - LEFT - SIDE - 20  # for the pieces
WIDEST = ROOM + 200  # up to here all pieces are drawn, and the figure shrinks to fit the page
WEAK = 0.25  # a highest weight below this picks no piece
UNITS = 32  # of the context vector that are drawn


@draws(Translation)
def translation_steps(trace: Translation, original: Translation | None = None) -> Stepper:
    """A click reports ("look_at", source piece) or ("force", rank of a candidate), with its step.

    A long source stands above as running text. Each step then works on the pieces with the most weight, and
    shows the latest pieces of a long output.
    """
    canvas, T_y = Canvas(), len(trace.target)
    needed = [_widths(row).sum() for row in (trace.source, trace.target)]
    room = max(ROOM, *needed) if max(needed) <= WIDEST else ROOM
    top = _running_source(canvas, trace) if needed[0] > room else 0
    with canvas.group(0, top):
        if needed[0] <= room:
            _source(canvas, trace, range(len(trace.source)), room)
        if needed[1] <= room:
            for t in range(T_y):
                with canvas.group(steps=(t, None)):
                    _output(canvas, trace, t, _edges(trace.target, room)[t : t + 2])
        for t in range(T_y):
            with canvas.group(steps=t):
                _step(canvas, trace, t, room)
        _cost(canvas, trace, LEFT + room + 20)
        bottom = _legends(canvas, trace, original, room)

    alt = f"An encoder-decoder writing “{trace.text}” a piece at a time."
    drawing = canvas.drawing(LEFT + room + 20 + SIDE, top + bottom, alt=alt, table=_table(trace))
    start = max(trace.moved + trace.forced, default=max(T_y - 3, 0))
    return Stepper(drawing, [_caption(trace, t) for t in range(T_y)], start=start, seconds=1.2)


def _step(canvas: Canvas, trace: Translation, t: int, room: float) -> None:
    middle, shown = LEFT + room / 2, _source_window(trace, t, room)
    if len(shown) < len(trace.source):
        _source(canvas, trace, shown, room)
    xs = _edges([trace.source[i] for i in shown], room)
    if trace.scores is None or trace.weights is None:
        _bottleneck(canvas, xs, middle)
    else:
        _attention(canvas, trace.scores[t, shown].tolist(), trace.weights[t, shown].tolist(), xs, middle)
    if len(shown) < len(trace.source):
        which = "last" if trace.weights is None else "top"
        count = f"{which} {len(shown)} of {len(trace.source)}"
        y = SCORE if trace.weights is None else WEIGHT + 52  # in the first row that has no name
        canvas.text(0, y, count, size=13, colour=MUTED, anchor="start")

    ys, first = _edges(trace.target, room), 0
    if _widths(trace.target).sum() > room:
        first = t + 1 - max(int((_widths(trace.target[t::-1]).cumsum() <= room - 30).sum()), 1)
        ys = list(accumulate(_widths(trace.target[first : t + 1]).tolist(), initial=LEFT + 30.0))
        for earlier in range(first, t + 1):
            _output(canvas, trace, earlier, ys[earlier - first : earlier - first + 2])
        canvas.text(LEFT + 12, OUTPUT + 16, "…" if first else "", colour=MUTED)
    left, width = ys[t - first], ys[t - first + 1] - ys[t - first] - GAP
    x, c = left + width / 2, trace.context[t, :UNITS].tolist()
    limit = float(np.abs(trace.context[:, :UNITS]).max())
    canvas.vector(middle - 4.5 * len(c), CONTEXT, c, cell=(9, 20), limit=limit)
    bend = (middle, OUTPUT - 26), (x, OUTPUT - 40)
    canvas.line((middle, CONTEXT + 22), *bend, (x, OUTPUT - 3), curve=True, arrow=True, thickness=2)
    canvas.box(left, OUTPUT, width, 32, fill="none", stroke=INK, thickness=2)
    _candidates(canvas, trace, t, LEFT + room + 20)


def _source_window(trace: Translation, t: int, room: float) -> list[int]:
    """As many source pieces as fit: those with the most weight at step t, or without attention the last ones."""
    positions = np.arange(len(trace.source))
    order = positions[::-1] if trace.weights is None else np.argsort(-trace.weights[t], kind="stable")
    fitting = int((_widths(trace.source)[order].cumsum() <= room + 1e-6).sum())
    return sorted(order[: max(fitting, 1)].tolist())


def _running_source(canvas: Canvas, trace: Translation) -> float:
    """The whole source in lines, shaded at each step by its weights. Returns the y below it."""
    canvas.text(0, 13, "all of x", size=15, colour=MUTED, anchor="start")
    x, y = float(LEFT), 2.0
    for i, piece in enumerate(trace.source):
        if x + (width := text_width(piece, 15) + 6) > WIDTH:
            x, y = LEFT, y + 24
        with canvas.group(x, y, **_movable(trace, i)):
            canvas.box(0, 0, width, 22, fill="transparent")
            if trace.weights is not None:
                for t in np.flatnonzero(trace.weights[:, i] >= 0.02).tolist():
                    canvas.box(0, 0, width, 22, fill=shade(0.7 * trace.weights[t, i]), radius=3, steps=t)
            canvas.text(width / 2, 11, piece, size=15)
        x += width
    return y + 28


def _movable(trace: Translation, i: int) -> Mark:
    return Mark() if trace.weights is None else Mark(pick=("look_at", i), tip="Move the attention here")


def _output(canvas: Canvas, trace: Translation, t: int, edges: list[float]) -> None:
    piece, width = trace.target[t], edges[1] - edges[0] - GAP
    with canvas.group(tip=f"p({piece}) = {trace.p[t]:.4f}"):
        fill = fade(ORANGE, 0.3) if t in trace.forced + trace.moved else PANEL
        canvas.box(edges[0], OUTPUT, width, 32, piece, fill=fill, size=17)
        below = "forced" if t in trace.forced else f"{trace.p[t]:.2f}"
        canvas.text(edges[0] + width / 2, OUTPUT + 44, below, size=13, colour=MUTED)


def _legends(canvas: Canvas, trace: Translation, original: Translation | None, room: float) -> float:
    """The rows' names, and the whole translation. Returns the y below it."""
    rows = {SOURCE + 16: "source x", STATE + 6: "state a", CONTEXT + 10: "context c", OUTPUT + 16: "output y"}
    rows |= {} if trace.weights is None else {SCORE: "score e", WEIGHT + 14: "weight α"}
    for y, name in (rows | {OUTPUT + 44: "probability"}).items():
        canvas.text(0, y, name, size=15, colour=MUTED, anchor="start")
    shown = f"{min(UNITS, trace.context.shape[1])} of {trace.context.shape[1]} units"
    canvas.text(LEFT + room / 2 + 4.5 * UNITS + 8, CONTEXT + 10, shown, size=13, colour=MUTED, anchor="start")
    texts = {"changed": trace.text, "original": original.text} if original else {"translation": trace.text}
    y = FOOT
    for row, (name, text) in enumerate(texts.items()):
        canvas.text(0, y, name, size=15, colour=MUTED, anchor="start")
        for line in wrapped(text, 18, room + SIDE) or [""]:
            canvas.text(LEFT, y, line, size=18, anchor="start", bold=not row)
            y += 24
    return max(y - 12, FOOT + 36)


def _table(trace: Translation) -> Columns:
    """A row for each output step."""
    table: dict[str, Iterable[Any]] = {"output": trace.target, "probability": trace.p}
    for name, values in (("α", trace.weights), ("e", trace.scores)):
        if values is not None:
            table |= {f"{name} {i + 1} {piece}": values[:, i] for i, piece in enumerate(trace.source)}
    for rank, pieces in enumerate(zip(*trace.candidates, strict=True)):
        table |= {f"choice {rank + 1}": pieces, f"p of choice {rank + 1}": trace.candidate_p[:, rank]}
    return table | {f"c, unit {unit}": c for unit, c in enumerate(trace.context.T)}


def _widths(pieces: Sequence[str]) -> Floats:
    return np.array([max(text_width(piece, 17) + 10, 36) + GAP for piece in pieces], float)


def _edges(pieces: Sequence[str], room: float) -> list[float]:
    """Where each box starts, and where the last ends. Boxes widen a little to fill the room."""
    widths = _widths(pieces)
    widths += min((room - widths.sum()) / len(pieces), 24)
    return list(accumulate(widths.tolist(), initial=LEFT + float(room - widths.sum()) / 2))


def _source(canvas: Canvas, trace: Translation, shown: Sequence[int], room: float) -> None:
    xs = _edges([trace.source[i] for i in shown], room)
    for i, x, end in zip(shown, xs, xs[1:], strict=False):
        width, a = end - x - GAP, trace.states[i, :6].tolist()
        canvas.box(x, SOURCE, width, 32, trace.source[i], size=17, **_movable(trace, i))
        canvas.vector(x, STATE, a, cell=(width / len(a), 12), limit=2, tip="The first units of a⟨t′⟩")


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
        return f"From the one summary, the decoder {writes}"
    i = trace.weights[t].argmax()
    looks = "is made to look at" if t in trace.moved else "looks most at"
    if trace.weights[t, i] < WEAK:
        looks = "spreads its attention, with only a weak lead for"
    return f"The decoder {looks} “{trace.source[i]}” (α = {trace.weights[t, i]:.2f}) and {writes}"
