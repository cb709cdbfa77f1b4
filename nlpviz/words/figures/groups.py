"""A few words compared with each other: as one-hot and dense vectors, for the odd one out, and in an analogy."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import plotly.graph_objects as go

from nlpviz.draw import Canvas, Drawing, Panels, bars, chart, heatmap, text_width, theme, ticks
from nlpviz.draw.labels import frame, place_most, short
from nlpviz.draw.plot import draws
from nlpviz.words.traces import Array, Parallelogram, Ranking, WordGroup
from nlpviz.words.verdicts import is_clearly_odd

MOST_RANKED = 12


def ranking(ranked: Ranking, title: str, value: str, height: int) -> go.Figure:
    """A bar for each of the first words' cosines, with the very first marked. The CSV has them all."""
    words, cosines = zip(*ranked, strict=True)
    labels, limits = [short(word, 16) for word in words[:MOST_RANKED]], (min(0, 1.4 * min(cosines)), 1)
    return bars(
        labels, cosines[:MOST_RANKED], alt=f"{title}: {', '.join(labels)}.", value=value, numbers=".2f", limits=limits,
        title=title, highlight=[0], height=height, table={"word": words, value: cosines},
    )  # fmt: skip


def _cosines(words: Sequence[str], x: Array, title: str, **options: Any) -> go.Figure:
    words = [short(word, 14) for word in words]
    alt = f"{title}: the cosine of each two of {', '.join(words)}."
    scale: dict[str, Any] = {"value": "cosine", "signed": True, "limit": 1, "numbers": ".2f"}
    return heatmap(x @ x.T, rows=words, columns=words, alt=alt, title=title, **scale, **options)


@draws(WordGroup)
def cosines(group: WordGroup, mark: tuple[int, int] | None = None) -> Panels:
    """The cosine of each two words, as one-hot vectors and as dense ones."""
    one_hot = np.equal.outer(group.rows, np.arange(group.size)).astype(np.float32)
    kinds = {"One-hot cosines": one_hot, "Dense cosines": group.directions}
    height = 260 if len(group.rows) <= 8 else min(130 + 17 * len(group.rows), 640)
    return Panels([_cosines(group.words, x, title, mark=mark, height=height) for title, x in kinds.items()])


@draws(WordGroup, "odd one out")
def odd_one_out(group: WordGroup) -> Panels:
    ranked = group.fits()
    words = [word for word, _ in ranked[:MOST_RANKED]]
    title = (
        f"The odd one is “{words[0][:20]}”" if is_clearly_odd(ranked) else "No word is clearly the odd one"
    )
    fits = ranking(ranked, title, "cosine with the mean", 380)
    x = group.directions[[group.words.index(word) for word in words]]
    return Panels([fits, _cosines(words, x, "Each two words", height=380)], widths=(2, 3))


@draws(WordGroup, "vectors")
def strips(group: WordGroup) -> Panels:
    """Each word as a one-hot vector, and as a dense one."""
    rows, size, dense = group.rows, group.size, group.directions
    labels, height = [short(word, 14) for word in group.words], min(80 + 20 * len(rows), 760)
    ones = go.Scatter(
        x=rows,
        y=list(range(len(rows))),
        name="the 1",
        mode="markers+text",
        text=[f" 1 at {row:,}" for row in rows],
        textposition=["middle right" if row < size / 2 else "middle left" for row in rows],
        marker={"symbol": "square", "size": 11},
        hoverinfo="skip",
    )
    one_hot = chart(
        ones,
        alt="Each one-hot vector has its single 1 in another place.",
        height=height,
        x=f"{size:,} dimensions, all 0 but one",
        xaxis={"range": (-0.02 * size, size)},
        yaxis=ticks(labels) | {"range": (len(rows) - 0.5, -0.5), "zeroline": False},
        table={"word": group.words, "place of its 1": rows},
    )
    alt, x = "Each word's dense vector, as a row of stripes.", f"{dense.shape[1]} dimensions, all used"
    return Panels([one_hot, heatmap(dense, rows=labels, alt=alt, x=x, signed=True, height=height)])


@draws(Parallelogram)
def analogy(trace: Parallelogram) -> Panels:
    a, b, c = (short(word, 12) for word in trace.given)
    answers = ranking(trace.answers, "Ranked answers", "cosine with ✕", 390)
    return Panels([_parallelogram(trace, f"{b} − {a} + {c}"), answers], widths=(2, 1))


def _parallelogram(trace: Parallelogram, sum_: str, width: int = 620, height: int = 390) -> Drawing:
    words = [*trace.given, *(word for word, _ in trace.answers), sum_]
    points = np.vstack([trace.points, trace.target])
    low, high = frame(points, (0.2, 0.14))
    if trace.is_flat:  # the whole unit circle, with one scale for both axes, so that angles are true
        low, high = frame(np.vstack([points, [[-1, -1], [1, 1]]]), (0.2, 0.1))
        room = np.array([width, height - 24])
        extra = (((high - low) / room).max() * room - (high - low)) / 2
        low, high = low - extra, high + extra
    pixels = (points - low) / (high - low) * (width, height - 24)
    a, b, c, *answers, target = (np.array([x, height - 24 - y]) for x, y in pixels)
    canvas = Canvas()
    if trace.is_flat:
        scale = width / (high - low)[0]
        origin = -low[0] * scale, height - 24 + low[1] * scale
        canvas.circle(*origin, scale, fill="none")
        for end, colour in ((target, theme.RED), (answers[0], theme.ORANGE)):
            canvas.line(origin, tuple(end), colour=colour, dashed=True, thickness=2)
    else:
        canvas.line(tuple(target), tuple(answers[0]), colour=theme.ORANGE, dashed=True, thickness=2)
    canvas.line(tuple(a), tuple(c), dashed=True, colour=theme.GREY)
    canvas.line(tuple(b), tuple(target), dashed=True, colour=theme.GREY)
    for start, end in ((a, b), (c, target)):
        tip = start + 0.96 * (end - start)
        canvas.line(tuple(start), tuple(tip), arrow=True, colour=theme.BLUE, thickness=3)
    canvas.text(target[0], target[1], "✕", size=22, colour=theme.RED, bold=True)
    colours = [theme.BLUE] * 3 + [theme.ORANGE] + [theme.GREY] * (len(answers) - 1)
    for (x, y), colour in zip((a, b, c, *answers), colours, strict=True):
        canvas.circle(x, y, 4 if colour == theme.GREY else 7, fill=colour, stroke=None)
    covered = []  # points along these four labels, which the answers' labels keep clear of
    for (x, y), word, below in zip((a, b, c, target), (*trace.given, sum_), (22, 22, -22, -24), strict=True):
        canvas.text(x, y + below, short(word, 44), size=19, bold=word != sum_)
        half = text_width(short(word, 44), 19) / 2
        covered += [(x + across, height - 24 - y - below) for across in np.linspace(-half, half, 9)]
    sizes = [19] + [15] * (len(answers) + len(covered) - 1)
    labels, dots = [*words[3:-1], *[""] * len(covered)], np.vstack([pixels[3:-1], covered])
    for i, (x, y) in enumerate(place_most(labels, dots, (width, height - 24), sizes)[: len(answers)]):
        if np.isfinite(x):
            colour = theme.MUTED if i else theme.INK
            canvas.text(x, height - 24 - y, short(words[3 + i]), size=sizes[i], bold=not i, colour=colour)
    note = "The plane through the three words; the answers are shadows on it."
    if trace.is_flat:
        note = "Seen from the centre of the circle, the answer makes the smallest angle with ✕."
    canvas.text(width / 2, height - 10, note, size=14, colour=theme.MUTED)
    alt = f"A parallelogram: {sum_} lies nearest to {words[3]}."
    return canvas.drawing(width, height, alt=alt, table={"word": words, "x": points[:, 0], "y": points[:, 1]})
