"""Attention for one query, as the table that one would fill in on paper."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from nlpviz.draw import Canvas, Stepper, text_width, theme
from nlpviz.draw.plot import draws
from nlpviz.transformer.traces import OneQuery

ROW, TOP, SIZE = 40, 66, 17
GIVEN, DOTS, SCALED, MASKED, POWERS, WEIGHTS, OUTPUT = range(7)  # the steps
SAFE = 10  # past this size of score, exp is shown of the scores less the largest


class Column(NamedTuple):
    title: str
    cells: list[str]
    step: int  # at which it is filled in
    total: str = ""


@draws(OneQuery)
def one_query_view(result: OneQuery, row: int = 0) -> Stepper:
    """Each step fills in a column. The captions work out `row`, which a click reports."""
    canvas, columns, count = Canvas(), _columns(result), len(result.k)
    row = min(max(row, 0), count - 1)
    widths = [24 + max(text_width(text, SIZE) for text in (c.title, c.total, *c.cells)) for c in columns]
    widths = [width * max(1, (theme.WIDTH - 4) / sum(widths)) for width in widths]
    width, bottom = sum(widths) + 4, TOP + ROW * (count + 0.5)
    asker = "" if result.position is None else f" of token {result.position + 1}, in a decoder"
    given = f"The query{asker}: q = {vector(result.q)}, so dₖ = {len(result.q)}"
    canvas.text(4, 18, given, anchor="start", size=18, bold=True)

    for column, left, across in zip(columns, 2 + np.cumsum([0, *widths[:-1]]), widths, strict=True):
        middle = left + across / 2
        if column.step != GIVEN:
            lit = theme.fade(theme.ORANGE, 0.15)
            canvas.box(left, TOP - ROW / 2, across, ROW * (count + 2), fill=lit, steps=column.step)
        canvas.text(middle, TOP, column.title, size=SIZE, bold=True)
        with canvas.group(steps=(column.step, None)):
            for t, cell in enumerate(column.cells):
                y = TOP + ROW * (t + 1)
                if column.step == WEIGHTS:
                    canvas.box(left + 6, y - 15, across - 12, 30, fill=theme.shade(0.8 * result.weights[t]))
                canvas.text(middle, y, cell, size=SIZE)
            canvas.text(middle, bottom + ROW / 2, column.total, size=SIZE, bold=True)
    for rule in (TOP + ROW / 2, bottom):
        canvas.line((2, rule), (width - 2, rule), colour=theme.LINE)
    for t in range(count):
        outline = theme.ORANGE if t == row else None
        canvas.box(
            1, TOP + ROW * (t + 0.5) + 2, width - 2, ROW - 4, fill="transparent", stroke=outline, pick=t
        )

    alt = f"The weights are {vector(result.weights)}, and the output is {vector(result.output)}."
    table = {
        "token": range(1, count + 1),
        "q · k": result.k @ result.q,
        "e": result.scores,
        "α": result.weights,
    }
    table |= {f"α v, dimension {i + 1}": result.weights * v for i, v in enumerate(result.v.T)}
    drawing = canvas.drawing(width, bottom + ROW + 4, alt=alt, table=table)
    return Stepper(drawing, _captions(result, row), start=-1, seconds=2.0)


def _powers(result: OneQuery) -> tuple[float, np.ndarray]:
    """What is taken from every score so that exp stays in range, which changes no weight; and the powers."""
    shift = float(result.scores.max()) if abs(result.scores.max()) > SAFE else 0.0
    return shift, np.exp(result.scores - shift)


def _columns(result: OneQuery) -> list[Column]:
    dots, d, (shift, powers) = result.k @ result.q, len(result.q), _powers(result)
    return [
        Column("token", [str(t + 1) for t in range(len(dots))], GIVEN, "sum"),
        Column("key k", [vector(k) for k in result.k], GIVEN),
        Column("q · k", [number(dot) for dot in dots], DOTS),
        Column(f"÷ √{d}", [number(dot / d**0.5) for dot in dots], SCALED),
        Column("score e", [number(e) for e in result.scores], MASKED),
        Column("exp(e − max)" if shift else "exp(e)", [*map(number, powers)], POWERS, number(powers.sum())),
        Column(
            "weight α", [f"{alpha:.3f}" for alpha in result.weights], WEIGHTS, number(result.weights.sum())
        ),
        Column("value v", [vector(v) for v in result.v], GIVEN),
        Column(
            "α v", [*map(vector, result.weights[:, None] * result.v)], OUTPUT, f"c = {vector(result.output)}"
        ),
    ]


def _captions(result: OneQuery, row: int) -> list[str]:
    dot, d, (shift, powers) = result.k[row] @ result.q, len(result.q), _powers(result)
    terms = " + ".join(f"{factor(q)}×{factor(k)}" for q, k in zip(result.q, result.k[row], strict=True))
    mask = "There is no mask, so these are the scores."
    if result.position is not None:
        mask = f"The mask sets the score of any token after token {result.position + 1} to −∞."
    token, power = f"token {row + 1}", number(powers[row])
    less = f"Take the largest score, {number(shift)}, from each. " if shift else ""
    return [
        "Each token offers a key, to be compared with the query, and a value.",
        f"The dot product with {token}'s key: {terms} = {number(dot)}",
        f"Divide by the root of dₖ, the number of dimensions: {number(dot)} ÷ √{d} = {number(dot / d**0.5)}",
        mask,
        f"{less}exp makes every number positive or 0: exp({number(result.scores[row] - shift)}) = {power}",
        f"The weight on {token} is its share of the sum: {power} ÷ {number(powers.sum())} = {result.weights[row]:.3f}",
        f"Multiply each value by its weight, and add: the output is c = {vector(result.output)}",
    ]


def number(value: float) -> str:
    """To three places, with no zeros at the end."""
    return f"{value:z.3f}".rstrip("0").rstrip(".").replace("inf", "∞").replace("-", "−")


def factor(value: float) -> str:
    return f"({number(value)})" if value < 0 else number(value)


def vector(values: Iterable[float]) -> str:
    numbers = [number(value) for value in values]
    return numbers[0] if len(numbers) == 1 else f"({', '.join(numbers)})"
