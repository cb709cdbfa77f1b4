"""Heads ranked by a behaviour, predictions by layer, and the effect of silencing heads."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from nlpviz.draw import Canvas, Drawing, Figure, Mark, Panels, bars, theme
from nlpviz.draw.plot import draws
from nlpviz.io.tables import Columns
from nlpviz.transformer.figures.one_weight import fitted
from nlpviz.transformer.traces import Floats, HeadScores, Kind, LayerPredictions, Silencing

RANKED = 8
HEIGHT = 330
ONE_COLUMN = 15  # the most layers whose predictions fit one above another


@draws(HeadScores)
def head_ranking(scores: HeadScores, chosen: tuple[int, int] | None = None) -> Panels:
    """Every head's score, beside the best few. A cell reports [layer, head], and a bar its rank."""
    best = scores.ranked()[:RANKED]
    numbers = scores.numbers or range(1, len(scores.scores) + 1)
    grid = _head_grid(scores.scores, scores.unit, chosen=chosen or best[0], crossed=set(), numbers=numbers)
    ranking = bars(
        [f"layer {numbers[layer]}, head {head + 1}" for layer, head in best] + ["even weights"],
        [scores.scores[each] for each in best] + [scores.chance],
        alt=f"The {len(best)} strongest heads for “{scores.behaviour}”.",
        value=scores.unit if fitted(scores.unit, 230) == scores.unit else "score",
        numbers=".2f",
        highlight=[rank for rank, each in enumerate(best) if each == (chosen or best[0])],
        height=HEIGHT,
    )
    ranking.data[0].marker.color = [*ranking.data[0].marker.color[:-1], theme.GREY]
    return _beside(grid, ranking)


@draws(Silencing)
def silencing(result: Silencing, kind: Kind | None = None) -> Panels:
    """The heads of one kind with the silenced ones crossed out, beside the prediction before and after."""
    kind = kind or list(result.effects)[-1]
    crossed = {(layer, head) for of, layer, head in result.silenced if of == kind}
    unit = f"estimated change in the log-odds of “{fitted(result.candidates[0], 110)}” if silenced"
    groups = {"all heads": result.before}
    if result.silenced:
        groups[f"{len(result.silenced)} silenced"] = result.after
    alt = "The likeliest tokens with all heads, and with the chosen ones silenced."
    chart = bars(result.candidates, groups, alt=alt, value="probability", limits=(0, 1), height=HEIGHT)
    chart.update_traces(constraintext="none", textfont={"size": 13})  # or thin bars shrink their numbers
    return _beside(_head_grid(result.effects[kind], unit, chosen=None, crossed=crossed), chart)


@draws(LayerPredictions)
def prediction_by_layer(prediction: LayerPredictions) -> Drawing:
    """One row a layer. Pointing at a token lights it in every layer.

    A deep model's layers run down two columns, with three tokens each; the table holds all.
    """
    canvas, p = Canvas(), prediction.probabilities
    columns = 1 if len(p) <= ONE_COLUMN else 2
    rows, ranks = -(-len(p) // columns), p.shape[1] if columns == 1 else min(p.shape[1], 3)
    row, width = float(np.clip(330 / rows, 22, 46)), (940 / columns - 86) / ranks
    size = 16 if columns == 1 else 14
    distinct = dict.fromkeys(token for tokens in prediction.tokens for token in tokens)
    names = {token: f"t{n}" for n, token in enumerate(distinct)}
    from_left = partial(canvas.text, anchor="start")
    for column, rank in np.ndindex(columns, ranks):
        x = 470 * column + 92 + rank * width
        from_left(x, 10, f"{rank + 1}" if rank else "likeliest", size=14, colour=theme.MUTED)
    for n, (layer, tokens) in enumerate(zip(prediction.layers, prediction.tokens, strict=True)):
        left, y = 470 * (n // rows), 24 + n % rows * row
        canvas.text(left + 74, y + row / 2, f"layer {layer}", anchor="end", size=15, bold=n == len(p) - 1)
        for rank, token in enumerate(tokens[:ranks]):
            x, answer = left + 84 + rank * width, token == prediction.tokens[-1][0]
            with canvas.group(**Mark(link=names[token], tip=f"{token}: {p[n, rank]:.4f}")):
                fill, outline = theme.shade(p[n, rank] * 0.8), theme.ORANGE if answer else None
                canvas.box(x, y + 1.5, width - 5, row - 3, fill=fill, stroke=outline, radius=4)
                label = fitted(token, (width - 4 * size + 2) * 16 / size)
                from_left(x + 8, y + row / 2, label, size=size, bold=answer)
                canvas.text(x + width - 10, y + row / 2, f"{p[n, rank]:.3f}", anchor="end", size=size - 2)
    table: Columns = {
        "layer": np.repeat(prediction.layers, p.shape[1]),
        "token": [token for tokens in prediction.tokens for token in tokens],
        "probability": p.ravel(),
    }
    alt = f"The likeliest tokens after each layer. The last layer says {prediction.tokens[-1][0]}."
    return canvas.drawing(940, 28 + rows * row, alt=alt, table=table)


def _beside(grid: Drawing, chart: Figure) -> Panels:
    """A deep model's grid takes room from the chart."""
    width = min(grid.width, 620)
    return Panels([grid, chart], widths=(width, 920 - width))


def _head_grid(
    values: Floats,
    unit: str,
    *,
    chosen: tuple[int, int] | None,
    crossed: set[tuple[int, int]],
    numbers: Sequence[int] = (),
) -> Drawing:
    """Layers across and heads down, as in the overview. With no `chosen` head, whole layers can be picked."""
    canvas, (layers, heads), limit = Canvas(), values.shape, float(np.abs(values).max())
    numbers = numbers or range(1, layers + 1)
    width, height = max(min(410 / layers, 120), 18), max(min((HEIGHT - 70) / heads, 44), 15)
    muted, tile = partial(canvas.text, size=14, colour=theme.MUTED), partial(canvas.box, radius=3)
    muted(44 + layers * width / 2, 8, "layer")
    muted(8, 36 + heads * height / 2, "head", rotate=-90)
    for layer in range(layers):
        mark = Mark() if chosen else Mark(pick=[layer, None], tip="The whole layer")
        fill, size = "none" if chosen else theme.PANEL, 14 if width > 21 else 12
        tile(44 + layer * width, 17, width - 2, 17, f"{numbers[layer]}", fill=fill, size=size, **mark)
    for head in range(heads):
        muted(38, 36 + (head + 0.5) * height, f"{head + 1}", anchor="end")
    for (layer, head), value in np.ndenumerate(values):
        x, y = 44 + layer * width, 36 + head * height
        with canvas.group(
            **Mark(pick=[layer, head], tip=f"Layer {numbers[layer]}, head {head + 1}: {value:.3f}")
        ):
            label = f"{value:z.2f}".replace("-", "−") if width >= 33 and (layer, head) not in crossed else ""
            outline = theme.ORANGE if (layer, head) == chosen else None
            fill, size = theme.shade(float(value), limit), 15 if width > 50 else 12
            tile(x, y, width - 2, height - 2, label, fill=fill, stroke=outline, thickness=3, size=size)
            if (layer, head) in crossed:
                for y0, y1 in ((y + 2, y + height - 4), (y + height - 4, y + 2)):
                    canvas.line((x + 3, y0), (x + width - 5, y1), colour=theme.INK, thickness=2)
    muted(44, 50 + heads * height, unit, anchor="start")
    layer_of, head_of = np.repeat(numbers, heads), np.tile(np.arange(1, heads + 1), layers)
    table: Columns = {"layer": layer_of, "head": head_of, unit: values.ravel()}
    alt = f"For each head, the {unit}."
    return canvas.drawing(max(460, 48 + layers * width), 64 + heads * height, alt=alt, table=table)
