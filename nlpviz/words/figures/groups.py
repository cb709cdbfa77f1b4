"""A few words compared with each other: as one-hot and dense vectors, and to find the odd one out."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import plotly.graph_objects as go

from nlpviz.draw import Panels, bars, chart, heatmap, ticks
from nlpviz.draw.labels import short
from nlpviz.draw.plot import draws
from nlpviz.words.traces import Array, Ranking, WordGroup

MOST_RANKED = 12


def ranking(ranked: Ranking, title: str, value: str, height: int) -> go.Figure:
    """A bar for each word's cosine, with the first marked."""
    words, cosines = zip(*ranked, strict=True)
    labels, limits = [short(word, 16) for word in words], (min(0, 1.4 * min(cosines)), 1)
    return bars(
        labels, cosines, alt=f"{title}: {', '.join(labels)}.", value=value, numbers=".2f", limits=limits,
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
    return Panels([_cosines(group.words, x, title, mark=mark, height=260) for title, x in kinds.items()])


@draws(WordGroup, "odd one out")
def odd_one_out(group: WordGroup) -> Panels:
    ranked = group.fits()[:MOST_RANKED]
    words = [word for word, _ in ranked]
    fits = ranking(ranked, f"The odd one is “{words[0][:20]}”", "cosine with the mean", 380)
    x = group.directions[[group.words.index(word) for word in words]]
    return Panels([fits, _cosines(words, x, "Each two words", height=380)], widths=(2, 3))


@draws(WordGroup, "vectors")
def strips(group: WordGroup) -> Panels:
    """Each word as a one-hot vector, and as a dense one."""
    rows, size, dense = group.rows, group.size, group.directions
    labels, height = [short(word, 14) for word in group.words], 80 + 20 * len(rows)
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
    alt, x = "Dense vectors: similar words have similar stripes.", f"{dense.shape[1]} dimensions, all used"
    return Panels([one_hot, heatmap(dense, rows=labels, alt=alt, x=x, signed=True, height=height)])
