"""One word's uses as maps and similarity matrices, model beside model, layer by layer."""

import numpy as np

from nlpviz.contextual.traces import Floats, Placed, Senses, Use
from nlpviz.draw import Canvas, Stepper, text_width, theme
from nlpviz.draw.plot import draws

LIST, MAP, MATRIX, HEIGHT = 312, 168, 140, 392
LETTERS = "ABCDEFGH"


@draws(Senses)
def senses_view(senses: Senses) -> Stepper:
    """Each step is a layer of the deepest model; the others keep pace with it."""
    canvas, n = Canvas(), len(senses.uses)
    steps = max(len(placed.points) for placed in senses.models.values())
    groups = sorted({use.group for use in senses.uses})
    numbers = [groups.index(use.group) % len(LETTERS) for use in senses.uses]
    # A letter names the sense, so colour is not its only sign.
    names = [
        f"{LETTERS[g]}{numbers[: i + 1].count(g)}" if len(groups) > 1 else f"{i + 1}"
        for i, g in enumerate(numbers)
    ]
    colours = [theme.CATEGORIES[g] for g in numbers]
    pitch = min(32, HEIGHT / n)
    size = min(14.5, pitch - 3)
    for i, use in enumerate(senses.uses):
        with canvas.group(0, (i + 0.5) * pitch, link=f"u{i}", tip=use.sentence):
            canvas.text(0, 0, names[i], colour=colours[i], bold=True, size=14, anchor="start")
            canvas.text(28, 0, _fitting(use, size), size=size, anchor="start")

    width = (theme.WIDTH - LIST) / len(senses.models)
    shown = {}
    for m, (name, placed) in enumerate(senses.models.items()):
        shown[name] = np.rint(np.linspace(0, len(placed.points) - 1, steps)).astype(int).tolist()
        with canvas.group(LIST + m * width):
            canvas.box(5, 24, width - 10, MAP, fill="none", stroke=theme.LINE, thickness=1)
            for j in range(len(placed.points)):
                with canvas.group(steps=(shown[name].index(j), shown[name].index(j) + shown[name].count(j))):
                    title = name if len(placed.points) == 1 else f"{name}, layer {j}"
                    canvas.text(width / 2, 10, title, bold=True)
                    _map(canvas, placed, j, width, senses, names, colours)
                    _matrix(canvas, placed.similarity[j], (width - MATRIX) / 2, names, colours)
                    if placed.separation is not None:
                        canvas.text(width / 2, MAP + 38, f"senses apart: {placed.separation[j]:.2f}", size=15)
    _key(canvas, (LIST + theme.WIDTH) / 2, HEIGHT - 10)

    deep = [name for name, placed in senses.models.items() if len(placed.points) > 1]
    captions = [", ".join(f"{name} layer {shown[name][s]}" for name in deep) for s in range(steps)]
    captions[0] += ": the word alone, before any context"
    table: dict[str, list] = {"use": names, "sentence": [use.sentence for use in senses.uses]}
    for name, placed in senses.models.items():
        for j, cosines in enumerate(placed.similarity):
            columns = {f"cosine with {other}": row for other, row in zip(names, cosines, strict=True)}
            columns |= {"map x": placed.points[j, :, 0], "map y": placed.points[j, :, 1]}
            if placed.separation is not None:
                columns["senses apart"] = np.full(n, placed.separation[j])
            table |= {f"{name} layer {j}: {title}": column.tolist() for title, column in columns.items()}
    alt = f"{n} uses of “{senses.word}” on a map and in a similarity matrix, for {', '.join(senses.models)}."
    return Stepper(canvas.drawing(theme.WIDTH, HEIGHT, alt=alt, table=table), captions, start=-1)


def _fitting(use: Use, size: float) -> str:
    snippets = (use.snippet(length) for length in range(44, 0, -3))
    return next(snippet for snippet in snippets if text_width(snippet, size) <= LIST - 28)


def _map(
    canvas: Canvas, placed: Placed, j: int, width: float, senses: Senses, names: list[str], colours: list[str]
) -> None:
    reach = np.abs(placed.points).max((0, 1)) + 1e-4  # one scale for all layers
    scale = min((width / 2 - 34) / reach[0], (MAP / 2 - 22) / reach[1])
    xy = placed.points[j] * scale + (width / 2, 24 + MAP / 2)
    taken, joined = xy.tolist(), placed.similarity[j].min() > 0.9999
    for i, (x, y) in enumerate(xy):
        with canvas.group(x, y, link=f"u{i}", tip=senses.uses[i].sentence):
            canvas.circle(0, 0, 6, fill=theme.GREY if joined else colours[i], stroke=theme.PAPER, thickness=1)
            for dx, dy in ((17, 0), (-17, 0), (0, -15), (0, 15), (16, 14), (-16, -14), (16, -14), (-16, 14)):
                clear = all(abs(x + dx - u) > 16 or abs(y + dy - v) > 12 for u, v in taken)
                if clear and not joined:  # a label goes in the first free place beside its dot
                    canvas.text(dx, dy, names[i], size=13, bold=True, colour=colours[i])
                    taken.append((x + dx, y + dy))
                    break
    if joined:
        canvas.text(width / 2, MAP / 2 + 46, f"all {len(xy)} on one point", size=14, colour=theme.MUTED)


def _matrix(canvas: Canvas, cosines: Floats, left: float, names: list[str], colours: list[str]) -> None:
    top, side = MAP + 60, MATRIX / len(names)
    for i, row in enumerate(cosines.tolist()):
        with canvas.group(left, top + i * side, link=f"u{i}"):
            canvas.box(-7, 0, 5, side, fill=colours[i], radius=0)
            canvas.box(i * side, -7 - i * side, side, 5, fill=colours[i], radius=0)
            if side >= 11:
                canvas.text(-10, side / 2, names[i], size=11, anchor="end", colour=theme.MUTED)
            for k, cosine in enumerate(row):
                tip = f"{names[i]}, {names[k]}: {cosine:.2f}"
                canvas.box(k * side, 0, side, side, fill=theme.shade(cosine), radius=0, tip=tip)


def _key(canvas: Canvas, x: float, y: float) -> None:
    canvas.text(x - 6, y, "cosine between two uses:  0", size=14, colour=theme.MUTED, anchor="end")
    canvas.vector(x, y - 6, np.linspace(0, 1, 11), cell=(10, 12))
    canvas.text(x + 116, y, "1", size=14, colour=theme.MUTED, anchor="start")
