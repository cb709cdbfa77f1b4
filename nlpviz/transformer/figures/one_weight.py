"""One attention weight with its numbers: q, k, their product, scaling, mask, softmax and values."""

from functools import partial

import numpy as np

from nlpviz.draw import Canvas, Drawing, Mark, text_width, theme
from nlpviz.draw.plot import draws
from nlpviz.transformer.traces import CellWorking, Floats

MOST_KEYS = 10
LEFT, STRIP, ROW = 132, 400, 23


@draws(CellWorking)
def cell_working(cell: CellWorking) -> Drawing:
    """A click on another key reports its position."""
    canvas, j, d = Canvas(), cell.key, len(cell.q)
    query, key = fitted(cell.query), fitted(cell.keys[j])
    ending, starting = (partial(canvas.text, anchor=anchor, size=15) for anchor in ("end", "start"))
    small = partial(starting, size=13, colour=theme.MUTED)
    vectors = {f"q “{query}”": cell.q, f"k “{key}”": cell.k, "q × k": cell.q * cell.k}
    for row, (name, values) in enumerate(vectors.items()):
        top = float(np.abs(values).max())
        ending(LEFT - 8, 18 + row * 26, name)
        _strip(canvas, LEFT, 9 + row * 26, values, STRIP, top, name)
        small(LEFT + STRIP + 6, 18 + row * 26, f"±{top:.2g}")
    heads = cell.sharing
    shared = f"; heads {heads[0] + 1}–{heads[-1] + 1} share k and v" if len(heads) > 1 else ""
    small(LEFT, 93, f"{d} dimensions; blue is positive, orange negative{shared}")
    for row, line in enumerate(_equations(cell)):
        starting(LEFT + STRIP + 62, 18 + row * 26, line, bold=row == 2)

    scaling, mask = _scaling(cell), np.where(cell.allowed, 0, -np.inf)
    columns = {"q · k": cell.dots} | ({scaling: cell.dots * cell.scale} if scaling else {})
    columns |= {} if cell.bias is None else {"position bias": cell.bias}
    columns |= {"mask": mask, "score e": cell.scores, "α = softmax": cell.weights}
    step, values_x, y = 450 / len(columns), LEFT + 462, 124
    ending(LEFT - 8, y, "key", size=14, bold=True)
    for n, name in enumerate(columns):
        ending(LEFT + (n + 1) * step - 6, y, name, size=14, bold=True)
    starting(values_x, y, "α v, the weighted value", size=14, bold=True)
    keys = sorted({j, *np.argsort(-cell.weights, kind="stable")[:MOST_KEYS].tolist()})
    context = cell.weighted_values.sum(0)
    top = float(max(np.abs(context).max(), np.abs(cell.weighted_values).max()))
    for t in keys:
        y += ROW
        with canvas.group(**Mark(pick=t)):
            outline, fill = theme.ORANGE if t == j else None, theme.shade(cell.weights[t])
            canvas.box(1, y - 11, 938, 22, fill="transparent", stroke=outline, radius=4)
            canvas.box(LEFT + 450 - step + 8, y - 10, step - 8, 20, fill=fill, radius=2)
            ending(LEFT - 8, y, fitted(cell.keys[t]), bold=t == j)
            for n, (name, column) in enumerate(columns.items()):
                places = {"mask": 0, "α = softmax": 3}.get(name, 2)
                ending(LEFT + (n + 1) * step - 6, y, _number(column[t], places))
        _strip(canvas, values_x, y - 9, cell.weighted_values[t], 340, top)
    if rest := len(cell.keys) - len(keys):
        y += ROW
        ending(LEFT - 8, y, f"{rest} more", colour=theme.MUTED)
        others = np.delete(np.arange(len(cell.keys)), keys)
        ending(LEFT + 444, y, f"{cell.weights[others].sum():.3f}", colour=theme.MUTED)
        _strip(canvas, values_x, y - 9, cell.weighted_values[others].sum(0), 340, top)
    y += ROW + 6
    ending(values_x - 10, y, f"The head's output for “{query}”: c = Σ α v", bold=True)
    _strip(canvas, values_x, y - 9, context, 340, top, "c")
    # Two tables side by side: one row a key, then one row a dimension.
    vectors |= {f"α v “{name}” ({t + 1})": cell.weighted_values[t] for t, name in enumerate(cell.keys)}
    table = {"key": cell.keys, **columns, "": (), "dimension": range(1, d + 1), **vectors, "c": context}
    alt = f"The weight from {query} to {key}: {'; '.join(_equations(cell))}"
    return canvas.drawing(940, y + 16, alt=alt, table=table)


def _scaling(cell: CellWorking) -> str:
    if cell.scale == 1:
        return ""
    return f"÷ √{len(cell.q)}" if np.isclose(cell.scale, len(cell.q) ** -0.5) else f"× {cell.scale:.3g}"


def _equations(cell: CellWorking) -> list[str]:
    j = cell.key
    dot, e = _number(cell.dots[j]), _number(cell.scores[j])
    terms = f"{dot} {_scaling(cell)}".strip()
    if cell.bias is not None:
        terms += f" {'−' if cell.bias[j] < 0 else '+'} {abs(cell.bias[j]):.2f} (bias)"
    if not cell.allowed[j]:
        terms += " − ∞ (mask)"
    return [
        f"q · k = Σ q × k = {dot}",
        f"e = {terms} = {e}",
        f"α = exp({e}) / Σ exp(e) = {cell.weights[j]:.3f}",
        *([] if _scaling(cell) else ["This model does not scale its scores."]),
    ]


def _strip(
    canvas: Canvas, x: float, y: float, values: Floats, width: float, limit: float, name: str = ""
) -> None:
    """With a `name`, each cell tells its value."""
    across = width / len(values)
    canvas.vector(x, y, values, cell=(across, 18), limit=limit)
    for i, value in enumerate(values.tolist() if name else ()):
        tip = f"{name}, dimension {i + 1}: {value:.3f}"
        canvas.box(x + i * across, y, across, 18, fill="transparent", tip=tip)


def _number(value: float, places: int = 2) -> str:
    return f"{value:.{places}f}".replace("inf", "∞").replace("-", "−")


def fitted(label: str, width: float = 100) -> str:
    """The label, cut short if it is wider than `width` pixels."""
    return label if text_width(label) <= width else fitted(label.removesuffix("…")[:-1][:60] + "…", width)
