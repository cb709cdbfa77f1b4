"""One window on its way through the classifier."""

import math

import numpy as np

from nlpviz.draw import Canvas, Drawing
from nlpviz.draw.labels import short
from nlpviz.draw.plot import draws
from nlpviz.draw.theme import BLUE, GREY, INK, LINE, MUTED, PANEL, WIDTH, fade, shade
from nlpviz.networks.notation import number, operand
from nlpviz.networks.traces import WindowPass

TOP, HEIGHT = 46, 190
STRIP_LEFT, STRIP_WIDTH, GRID_LEFT, GRID_WIDTH, SCORES_LEFT = 108, 290, 480, 160, 770
MOST_NUMBERS, MOST_TAGS, SHADES = 160, 9, 8


@draws(WindowPass)
def window_network(trace: WindowPass) -> Drawing:
    """The words' vectors, the hidden layer and the scores. A click reports ["unit", j] or ["tag", k]."""
    canvas = Canvas()
    draw_window(canvas, trace)
    middle, after_x = TOP + HEIGHT / 2, STRIP_LEFT + STRIP_WIDTH + 12
    if trace.W.size:
        heading(canvas, GRID_LEFT + GRID_WIDTH / 2, "a = tanh(Wx + b)", f"{len(trace.a)} hidden units")
        arrow(canvas, after_x, GRID_LEFT - 10, middle, "W")
        side = math.ceil(math.sqrt(len(trace.a)))
        cell = GRID_WIDTH / side
        for j, a in enumerate(trace.a):
            x, y = GRID_LEFT + cell * (j % side), middle - GRID_WIDTH / 2 + cell * (j // side)
            tip = f"a{j} = {a:.2f}"
            canvas.box(x, y, cell - 1, cell - 1, fill=shade(a), radius=0, pick=["unit", j], tip=tip)
    arrow(canvas, GRID_LEFT + GRID_WIDTH + 10 if trace.W.size else after_x, SCORES_LEFT - 72, middle, "Uᵀ")
    draw_scores(canvas, trace)

    y = TOP + HEIGHT + 14
    canvas.text(STRIP_LEFT - 8, y, "−1", size=13, colour=MUTED, anchor="end")
    canvas.vector(STRIP_LEFT, y - 5, np.linspace(-1, 1, 11), cell=(10, 10))
    canvas.text(STRIP_LEFT + 118, y, "+1", size=13, colour=MUTED, anchor="start")
    named = {"x": trace.x, "a": trace.a[: len(trace.b)]}
    table = {
        "name": [f"{name}{i}" for name, array in named.items() for i in range(len(array))]
        + [f"{name} {tag}" for name in "sŷ" for tag in trace.tags],
        "value": np.concatenate([*named.values(), trace.s, trace.y]).tolist(),
    }
    alt = f"The window round “{trace.words[len(trace.words) // 2]}” scores {trace.tags[trace.s.argmax()]} highest."
    return canvas.drawing(WIDTH, y + 10, alt=alt, table=table)


def draw_window(canvas: Canvas, trace: WindowPass) -> None:
    parts = np.split(trace.x, len(trace.words))
    size, spelling = len(parts[0]), len(parts[0]) - trace.dimensions
    about = f"{trace.dimensions} of meaning + {spelling} of spelling" if spelling else f"{size} of meaning"
    about = f"{size} a word, the first {MOST_NUMBERS} drawn" if size > MOST_NUMBERS else f"each word: {about}"
    heading(canvas, STRIP_LEFT + STRIP_WIDTH / 2, f"x: {len(trace.x)} numbers, end to end", about)
    pitch = min(HEIGHT / len(parts), 44)
    for k, (word, part) in enumerate(zip(trace.words, parts, strict=True)):
        y, centre = TOP + HEIGHT / 2 + pitch * (k - len(parts) / 2), k == len(parts) // 2
        label = short(word, 11) or "(padding)"
        colour = INK if word else MUTED
        canvas.text(STRIP_LEFT - 8, y + pitch / 2, label, anchor="end", bold=centre, colour=colour)
        shown = part[:MOST_NUMBERS]
        cell, top, height = STRIP_WIDTH / len(shown), y + 3, pitch - 6
        draw_strip(canvas, top, shown, height)
        if trace.dimensions < len(shown):
            edge = STRIP_LEFT + cell * trace.dimensions
            canvas.line((edge, top), (edge, top + height), colour=INK, thickness=1)
        if word and not trace.known[k]:
            canvas.box(STRIP_LEFT + 40, y + pitch / 2 - 9, 130, 18, "no vector", size=13)
        stroke, thickness = (INK, 1.5) if centre else (LINE, 1)
        canvas.box(
            STRIP_LEFT, top, STRIP_WIDTH, height, fill="none", stroke=stroke, thickness=thickness, radius=0
        )


def draw_strip(canvas: Canvas, y: float, values: np.ndarray, height: float) -> None:
    """One stripe a number. Stripes of one shade share a path, which keeps the drawing small."""
    shades = np.rint(SHADES * values.clip(-1, 1))
    stretch = f"translate({STRIP_LEFT} {y:.1f}) scale({STRIP_WIDTH / len(values):.4f} {height:.1f})"
    for level in np.unique(shades):
        stripes = "".join(f"M{i},0h1v1h-1" for i in np.flatnonzero(shades == level).tolist())
        canvas.element("path", {"d": stripes, "fill": shade(level, SHADES), "transform": stretch})


def draw_scores(canvas: Canvas, trace: WindowPass) -> None:
    shown = np.sort(np.argsort(-trace.s)[:MOST_TAGS])
    about = f"ŷ = softmax(s), best {MOST_TAGS}" if len(trace.s) > MOST_TAGS else "ŷ = softmax(s)"
    heading(canvas, SCORES_LEFT + 56, "s = Uᵀa + c" if trace.W.size else "s = Uᵀx + c", about)
    pitch = min(HEIGHT / len(shown), 30)
    for row, k in enumerate(shown):
        y, best = TOP + HEIGHT / 2 + pitch * (row - (len(shown) - 1) / 2), k == trace.s.argmax()
        with canvas.group(pick=["tag", k], tip=trace.tags[k]):
            canvas.text(SCORES_LEFT - 12, y, trace.tags[k][:7], size=15, anchor="end", bold=best)
            canvas.text(SCORES_LEFT + 32, y, f"{trace.s[k]:z.1f}".replace("-", "−"), size=15, anchor="end")
            canvas.box(SCORES_LEFT + 42, y - 8, 84, 16, fill=PANEL, stroke=LINE, thickness=1, radius=0)
            fill = BLUE if best else fade(GREY, 0.8)
            canvas.box(SCORES_LEFT + 42, y - 8, 84 * trace.y[k], 16, fill=fill, radius=0)
            canvas.text(WIDTH - 4, y, f"{trace.y[k]:.2f}", size=15, anchor="end", bold=best)


def heading(canvas: Canvas, x: float, formula: str, about: str) -> None:
    canvas.text(x, 12, formula, size=17, bold=True)
    canvas.text(x, 32, about, size=14, colour=MUTED)


def arrow(canvas: Canvas, left: float, right: float, y: float, matrix: str) -> None:
    canvas.line((left, y), (right, y), arrow=True, thickness=2)
    canvas.text((left + right) / 2, y - 15, matrix, size=17)


def unit_working(trace: WindowPass, j: int) -> str:
    """What each word of the window adds to one hidden unit."""
    shares = (trace.W[j] * trace.x).reshape(len(trace.words), -1).sum(1)
    terms = (
        f"{operand(share)} from {word or 'padding'}" for share, word in zip(shares, trace.words, strict=True)
    )
    return (
        f"z{j} = W{j}·x + b{j} = {' + '.join(terms)} + {operand(trace.b[j])} = {number(trace.z[j])}, "
        f"and a{j} = tanh(z{j}) = {number(trace.a[j])}"
    )


def tag_working(trace: WindowPass, k: int) -> str:
    exponentials = np.exp(trace.s.astype(float))
    return (
        f"{trace.tags[k]}: s = U·{'a' if trace.W.size else 'x'} + c = {number(trace.U[:, k] @ trace.a)} + "
        f"{operand(trace.c[k])} = {number(trace.s[k])}, and ŷ = exp(s) / Σ exp(s) = {number(exponentials[k])} / "
        f"{number(exponentials.sum())} = {number(trace.y[k])}"
    )
