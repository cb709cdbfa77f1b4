"""Entities in text, how well they were found, and what training did to the word vectors."""

from collections.abc import Mapping, Sequence

import numpy as np
import plotly.graph_objects as go

from nlpviz.draw.charts import bars, chart, literal, literals
from nlpviz.draw.figures import Drawing
from nlpviz.draw.svg import Mark
from nlpviz.draw.text import Span, marked_text
from nlpviz.draw.theme import BLUE, CATEGORIES, GREY, INK, ORANGE, fade
from nlpviz.networks.traces import Drift, EntityScores, Tagged

FAMILIAR = ("LOC", "ORG", "PER")  # these keep their colours from text to text


def marked_entities(text: Tagged, *, chosen: int | None = None, radius: int = 0) -> Drawing:
    """Each word of an entity over its tag. A click reports the word's position in the whole text."""
    kinds = list(dict.fromkeys([*FAMILIAR, *(tag[2:] for tags in text.tags for tag in tags if tag != "O")]))
    spans: list[Span] = []
    for words, tags in zip(text.sentences, text.tags, strict=True):
        centre = chosen - len(spans) if chosen is not None and 0 <= chosen - len(spans) < len(words) else None
        for i, (word, tag) in enumerate(zip(words, tags, strict=True)):
            fill = None if tag == "O" else fade(CATEGORIES[kinds.index(tag[2:]) % 8], 0.32)
            near = centre is not None and abs(i - centre) <= radius
            outline = INK if i == centre else fade(GREY, 0.55) if near else None
            spans.append(Span(word, fill, "" if tag == "O" else tag, outline, Mark(pick=len(spans))))
    table = {"word": [span.text for span in spans], "tag": [span.label or "O" for span in spans]}
    return marked_text(spans, alt="The text, with each entity marked", table=table, size=19)


def score_bars(scores: EntityScores) -> go.Figure:
    labels = [f"{kind} ({count:,})" for kind, count in zip(scores.kinds, scores.support, strict=True)]
    measures = {"precision": scores.precision, "recall": scores.recall, "F1": scores.f1}
    alt = "Precision, recall and F1 for each kind of entity"
    return bars(
        labels, measures, alt=alt, value="%", numbers=".1f", limits=(0, 100), height=90 + 66 * len(labels)
    )


def vector_bars(scores: Mapping[str, EntityScores]) -> go.Figure:
    f1 = [each.f1[-1] for each in scores.values()]
    alt = "Entity F1 with each set of word vectors"
    return bars(
        list(scores), f1, alt=alt, value="held-out entity F1 (%)", numbers=".1f", limits=(0, 100), height=260
    )


def drift_map(drift: Drift) -> go.Figure:
    """An arrow from where each seen word was to where it is."""

    def points(chosen: Sequence[int] | np.ndarray, name: str, colour: str, symbol: str) -> go.Scatter:
        words = literals(drift.words[i] for i in chosen)
        cosines = [f"{before:.2f} → {after:.2f}" for before, after in drift.cosines[chosen]]
        return go.Scatter(
            x=drift.after[chosen, 0],
            y=drift.after[chosen, 1],
            name=name,
            text=words,
            hovertext=cosines,
            hovertemplate=f"%{{text}}: cosine with {literal(drift.words[0])} %{{hovertext}}<extra></extra>",
            mode="markers+text",
            textposition=[("top center", "bottom center")[k % 2] for k in range(len(chosen))],
            marker={"color": colour, "symbol": symbol, "size": 10},
            cliponaxis=False,
        )

    seen, unseen = np.flatnonzero(drift.seen), np.flatnonzero(~drift.seen)
    arrows = [
        {"ax": x0, "ay": y0, "x": x, "y": y, "axref": "x", "ayref": "y", "arrowhead": 2, "arrowcolor": ORANGE}
        for (x0, y0), (x, y) in zip(drift.before[seen].tolist(), drift.after[seen].tolist(), strict=True)
    ]
    hollow = {"color": ORANGE, "symbol": "circle-open", "size": 8}
    starts = go.Scatter(
        x=drift.before[seen, 0], y=drift.before[seen, 1], name="before", mode="markers", marker=hollow,
        hovertext=literals(drift.words[i] for i in seen), hoverinfo="text",
    )  # fmt: skip
    return chart(
        points(unseen, "not in the training data", BLUE, "square"),
        starts,
        points(seen, "seen in training", ORANGE, "circle"),
        alt="Words seen in training move away from their unseen neighbours",
        x="first principal component",
        y="second component",
        height=380,
        annotations=[arrow | {"text": "", "standoff": 5} for arrow in arrows],
    )
