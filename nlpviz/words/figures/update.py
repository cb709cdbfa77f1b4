"""One skip-gram update, stage by stage: the full softmax beside negative sampling."""

import numpy as np

from nlpviz.draw import Canvas, Panels, Span, Stepper, bars, flow, theme
from nlpviz.draw.labels import short
from nlpviz.draw.plot import draws
from nlpviz.io.tables import Columns
from nlpviz.textbook.cooccurrence import BREAK
from nlpviz.textbook.skip_gram import softmax
from nlpviz.words.traces import Array, OneUpdate, Step

PAIR, SCORES, PREDICTIONS, ERRORS, GRADIENT, MOVED = range(6)
ROW, MATRIX, LIMIT = 22, 152, 2.0  # pixels of a row's height and a matrix's width; the darkest value
WORDS, SOFTMAX, SAMPLED = 86, 268, 610  # where V starts, and each method's U
WHOLE, PART = 16, 10  # rows of a matrix that is drawn whole; and of the part that is drawn of a larger one
AROUND = 9  # words of the text on each side of the centre


def drawn_rows(trace: OneUpdate) -> list[int]:
    """The centre, the context and the noise words; then the others to which the softmax gives the most."""
    needed = [int(trace.ids[trace.centre]), *trace.sampled.update.rows.tolist()]
    likeliest = np.argsort(-trace.softmax.update.predictions, kind="stable").tolist()
    return sorted(
        list(dict.fromkeys([*needed, *likeliest]))[
            : WHOLE if len(likeliest) <= WHOLE else max(PART, len(needed))
        ]
    )


@draws(OneUpdate)
def stages(trace: OneUpdate) -> Stepper:
    c, o = int(trace.ids[trace.centre]), int(trace.ids[trace.context])
    canvas, n, shown = Canvas(), len(trace.words), drawn_rows(trace)
    top = flow(canvas, _sentence(trace), 2, 2, theme.WIDTH - 4, size=16) + 44
    for i, w in enumerate(shown):
        word = short(trace.words[w], 9)
        canvas.text(WORDS - 8, top + ROW * (i + 0.5), word, anchor="end", size=15, bold=w in (c, o))
    canvas.text(WORDS + MATRIX / 2, top - 12, "V: centre vectors", size=14, colour=theme.MUTED)
    _matrix(canvas, WORDS, top, trace.V, shown, [c], theme.BLUE)
    with canvas.group(SOFTMAX, top):
        _method(canvas, trace, trace.softmax, "Full softmax", "ŷ", "J = −ln ŷ(observed)")
    with canvas.group(SAMPLED, top):
        _method(canvas, trace, trace.sampled, "Negative sampling", "ŷ = σ", "J = −Σ ln (1 − |t − ŷ|)")
    bottom = top + ROW * len(shown) + 10
    centre, context = trace.words[c], trace.words[o]
    u_o, v_c = f"u({short(context, 9)})", f"v({short(centre, 9)})"
    for line, name in enumerate((f"observed {u_o}", "− expected Σ ŷ·u", "= step for v", f"new {v_c}")):
        y, since = bottom + ROW * (line + 0.5), GRADIENT if line < 3 else MOVED
        canvas.text(WORDS + MATRIX + 20, y, name, anchor="end", size=15, steps=(since, None))

    full, sampled = trace.softmax.update, trace.sampled.update
    captions = [
        f"Predict “{context}” from “{centre}”, whose vector is its row of V.",
        f"Score it against context vectors: all {n}, or “{context}” and {len(sampled.rows) - 1} drawn as noise.",
        "A softmax shares out probability; a sigmoid judges each row alone.",
        "Errors: the observed word should get 1, and the others 0.",
        "v moves towards the observed context vector, away from the expected.",
        f"Step by α = {trace.alpha:g}. Each scored row of U moves by α · error · v.",
    ]
    table: Columns = {
        "method": ["softmax"] * n + ["negative sampling"] * len(sampled.rows),
        "word": [trace.words[w] for update in (full, sampled) for w in update.rows],
        "scores": np.append(full.scores, sampled.scores),
        "predictions": np.append(full.predictions, sampled.predictions),
        "targets": np.append(full.targets, sampled.targets),
    }
    alt = f"The update for the centre word “{centre}” and the context word “{context}”, by both methods."
    drawing = canvas.drawing(theme.WIDTH, bottom + 4 * ROW + 4, alt=alt, table=table)
    return Stepper(drawing, captions, start=GRADIENT, seconds=2)


def _sentence(trace: OneUpdate) -> list[Span]:
    """The line of the text that holds the pair; or of a long line, the words round it."""
    line = np.cumsum(trace.ids == BREAK)
    roles = {trace.centre: ("centre", theme.BLUE), trace.context: ("context", theme.GREEN)}
    places = np.flatnonzero((line == line[trace.centre]) & (trace.ids != BREAK)).tolist()
    near = [at for at in places if abs(at - trace.centre) <= max(AROUND, trace.window)]
    spans = [Span("…")] if near[0] > places[0] else []
    for at in near:
        label, colour = roles.get(at, ("", theme.GREY))
        fill = theme.fade(colour, 0.4 if label else 0.18) if abs(at - trace.centre) <= trace.window else None
        spans.append(Span(trace.words[trace.ids[at]], fill, label, mark={"pick": at}))
    return [*spans, Span("…")] if near[-1] < places[-1] else spans


def _matrix(
    canvas: Canvas, x: float, y: float, matrix: Array, shown: list[int], used: list[int], colour: str
) -> None:
    for i, w in enumerate(shown):
        _vector(canvas, x, y + ROW * i, matrix[w], 1 if w in used else 0.35)
    for i, w in enumerate(shown):
        if w in used:
            canvas.box(x, y + ROW * i, MATRIX, ROW, fill="none", stroke=colour, radius=0, thickness=1.5)


def _vector(canvas: Canvas, x: float, y: float, row: Array, opacity: float = 1) -> None:
    numbers = "z.2f" if len(row) <= 4 else ""
    canvas.vector(x, y, row, cell=(MATRIX / len(row), ROW), limit=LIMIT, numbers=numbers, opacity=opacity)


def _method(canvas: Canvas, trace: OneUpdate, step: Step, method: str, prediction: str, formula: str) -> None:
    update, c, o = step.update, trace.ids[trace.centre], int(trace.ids[trace.context])
    rows, d, shown = update.rows.tolist(), trace.U.shape[1], drawn_rows(trace)
    title = f"{method}: {len(rows)} rows, {len(rows) * d} products"
    canvas.text(0, -34, title, anchor="start", bold=True, size=16)
    canvas.text(MATRIX / 2, -12, "U: context vectors", size=14, colour=theme.MUTED, steps=(0, MOVED))
    canvas.text(MATRIX / 2, -12, "U after the step", size=14, bold=True, steps=MOVED)
    for steps, matrix, used in (
        ((PAIR, SCORES), trace.U, [o]),
        ((SCORES, MOVED), trace.U, rows),
        ((MOVED, None), step.U, rows),
    ):
        with canvas.group(steps=steps):
            _matrix(canvas, 0, 0, matrix, shown, used, theme.GREY)
    canvas.box(0, ROW * shown.index(o), MATRIX, ROW, fill="none", stroke=theme.GREEN, radius=0, thickness=3)

    columns = (
        ("u·v", "old u·v", SCORES, update.scores, 4),
        (prediction, "old ŷ", PREDICTIONS, update.predictions, 1.3),
        ("t − ŷ", "t − ŷ", ERRORS, update.targets - update.predictions, 1.3),
    )
    for i, (name, once_moved, since, values, limit) in enumerate(columns):
        with canvas.group(MATRIX + 8 + 54 * i, steps=(since, None)):
            canvas.text(25, -12, name, size=14, colour=theme.MUTED, steps=(since, MOVED))
            canvas.text(25, -12, once_moved, size=14, colour=theme.MUTED, steps=MOVED)
            for w, value in zip(rows, values, strict=True):
                if w in shown:
                    text = format(value, "z.3f" if 0 < abs(value) < 0.01 else "z.2f")
                    fill = theme.shade(value, limit)
                    canvas.box(0, ROW * shown.index(w), 50, ROW, text, fill=fill, radius=0, size=14)

    bottom = ROW * len(shown) + 10
    with canvas.group(0, bottom, steps=(GRADIENT, None)):
        for line, row in enumerate((update.observed, update.expected, update.observed - update.expected)):
            _vector(canvas, 0, ROW * line, row)
    with canvas.group(0, bottom, steps=(MOVED, None)):
        _vector(canvas, 0, 3 * ROW, step.V[c])
        canvas.text(MATRIX + 12, 3.5 * ROW, f"J is now {step.loss:.3f}", anchor="start", bold=True)
    with canvas.group(MATRIX + 12, bottom, steps=(PREDICTIONS, None)):
        canvas.text(0, ROW / 2, formula, anchor="start", size=15)
        canvas.text(10, 1.5 * ROW, f"= {update.loss:.3f}", anchor="start", size=15)


@draws(OneUpdate, "softmax")
def soft_maximum(trace: OneUpdate, scale: float = 1.0) -> Panels:
    """The scores times `scale`, their softmax, and the hard maximum that it nears as they grow."""
    scores, panels, shown = scale * trace.softmax.update.scores, [], drawn_rows(trace)
    shown = sorted({*shown, int(scores.argmax())})
    words = [trace.words[w] for w in shown]
    room = 1.6 * min(scores.min(), 0) - 0.1, 1.3 * max(scores.max(), 0.1)
    for name, values, limits in (
        ("score u·v", scores, room),
        ("softmax", softmax(scores), (0, 1)),
        ("hard max", (scores == scores.max()) / np.sum(scores == scores.max()), (0, 1)),
    ):
        alt, table = f"Each word's {name}.", {"word": trace.words, name: values.astype(float)}
        panels.append(
            bars(words, values[shown], alt=alt, value=name, numbers=".2f", limits=limits, table=table)
        )
    return Panels(panels)
