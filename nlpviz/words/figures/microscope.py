"""One skip-gram update, stage by stage: the full softmax beside negative sampling."""

from collections.abc import Sequence

import numpy as np

from nlpviz.draw import Canvas, Panels, Span, Stepper, bars, flow, theme
from nlpviz.draw.labels import short
from nlpviz.draw.plot import draws
from nlpviz.io.tables import Columns
from nlpviz.words.traces import Array, Microscope

PAIR, SCORES, PREDICTIONS, ERRORS, GRADIENT, MOVED = range(6)
ROW, MATRIX, LIMIT = 22, 152, 2.0  # pixels of a row's height and a matrix's width; the darkest value
WORDS, PANELS = 86, (268, 610)  # where V starts, and each method's U


@draws(Microscope)
def microscope(trace: Microscope) -> Stepper:
    c, o = int(trace.ids[trace.centre]), int(trace.ids[trace.context])
    canvas, n = Canvas(), len(trace.words)
    top = flow(canvas, _sentence(trace), 2, 2, theme.WIDTH - 4, size=16) + 44
    for w, word in enumerate(trace.words):
        canvas.text(WORDS - 8, top + ROW * (w + 0.5), short(word, 9), anchor="end", size=15, bold=w in (c, o))
    canvas.text(WORDS + MATRIX / 2, top - 12, "V: centre vectors", size=14, colour=theme.MUTED)
    _matrix(canvas, WORDS, top, trace.V, [c], theme.BLUE)
    for method, x in enumerate(PANELS):
        with canvas.group(x, top):
            _method(canvas, trace, method, c)
    bottom = top + ROW * n + 10
    names = (
        f"observed u({short(trace.words[o], 9)})",
        "− expected Σ ŷ·u",
        "= step for v",
        f"new v({short(trace.words[c], 9)})",
    )
    for line, name in enumerate(names):
        since = (GRADIENT if line < 3 else MOVED, None)
        canvas.text(
            WORDS + MATRIX + 20, bottom + ROW * (line + 0.5), name, anchor="end", size=15, steps=since
        )

    full, sampled = trace.updates
    centre, context = trace.words[c], trace.words[o]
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
        "word": [trace.words[w] for update in trace.updates for w in update.rows],
        **{
            name: np.concatenate([getattr(full, name), getattr(sampled, name)])
            for name in ("scores", "predictions", "targets")
        },
    }
    alt = f"The update for the centre word “{centre}” and the context word “{context}”, by both methods."
    return Stepper(
        canvas.drawing(theme.WIDTH, bottom + 4 * ROW + 4, alt=alt, table=table),
        captions,
        start=GRADIENT,
        seconds=2,
    )


def _sentence(trace: Microscope) -> list[Span]:
    """The line of the text that holds the pair."""
    line = np.cumsum(trace.ids < 0)
    roles = {trace.centre: ("centre", theme.BLUE), trace.context: ("context", theme.GREEN)}
    spans = []
    for at in np.flatnonzero((line == line[trace.centre]) & (trace.ids >= 0)).tolist():
        label, colour = roles.get(at, ("", theme.GREY))
        fill = theme.fade(colour, 0.4 if label else 0.18) if abs(at - trace.centre) <= trace.window else None
        spans.append(Span(trace.words[trace.ids[at]], fill, label, mark={"pick": at}))
    return spans


def _matrix(canvas: Canvas, x: float, y: float, matrix: Array, used: list[int], colour: str) -> None:
    for w, row in enumerate(matrix):
        _vector(canvas, x, y + ROW * w, row, 1 if w in used else 0.35)
    for w in used:
        canvas.box(x, y + ROW * w, MATRIX, ROW, fill="none", stroke=colour, radius=0, thickness=1.5)


def _vector(canvas: Canvas, x: float, y: float, row: Array, opacity: float = 1) -> None:
    numbers = "z.2f" if len(row) <= 4 else ""
    canvas.vector(x, y, row, cell=(MATRIX / len(row), ROW), limit=LIMIT, numbers=numbers, opacity=opacity)


def _method(canvas: Canvas, trace: Microscope, method: int, c: int) -> None:
    update, (U, V), after = trace.updates[method], trace.matrices[method], trace.after[method]
    rows, d = update.rows.tolist(), trace.U.shape[1]
    title = f"{('Full softmax', 'Negative sampling')[method]}: {len(rows)} rows, {len(rows) * d} products"
    canvas.text(0, -34, title, anchor="start", bold=True, size=16)
    canvas.text(MATRIX / 2, -12, "U: context vectors", size=14, colour=theme.MUTED, steps=(0, MOVED))
    canvas.text(MATRIX / 2, -12, "U after the step", size=14, bold=True, steps=MOVED)
    for steps, matrix, used in (
        ((PAIR, SCORES), trace.U, rows[:1] if method else [int(update.targets.argmax())]),
        ((SCORES, MOVED), trace.U, rows),
        ((MOVED, None), U, rows),
    ):
        with canvas.group(steps=steps):
            _matrix(canvas, 0, 0, matrix, used, theme.GREY)
    y = ROW * rows[int(update.targets.argmax())]
    canvas.box(0, y, MATRIX, ROW, fill="none", stroke=theme.GREEN, radius=0, thickness=3)

    columns = (
        ("u·v", SCORES, update.scores, 4),
        (("ŷ", "ŷ = σ")[method], PREDICTIONS, update.predictions, 1.3),
        ("t − ŷ", ERRORS, update.targets - update.predictions, 1.3),
    )
    for i, (name, since, values, limit) in enumerate(columns):
        with canvas.group(MATRIX + 8 + 54 * i, steps=(since, None)):
            canvas.text(25, -12, name, size=14, colour=theme.MUTED)
            for w, value in zip(rows, values, strict=True):
                canvas.box(
                    0, ROW * w, 50, ROW, f"{value:z.2f}", fill=theme.shade(value, limit), radius=0, size=14
                )

    bottom = ROW * len(trace.words) + 10
    with canvas.group(0, bottom, steps=(GRADIENT, None)):
        for line, row in enumerate((update.observed, update.expected, update.observed - update.expected)):
            _vector(canvas, 0, ROW * line, row)
    with canvas.group(0, bottom, steps=(MOVED, None)):
        _vector(canvas, 0, 3 * ROW, V[c])
        canvas.text(MATRIX + 12, 3.5 * ROW, f"J is now {after.loss:.3f}", anchor="start", bold=True)
    with canvas.group(MATRIX + 12, bottom, steps=(PREDICTIONS, None)):
        formula = ("J = −log ŷ(observed)", "J = −Σ log (1 − |t − ŷ|)")[method]
        canvas.text(0, ROW / 2, formula, anchor="start", size=15)
        canvas.text(10, 1.5 * ROW, f"= {update.loss:.3f}", anchor="start", size=15)


def soft_maximum(words: Sequence[str], scores: Array) -> Panels:
    """The scores, their softmax, and the hard maximum that it nears as they grow."""
    columns = {
        "score u·v": scores,
        "softmax": np.exp(scores - np.logaddexp.reduce(scores)),
        "hard max": np.arange(len(scores)) == scores.argmax(),
    }
    return Panels(
        [
            bars(
                words,
                values,
                alt=f"Each word's {name}.",
                value=name,
                numbers=".2f",
                limits=(0, 1) if i else (1.6 * min(scores.min(), 0) - 0.1, 1.3 * max(scores.max(), 0.1)),
            )
            for i, (name, values) in enumerate(columns.items())
        ]
    )
