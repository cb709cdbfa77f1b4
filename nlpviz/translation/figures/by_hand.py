"""One step of attention with all of its arithmetic, beside its vectors in the plane."""

from collections.abc import Iterable
from itertools import accumulate

import numpy as np

from nlpviz.draw import Canvas, Drawing, Stepper, text_width
from nlpviz.draw.plot import draws
from nlpviz.draw.theme import BLUE, INK, LINE, MUTED, ORANGE, WIDTH, fade, shade
from nlpviz.io.tables import Columns
from nlpviz.translation.traces import AttentionStep

LEFT, PLANE, HEIGHT = 140, 270, 310  # the row names' width, the plane's side, and the whole height
WORD, STATE, WORKING, SCORE, POWER, WEIGHT, SHARE, CONTEXT = (
    18,
    54,
    94,
    118,
    158,
    202,
    246,
    288,
)  # each row's y
CAPTIONS = (
    "Each source word has an encoder state a. The decoder has its own state s.",
    "Each score e is the dot product of s and a.",
    "The softmax first takes exp of each score, and adds the results.",
    "Dividing by that sum gives weights α that add up to 1.",
    "The context c is the sum of the states, each times its weight.",
)


@draws(AttentionStep)
def attention_arithmetic(step: AttentionStep) -> Stepper:
    """A column for each source word, and a row for each stage of the calculation."""
    canvas, powers = Canvas(), np.exp(step.scores)
    products = [
        " + ".join(f"{_factor(x)}×{_factor(y)}" for x, y in zip(step.s, a, strict=True)) for a in step.states
    ]
    shares = [_vector(α * a, ".3f") for α, a in zip(step.weights, step.states, strict=True)]
    least = (WIDTH - PLANE - LEFT - 110) / max(len(step.words), 3)
    widths = [
        max(least, *(text_width(text, 17) + 12 for text in texts))
        for texts in zip(step.words, products, shares, strict=True)
    ]
    edges = list(accumulate(widths, initial=float(LEFT)))

    names = {
        WORD: "source word",
        STATE: "state a",
        SCORE: "score e = s · a",
        POWER: "exp e",
        WEIGHT: "weight α",
    }
    for stage, (y, name) in zip((0, 0, 1, 2, 3, 4), (names | {SHARE: "α × a"}).items(), strict=True):
        canvas.text(0, y, name, size=17, colour=MUTED, anchor="start", steps=(stage, None))
    for i, word in enumerate(step.words):
        with canvas.group(edges[i] + widths[i] / 2, 0):
            canvas.box(4 - widths[i] / 2, WORD - 16, widths[i] - 8, 32, word, size=18)
            canvas.text(0, STATE, _vector(step.states[i]), size=18)
            canvas.text(0, WORKING, products[i], size=16, colour=MUTED, steps=(1, None))
            canvas.text(0, SCORE, _number(step.scores[i]), size=18, steps=(1, None))
            canvas.text(0, POWER, f"{powers[i]:.4g}", size=18, steps=(2, None))
            α = step.weights[i]
            canvas.box(-38, WEIGHT - 16, 76, 32, f"{α:.3f}", fill=shade(0.7 * α), size=18, steps=(3, None))
            canvas.text(0, SHARE, shares[i], size=17, steps=(4, None))
    for stage, y, total in ((2, POWER, f"{powers.sum():.4g}"), (3, WEIGHT, "1")):
        canvas.text(
            edges[-1] + 6, y, f"sum {total}", size=17, colour=MUTED, anchor="start", steps=(stage, None)
        )
    with canvas.group(steps=(4, None)):
        canvas.line((LEFT, SHARE + 20), (edges[-1], SHARE + 20), colour=LINE)
        canvas.text(0, CONTEXT, "context c", size=17, colour=MUTED, anchor="start")
        canvas.text((LEFT + edges[-1]) / 2, CONTEXT, _vector(step.context, ".3f"), size=20, bold=True)

    width = max(WIDTH, edges[-1] + 110 + (PLANE if len(step.s) == 2 else 0))
    if len(step.s) == 2:
        with canvas.group(width - PLANE, 0):
            _plane(canvas, step)
    return Stepper(_drawing(canvas, step, width), CAPTIONS, start=-1, seconds=2)


def _plane(canvas: Canvas, step: AttentionStep) -> None:
    """The states as points, s as an arrow, and c among the points that it averages."""
    points = np.vstack([step.states, step.s, [0, 0]])
    middle, scale = (points.max(0) + points.min(0)) / 2, (PLANE - 80) / (np.ptp(points, axis=0).max() or 1)

    def place(vector: Iterable[float]) -> tuple[float, float]:
        x, y = (np.array(vector) - middle) * scale
        return PLANE / 2 + x, HEIGHT / 2 - y

    origin, context, tip = place([0, 0]), place(step.context), place(step.s)
    canvas.line((10, origin[1]), (PLANE - 10, origin[1]), colour=LINE, thickness=1)
    canvas.line((origin[0], 20), (origin[0], HEIGHT - 20), colour=LINE, thickness=1)
    for word, a, α in zip(step.words, step.states, step.weights, strict=True):
        x, y = place(a)
        canvas.line((x, y), context, colour=fade(BLUE, 0.4), thickness=1 + 8 * α, steps=(4, None))
        canvas.circle(x, y, 6, fill=BLUE)
        canvas.text(x, y - 18, word, size=16)
    canvas.line(origin, tip, colour=INK, arrow=bool(step.s.any()), thickness=2)
    canvas.text(tip[0] + 13, tip[1] + 6, "s", size=18, bold=True)
    with canvas.group(*context, steps=(4, None)):
        canvas.circle(0, 0, 7, fill=ORANGE)
        canvas.text(-15, 9, "c", size=18, bold=True)


def _drawing(canvas: Canvas, step: AttentionStep, width: float) -> Drawing:
    table: Columns = {
        "word": step.words,
        **{f"a, unit {unit}": a for unit, a in enumerate(step.states.T, 1)},
        "e": step.scores,
        "α": step.weights,
        **{f"c, unit {unit}": [c] * len(step.words) for unit, c in enumerate(step.context, 1)},
    }
    return canvas.drawing(
        width, HEIGHT, alt="Attention's scores, weights and context, worked out.", table=table
    )


def _number(x: float, form: str = ".4g") -> str:
    return f"{x:z{form}}".replace("-", "−")


def _factor(x: float) -> str:
    return f"({_number(x)})" if x < 0 else _number(x)


def _vector(values: Iterable[float], form: str = ".4g") -> str:
    return f"({', '.join(_number(x, form) for x in values)})"
