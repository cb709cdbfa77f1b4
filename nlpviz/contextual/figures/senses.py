"""One word's uses, as a map and a matrix of cosines for each model."""

import numpy as np

from nlpviz.contextual.figures.parts import part_of
from nlpviz.contextual.traces import (
    Floats,
    Placed,
    Senses,
    Use,
    in_turns,
)
from nlpviz.draw import Canvas, Stepper, text_width, theme
from nlpviz.draw.plot import draws

DRAWN = 24  # uses in a part; more cannot be told apart in a matrix
WEAK_SILHOUETTE = 0.25
LIST, MAP, MATRIX, HEIGHT = 312, 148, 160, 392


@draws(Senses)
def senses_view(senses: Senses, part: int = 0) -> Stepper:
    """Each step is a layer of the deepest model; the others keep pace with it.

    It opens at the top layers; or, if one model alone has layers, at the one that parts the senses best.
    A part has up to 24 uses, from each sense in turn. The maps' axes and the scores are those of all the uses.
    """
    canvas, rows = Canvas(), sorted(part_of(in_turns(senses.uses), DRAWN, part))
    steps = max(len(placed.points) for placed in senses.models.values())
    uses = [senses.uses[i] for i in rows]
    names = np.array(senses.names)[rows].tolist()  # a letter names the sense, so colour is not its only sign
    colours = [theme.CATEGORIES[g % 8] for g in np.array(senses.group_numbers)[rows]]
    pitch = min(32, HEIGHT / len(uses))
    size = min(15, pitch - 3)
    indent = max(28, 8 + max(text_width(name, 14) for name in names))
    for i, use in enumerate(uses):
        with canvas.group(0, (i + 0.5) * pitch, link=f"u{i}", tip=use.sentence):
            canvas.text(0, 0, names[i], colour=colours[i], bold=True, size=14, anchor="start")
            canvas.text(indent, 0, _fitting(use, size, LIST - indent - 8), size=size, anchor="start")

    width = (theme.WIDTH - LIST) / len(senses.models)
    shown = {}
    for m, (name, placed) in enumerate(senses.models.items()):
        shown[name] = np.rint(np.linspace(0, len(placed.points) - 1, steps)).astype(int).tolist()
        with canvas.group(LIST + m * width):
            canvas.box(5, 24, width - 10, MAP, fill="none", stroke=theme.LINE, thickness=1)
            for j in range(len(placed.points)):
                with canvas.group(steps=(shown[name].index(j), shown[name].index(j) + shown[name].count(j))):
                    title = name if len(placed.points) == 1 else f"{name[:16]}, layer {j}"
                    canvas.text(width / 2, 10, title, bold=True)
                    _map(canvas, placed, j, rows, width, uses, names, colours)
                    _matrix(canvas, placed.similarity[j, rows][:, rows], (width - MATRIX) / 2, names, colours)
                    if placed.separation is not None:
                        canvas.text(width / 2, MAP + 38, _apart(placed.separation[j]), size=15)
    x, y = (LIST + theme.WIDTH) / 2, HEIGHT - 10  # the key to the shades
    low = -1 if min(placed.similarity.min() for placed in senses.models.values()) < 0 else 0
    key = f"cosine between two uses:  {low}".replace("-", "−")
    canvas.text(x - 6, y, key, size=14, colour=theme.MUTED, anchor="end")
    canvas.vector(x, y - 6, np.linspace(low, 1, 11), cell=(10, 12))
    canvas.text(x + 116, y, "1", size=14, colour=theme.MUTED, anchor="start")

    captions = [_caption(senses, {name: each[s] for name, each in shown.items()}) for s in range(steps)]
    models = ", ".join(senses.models)
    alt = f"{len(uses)} uses of “{senses.word}” on a map and in a similarity matrix, for {models}."
    drawing = canvas.drawing(theme.WIDTH, HEIGHT, alt=alt, table=senses.table(rows))
    deep = [placed for placed in senses.models.values() if len(placed.points) > 1]
    return Stepper(drawing, captions, start=_best_layer(deep[0]) if len(deep) == 1 else -1)


def _best_layer(placed: Placed) -> int:
    """Where most uses are nearest to their own sense; of equals, the one with the best silhouette."""
    if placed.agreement is None or placed.separation is None:
        return -1
    scores = list(zip(placed.agreement, placed.separation, strict=True))
    return max(range(1, len(scores)), key=scores.__getitem__, default=-1)  # layer 0 has no context


def _apart(silhouette: float) -> str:
    verdict = " (mixed)" if silhouette < 0.05 else " (weak)" if silhouette < WEAK_SILHOUETTE else ""
    return f"senses apart: {silhouette:z.2f}{verdict}".replace("-", "−")


def _caption(senses: Senses, layers: dict[str, int]) -> str:
    deep = {name: placed for name, placed in senses.models.items() if len(placed.points) > 1}
    titles = ", ".join(f"{name} layer {layers[name]}" for name in deep)
    if not any(layers.values()):
        return f"{titles}: before any other word is read"
    shares = [f"{p.agreement[layers[name]]:.0%}" for name, p in deep.items() if p.agreement is not None]
    return f"{titles}: {' and '.join(shares)} of uses are nearest to their own sense" if shares else titles


def _fitting(use: Use, size: float, room: float) -> str:
    snippets = (use.snippet(length) for length in range(44, 0, -3))
    return next(snippet for snippet in snippets if text_width(snippet, size) <= room)


def _map(
    canvas: Canvas,
    placed: Placed,
    j: int,
    rows: list[int],
    width: float,
    uses: list[Use],
    names: list[str],
    colours: list[str],
) -> None:
    reach = np.abs(placed.points).max((0, 1)) + 1e-4  # one scale for all layers
    scale = min((width / 2 - 34) / reach[0], (MAP / 2 - 22) / reach[1])
    xy = placed.points[j, rows] * scale + (width / 2, 24 + MAP / 2)
    taken, joined = xy.tolist(), placed.similarity[j].min() > 0.9999
    for i, (x, y) in enumerate(xy):
        with canvas.group(x, y, link=f"u{i}", tip=uses[i].sentence):
            canvas.circle(0, 0, 6, fill=theme.GREY if joined else colours[i], stroke=theme.PAPER, thickness=1)
            for dx, dy in ((17, 0), (-17, 0), (0, -15), (0, 15), (16, 14), (-16, -14), (16, -14), (-16, 14)):
                clear = all(abs(x + dx - u) > 16 or abs(y + dy - v) > 12 for u, v in taken)
                if clear and not joined:  # a label goes in the first free place beside its dot
                    canvas.text(dx, dy, names[i], size=13, bold=True, colour=colours[i])
                    taken.append((x + dx, y + dy))
                    break
    if joined:
        canvas.text(width / 2, MAP / 2 + 46, f"all {len(xy)} on one point", size=14, colour=theme.MUTED)


def _matrix(canvas: Canvas, similarity: Floats, left: float, names: list[str], colours: list[str]) -> None:
    top, side = MAP + 60, MATRIX / len(names)
    for i, row in enumerate(similarity.tolist()):
        with canvas.group(left, top + i * side, link=f"u{i}"):
            canvas.box(-7, 0, 5, side, fill=colours[i], radius=0)
            canvas.box(i * side, -7 - i * side, side, 5, fill=colours[i], radius=0)
            if side >= 11:
                canvas.text(-10, side / 2, names[i], size=min(14, side - 2), anchor="end", colour=theme.MUTED)
            for k, cosine in enumerate(row):
                tip = f"{names[i]}, {names[k]}: {cosine:.2f}"
                canvas.box(k * side, 0, side, side, fill=theme.shade(cosine), radius=0, tip=tip)
