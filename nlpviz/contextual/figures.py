"""Pictures of words in context: one word's uses, ELMo's directions, layers and spelling, and a blank."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np
import plotly.graph_objects as go

from nlpviz.contextual.traces import Blank, ElmoTrace, Floats, Guesses, Placed, Senses, Spelling, Use, cosines
from nlpviz.draw import Canvas, Panels, Stepper, bars, heatmap, text_width, theme
from nlpviz.draw.plot import draws

SHOWN = 40  # words
SIDES = (("Forward, from the words before", theme.BLUE), ("Backward, from the words after", theme.GREEN))
MARGIN, ROW = 92, 88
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
                        apart = f"senses apart: {placed.separation[j]:z.2f}".replace("-", "−")
                        canvas.text(width / 2, MAP + 38, apart, size=15)
    x, y = (LIST + theme.WIDTH) / 2, HEIGHT - 10  # the key to the shades
    canvas.text(x - 6, y, "cosine between two uses:  0", size=14, colour=theme.MUTED, anchor="end")
    canvas.vector(x, y - 6, np.linspace(0, 1, 11), cell=(10, 12))
    canvas.text(x + 116, y, "1", size=14, colour=theme.MUTED, anchor="start")

    deep = [name for name, placed in senses.models.items() if len(placed.points) > 1]
    captions = [", ".join(f"{name} layer {shown[name][s]}" for name in deep) for s in range(steps)]
    captions[0] += ": the word alone, before any context"
    table: dict[str, list] = {"use": names, "sentence": [use.sentence for use in senses.uses]}
    for name, placed in senses.models.items():
        for j, similarity in enumerate(placed.similarity):
            columns = {f"cosine with {other}": row for other, row in zip(names, similarity, strict=True)}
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


def _matrix(canvas: Canvas, similarity: Floats, left: float, names: list[str], colours: list[str]) -> None:
    top, side = MAP + 60, MATRIX / len(names)
    for i, row in enumerate(similarity.tolist()):
        with canvas.group(left, top + i * side, link=f"u{i}"):
            canvas.box(-7, 0, 5, side, fill=colours[i], radius=0)
            canvas.box(i * side, -7 - i * side, side, 5, fill=colours[i], radius=0)
            if side >= 11:
                canvas.text(-10, side / 2, names[i], size=11, anchor="end", colour=theme.MUTED)
            for k, cosine in enumerate(row):
                tip = f"{names[i]}, {names[k]}: {cosine:.2f}"
                canvas.box(k * side, 0, side, side, fill=theme.shade(cosine), radius=0, tip=tip)


@draws(ElmoTrace)
def directions_view(trace: ElmoTrace) -> Stepper:
    """Each word between its two log-probabilities; at each step, what both directions expected there."""
    canvas, words = Canvas(), [word[:24] for word in trace.words[:SHOWN]]
    x, y = float(theme.WIDTH), -ROW + 2.0
    for k, word in enumerate(words):
        width = max(text_width(word, 18), 42) + 10
        if x + width > theme.WIDTH:
            x, y = MARGIN, y + ROW
            canvas.text(0, y + 12, "log₂ p →", anchor="start", colour=theme.BLUE, bold=True)
            canvas.text(0, y + 66, "log₂ p ←", anchor="start", colour=theme.GREEN, bold=True)
        with canvas.group(x, y):
            for (_, colour), log_p, top in zip(SIDES, trace.log_p[:, k], (0, 54), strict=True):
                fill = theme.fade(colour, min(-log_p / 20, 0.8))
                number = f"{log_p:z.1f}".replace("-", "−")
                canvas.box(1, top, width - 2, 24, number, fill=fill, size=14, radius=3)
            canvas.text(width / 2, 39, word, size=18, colour=theme.INK if trace.known[k] else theme.MUTED)
            canvas.box(0, -1, width, 80, fill="none", stroke=theme.INK, steps=k)
        x += width
    for k, word in enumerate(words):
        for d, (title, colour) in enumerate(SIDES):
            with canvas.group(d * theme.WIDTH / 2, y + ROW + 18, steps=k):
                canvas.text(0, 0, title, anchor="start", bold=True, colour=colour)
                _guesses(canvas, trace.guesses[d][k], word, colour)
    forward, backward = trace.log_p.sum(1)
    total = f"Σₖ [log₂ p(tₖ | t₁ … tₖ₋₁) + log₂ p(tₖ | tₖ₊₁ … tₙ)] = −{-forward:.1f} − {-backward:.1f}"
    line = f"Joint log-likelihood: {total} = −{-trace.log_likelihood:.1f} bits"
    canvas.text(theme.WIDTH / 2, y + ROW + 186, line)
    table = {"word": trace.words, "forward log2 p": trace.log_p[0], "backward log2 p": trace.log_p[1]}
    for side, guesses in zip(("forward", "backward"), trace.guesses, strict=True):
        for rank, column in enumerate(zip(*guesses, strict=True), 1):
            table[f"{side} guess {rank}"], table[f"{side} guess {rank}: p"] = zip(*column, strict=True)
    alt = "Each word's log-probability from the left and from the right, and the words that were expected."
    captions = [
        f"“{word}”{'' if known else ', outside the softmax and scored as <unk>,'} had p = {2.0**f:.2g} "
        f"from the left and {2.0**b:.2g} from the right"
        for word, known, f, b in zip(words, trace.known, *trace.log_p, strict=False)
    ]
    drawing = canvas.drawing(theme.WIDTH, y + ROW + 202, alt=alt, table=table)
    return Stepper(drawing, captions, start=len(words) // 2)


def _guesses(canvas: Canvas, guesses: Guesses, right: str, colour: str) -> None:
    for i, (word, p) in enumerate(guesses):
        y = 28 + 26 * i
        canvas.text(110, y, word, anchor="end", bold=word == right.lower())
        canvas.box(118, y - 9, 1 + 290 * p, 18, fill=colour, radius=2)
        canvas.text(126 + 290 * p, y, f"{p:.3f}", anchor="start", size=14, colour=theme.MUTED)


@draws(ElmoTrace, "mix")
def mix_view(trace: ElmoTrace, weights: Sequence[float] = (0, 0, 0), gamma: float = 1.0) -> Panels:
    """Each word's mixed vector, and the cosines between them."""
    x, words = trace.mix(weights, gamma)[:SHOWN], trace.words[:SHOWN]
    by_word = partial(heatmap, rows=words, height=330)
    halves = "dimension (forward half, then backward)"
    vectors = by_word(x, alt="The mixed vector of each word.", x=halves, signed=True, limit=1.5)
    alike = by_word(cosines(x), alt="Cosines between the words.", columns=words, value="cosine", limit=1)
    return Panels([vectors, alike])


def _ranked(guesses: Sequence[tuple[str, float]], title: str, **options: Any) -> go.Figure:
    labels, values = [word for word, _ in guesses], [value for _, value in guesses]
    return bars(labels, values, alt=f"{title}: {', '.join(labels)}.", title=title, **options)


@draws(Spelling)
def spelling_view(spelling: Spelling) -> Panels:
    title = "Nearest words, by letters alone"
    nearest = _ranked(spelling.neighbours, title, value="cosine", numbers=".2f", limits=(0, 1))
    pieces = _ranked(spelling.pieces, "Where the convolutions fire most", value="filters", numbers="d")
    return Panels([nearest, pieces])


@draws(Blank)
def blank_view(blank: Blank) -> Panels:
    limits = (0, max(guesses[0][1] for guesses in blank.guesses.values()))
    return Panels(
        [_ranked(guesses, who, value="probability", limits=limits) for who, guesses in blank.guesses.items()]
    )
