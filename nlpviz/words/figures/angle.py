"""The cosine of two vectors: their angle, and its working."""

import numpy as np

from nlpviz.draw import Canvas, Drawing, text_width, theme
from nlpviz.draw.labels import short
from nlpviz.draw.plot import draws
from nlpviz.words.traces import Angle

PLANE, HEIGHT = 380, 350  # pixels
LEFT, CELL, ROW = 510, 64, 36  # of the table
MOST_COLUMNS = 6
COLOURS = theme.BLUE, theme.ORANGE


@draws(Angle)
def angle(trace: Angle) -> Drawing:
    canvas, (a, b) = Canvas(), trace.words
    _arrows(canvas, trace)
    _working(canvas, trace)
    alt = f"“{a}” and “{b}” are {trace.degrees:.0f} degrees apart: their cosine is {trace.cosine:.3f}."
    table = {"a": trace.vectors[0], "b": trace.vectors[1], "a × b": trace.products}
    return canvas.drawing(theme.WIDTH, HEIGHT, alt=alt, table=table)


def _arrows(canvas: Canvas, trace: Angle) -> None:
    """Two dimensions are drawn as they are. Of more, the plane through both vectors keeps lengths and angle."""
    is_flat, theta = trace.vectors.shape[1] == 2, np.radians(trace.degrees)
    in_plane = trace.lengths[:, None] * [[1, 0], [np.cos(theta), np.sin(theta)]]
    points = np.vstack([[0, 0], trace.vectors if is_flat else in_plane]) * [1, -1]  # y runs down the screen
    low, high, room = points.min(0), points.max(0), np.array([PLANE, HEIGHT - 24])
    scale = (room / np.maximum(high - low, 1e-9) * [0.52, 0.74]).min()
    origin, *tips = (points - (low + high) / 2) * scale + room / 2
    if is_flat:
        canvas.line((0, origin[1]), (PLANE, origin[1]), colour=theme.LINE, thickness=1)
        canvas.line((origin[0], 0), (origin[0], room[1]), colour=theme.LINE, thickness=1)

    first, second = (np.arctan2(y, x) for x, y in points[1:])
    turn = (second - first + np.pi) % (2 * np.pi) - np.pi
    turns = first + np.linspace(0, turn, 21)
    arc = np.stack([np.cos(turns), np.sin(turns)], 1)
    canvas.line(*map(tuple, origin + 44 * arc))
    # The number stands where the angle is wide enough for it, or behind a very narrow one.
    x, y = origin + (max(72, 40 / theta) if trace.degrees > 15 else -28) * arc[10]
    canvas.text(x, y, f"{trace.degrees:.0f}°", size=18)
    for name, word, tip, heading, colour in zip(
        "ab", trace.words, tips, (first, second), COLOURS, strict=True
    ):
        canvas.line(tuple(origin), tuple(tip), arrow=True, colour=colour, thickness=3)
        # The label stands beyond the tip, on the side that is away from the other arrow.
        label, way = f"{name}: {short(word, 12)}", heading + (0.9 if (turn >= 0) == (name == "b") else -0.9)
        x, y = tip + np.array([text_width(label, 18) / 2 + 10, 22]) * [np.cos(way), np.sin(way)]
        canvas.text(x, y, label, size=18, bold=True)
    if not is_flat:
        canvas.text(PLANE / 2, HEIGHT - 12, "The plane through both vectors", size=14, colour=theme.MUTED)


def _working(canvas: Canvas, trace: Angle) -> None:
    d, rows = len(trace.products), {"a": trace.vectors[0], "b": trace.vectors[1], "product": trace.products}
    shown = min(d, MOST_COLUMNS)
    title = "Multiply entry by entry" + (f" (the first {shown} of {d:,})" if d > shown else "")
    canvas.text(LEFT, 16, title, anchor="start", colour=theme.MUTED)
    for i, (name, values) in enumerate(rows.items()):
        y, limit = 38 + ROW * i, 1.5 * float(abs(trace.products if i == 2 else trace.vectors).max()) or 1
        canvas.text(LEFT - 12, y + ROW / 2, name, anchor="end", size=18)
        for j, value in enumerate(values[:shown]):
            fill = theme.shade(value, limit)
            canvas.box(LEFT + CELL * j, y, CELL - 2, ROW - 2, _number(value, 2), fill=fill, radius=2)
        if d > shown:
            canvas.text(LEFT + CELL * shown + 14, y + ROW / 2, "…")

    dot, first, second = (_number(x, 3) for x in (trace.products.sum(), *trace.lengths))
    lines = (
        f"Add the products:  a·b = {dot}",
        f"Lengths:  ‖a‖ = √(a·a) = {first},  ‖b‖ = {second}",
        f"cos = {dot} / ({first} × {second}) = {_number(trace.cosine, 3)}",
    )
    for i, line in enumerate(lines):
        canvas.text(LEFT - 56, 190 + 44 * i, line, anchor="start", size=19, bold=i == 2)


def _number(value: float, places: int) -> str:
    return f"{round(float(value), places):zg}".replace("-", "−")
