"""One window's backward pass, drawn as the outer products that it is made of."""

import numpy as np

from nlpviz.draw import Canvas, Stepper, text_width
from nlpviz.draw.labels import short
from nlpviz.draw.plot import draws
from nlpviz.draw.theme import INK, LINE, MUTED, WIDTH, shade
from nlpviz.io.tables import Columns
from nlpviz.networks.notation import number
from nlpviz.networks.traces import WindowGradients, WindowPass

UNITS, TAGS, NUMBERS = 8, 7, 30  # how much of each matrix is drawn
ROW, COLUMN, TOP = 22, 44, 104
U_LEFT, DELTA_LEFT, W_LEFT, W_WIDTH = 104, 472, 528, 348


@draws(WindowGradients)
def backward_stepper(gradients: WindowGradients) -> Stepper:
    """The error, then ∂J/∂U, δ, and the three gradients that δ serves. Hovering a cell shows its product."""
    g, forward, canvas = gradients, gradients.forward, Canvas()
    deep, margin = bool(forward.W.size), forward.loss == "max-margin"
    tags = np.sort(np.argsort(-np.abs(g.error) - g.t)[:TAGS])
    units = np.sort(np.argsort(-np.abs(g.delta if deep else g.dx))[:UNITS])
    a, bottom, word = "a" if deep else "x", TOP + ROW * len(units), forward.words[len(forward.words) // 2]

    for column, k in enumerate(tags):
        name = forward.tags[k][:6]
        size = min(13, (COLUMN - 2) / text_width(name, 1))
        canvas.text(U_LEFT + COLUMN * (column + 0.5), 16, name, size=size, colour=MUTED, tip=forward.tags[k])
    supposed = f"Suppose that the right tag of “{short(word)}” were {forward.tags[g.t.argmax()]}."
    canvas.text(WIDTH - 2, 16, supposed, anchor="end", bold=True)
    rows = {"s": forward.s} if margin else {"ŷ": forward.y}
    for row, (name, values) in enumerate((rows | {"t": g.t, "e": g.error}).items()):
        canvas.text(U_LEFT - 10, 28 + ROW * (row + 0.5), name, size=17, anchor="end", bold=name == "e")
        grid(canvas, U_LEFT, 28 + ROW * row, values[None, tags], COLUMN, [[name] * len(tags)])

    with canvas.group(steps=(1, None)):
        canvas.text(U_LEFT - 10 - COLUMN / 2, bottom + 14, a, size=17)
        left = U_LEFT - 10 - COLUMN
        for row, j in enumerate(units):
            canvas.text(left - 6, TOP + ROW * (row + 0.5), str(j), size=13, colour=MUTED, anchor="end")
        grid(canvas, left, TOP, forward.a[units, None], COLUMN, [[f"{a}{j}"] for j in units])
        tips = products(forward.a[units], g.error[tags])
        grid(canvas, U_LEFT, TOP, g.dU[np.ix_(units, tags)], COLUMN, tips)
        canvas.text(U_LEFT + COLUMN * len(tags) / 2, bottom + 14, f"∂J/∂U = {a} eᵀ", size=17, bold=True)

    error = "+1 for the best wrong tag and −1 for the right one" if margin else "ŷ − t"
    error = "0, since the margin is met" if margin and not g.loss else error
    captions = [
        f"The loss is J = {number(g.loss)}, and the error at the scores is e = ∂J/∂s = {error}.",
        f"Each weight of U gets its input times its tag's error: ∂J/∂U = {a} eᵀ. The bias c gets e.",
    ]
    if deep:
        captions += draw_hidden(canvas, g, units, bottom)
    else:
        with canvas.group(steps=(2, None)):
            grid(canvas, DELTA_LEFT, TOP, g.dx[units, None], COLUMN, [[f"∂J/∂x{j}"] for j in units])
            canvas.text(DELTA_LEFT + COLUMN / 2, bottom + 14, "∂J/∂x = U e", size=17, bold=True)
        captions.append("With no hidden layer, the error goes straight to the window: ∂J/∂x = U e.")

    part = f"Drawn: the {len(units)} of {len(forward.a)} rows with the largest {'δ' if deep else '∂J/∂x'}"
    if deep:
        part += ", and the first numbers of each word"
    note = f"{part}. Each block has its own scale: blue is positive, orange negative."
    canvas.text(left, bottom + 78, note, size=13, colour=MUTED, anchor="start")
    table = gradient_table(g, units, tags)
    drawing = canvas.drawing(WIDTH, bottom + 90, alt="The gradients of one window, as matrices", table=table)
    return Stepper(drawing, captions, start=-1, seconds=2.5)


def drawn_inputs(window: WindowPass) -> np.ndarray:
    """Where in x the first few numbers of each word are."""
    by_word = np.arange(len(window.x)).reshape(len(window.words), -1)
    return by_word[:, : NUMBERS // len(window.words)].ravel()


def gradient_table(g: WindowGradients, units: np.ndarray, tags: np.ndarray) -> Columns:
    """δ and ∂J/∂x whole, and every other number that is drawn."""
    window, whole = g.forward, {"δ": g.delta.tolist(), "∂J/∂x": g.dx.tolist()}
    by_tag = {"s": window.s, "ŷ": window.y, "t": g.t, "e": g.error}
    rows: list = [(name, "", tag, by_tag[name][k]) for name in by_tag for k, tag in enumerate(window.tags)]
    rows += [(name, i, "", value) for name in whole for i, value in enumerate(whole[name])]
    rows += [("a", j, "", window.a[j]) for j in units]
    rows += [("∂J/∂U", j, window.tags[k], g.dU[j, k]) for j in units.tolist() for k in tags]
    if window.W.size:
        inputs = drawn_inputs(window).tolist()
        rows += [("x", "", i, window.x[i]) for i in inputs]
        rows += [("∂J/∂W", j, i, g.dW[j, i]) for j in units.tolist() for i in inputs]
    return dict(zip(("name", "row", "column", "value"), zip(*rows, strict=True), strict=True))


def draw_hidden(canvas: Canvas, g: WindowGradients, units: np.ndarray, bottom: float) -> list[str]:
    forward, count, inputs = g.forward, len(g.forward.words), drawn_inputs(g.forward)
    cell, delta, middle = W_WIDTH / len(inputs), g.delta[units], DELTA_LEFT + COLUMN // 2
    with canvas.group(steps=(2, None)):
        canvas.line((U_LEFT + COLUMN * TAGS + 8, 83), (middle, 83), (middle, TOP - 4), arrow=True)
        canvas.text(DELTA_LEFT, 66, "U e ⊙ (1 − a²)", size=15)
        tips = [[f"{number(forward.U[j] @ g.error)} × {number(1 - forward.a[j] ** 2)}"] for j in units]
        grid(canvas, DELTA_LEFT, TOP, delta[:, None], COLUMN, tips)
        canvas.box(DELTA_LEFT, TOP, COLUMN, bottom - TOP, fill="none", stroke=INK, thickness=2.5, radius=0)
        canvas.text(middle, bottom + 14, "δ", size=19, bold=True)
    with canvas.group(steps=(3, None)):
        for k, word in enumerate(forward.words):
            left, label = W_LEFT + W_WIDTH * k / count, word[: 45 // count] or "·"
            canvas.text(left + W_WIDTH / count / 2, 60, label, size=13, colour=MUTED)
            canvas.line((left, 52), (left, bottom), colour=LINE, thickness=1)
        canvas.text(W_LEFT + W_WIDTH + 14, 83, "x", size=17)
        grid(canvas, W_LEFT, 72, forward.x[None, inputs], cell, [[f"x{i}" for i in inputs]])
        grid(canvas, W_LEFT, TOP, g.dW[np.ix_(units, inputs)], cell, products(delta, forward.x[inputs]))
        canvas.text(W_LEFT + W_WIDTH / 2, bottom + 14, "∂J/∂W = δ xᵀ", size=17, bold=True)
    with canvas.group(steps=(4, None)):
        grid(canvas, WIDTH - COLUMN - 6, TOP, delta[:, None], COLUMN, [[f"δ{j}"] for j in units])
        canvas.text(WIDTH - 2, bottom + 14, "∂J/∂b = δ", size=17, bold=True, anchor="end")
    with canvas.group(steps=(5, None)):
        tips = [[f"column {i} of W · δ" for i in inputs]]
        grid(canvas, W_LEFT, bottom + 36, g.dx[None, inputs], cell, tips)
        canvas.text(W_LEFT - 10, bottom + 47, "∂J/∂x = Wᵀδ", size=17, bold=True, anchor="end")
    return [
        "The error goes back through U and through the slope of tanh: δ = U e ⊙ (1 − a²). It is computed once.",
        "First use of δ: each weight of W gets its unit's δ times its input, ∂J/∂W = δ xᵀ.",
        "Second use: a bias is a weight whose input is 1, so ∂J/∂b = δ.",
        "One δ serves W, b and the window: ∂J/∂x = Wᵀδ.",
    ]


def products(rows: np.ndarray, columns: np.ndarray) -> list[list[str]]:
    return [[f"{number(u)} × {number(v)}" for v in columns] for u in rows]


def grid(canvas: Canvas, x: float, y: float, values: np.ndarray, width: float, tips: list[list[str]]) -> None:
    """A matrix on its own scale. Wide cells show their numbers."""
    limit = 1.3 * float(np.abs(values).max())
    for (i, j), value in np.ndenumerate(values):
        label = f"{value:z.2f}".replace("-", "−") if width >= COLUMN else ""
        tip, fill = f"{tips[i][j]} = {number(value)}", shade(value, limit)
        left, top = x + width * j, y + ROW * i
        canvas.box(left, top, width - 1, ROW - 1, label, fill=fill, radius=0, size=13, tip=tip)
