"""TF-IDF: the weights, the cosines among documents, and the matches for a query."""

from collections.abc import Sequence

import numpy as np
import plotly.graph_objects as go

from nlpviz.draw import chart, heatmap, literal, literals, ticks
from nlpviz.draw.labels import short
from nlpviz.draw.plot import draws
from nlpviz.words.tfidf import MOST_DOCUMENTS, SOME_TERMS, TfIdf
from nlpviz.words.traces import Matches

Cell = tuple[int, int]  # a row and a column of the picture
WIDEST_CSV = 1_000  # terms; of more, the figure saves those that it draws
NUMBERED = 10  # terms, in a picture whose cells have room for their numbers
MOST_PARTS = 7  # terms of a query that get a colour


@draws(TfIdf)
def weights(
    table: TfIdf, first: int = 0, *, term: str = "", raw: bool = False, mark: Cell | None = None
) -> go.Figure:
    """Some documents from the `first` on, or those in which a `term` weighs most. With `raw`, their counts."""
    rows, columns = table.drawn(first, term)
    values = (table.counts if raw else table.weights)[rows]
    saved = used if len(used := np.unique(values.indices)) <= WIDEST_CSV else columns
    title = f"{len(rows)} of {len(table.documents):,} documents, {len(columns)} of {len(table.terms):,} terms"
    is_crowded = len(columns) > SOME_TERMS + 1
    return heatmap(
        values[:, columns].toarray(),
        rows=table.titles(rows, 16 if is_crowded else 30),
        columns=[short(table.terms[t], 14) for t in columns],
        alt=f"The weight of each term in each document: {title}.",
        title=title,
        value="count" if raw else "TF-IDF",
        numbers=(".0f" if raw else ".3f") if len(columns) <= NUMBERED else None,
        mark=mark,
        height=min(150 + 32 * len(rows), 380),
        xaxis={"tickangle": -90, "tickfont": {"size": 13}} if is_crowded else {"tickangle": -45},
        table={"in document": table.titles(rows)}
        | {
            table.terms[t]: each for t, each in zip(saved, values[:, saved].toarray().T.tolist(), strict=True)
        },
    )


@draws(TfIdf, "similarity")
def similarity(table: TfIdf, rows: Sequence[int] = (), mark: Cell | None = None) -> go.Figure:
    rows = list(rows or range(min(len(table.documents), MOST_DOCUMENTS)))
    w = table.weights[rows]  # of length 1, so that dot products are cosines
    return heatmap(
        (w @ w.T).toarray(), rows=table.titles(rows), columns=[row + 1 for row in rows], x="document", limit=1,
        alt="The cosine of each two documents.", value="cosine", numbers=".2f", mark=mark, height=340,
    )  # fmt: skip


@draws(Matches)
def matches(found: Matches) -> go.Figure:
    """Each document's cosine with the query, cut into its terms' parts."""
    parts, cosines = dict(zip(found.terms, found.parts.T, strict=True)), found.parts.sum(1)
    drawn = {term: values for term, values in parts.items() if values.any()}
    if len(drawn) > MOST_PARTS + 1:
        ranked = sorted(drawn, key=lambda term: -parts[term].sum())
        rest = sum(parts[term] for term in ranked[MOST_PARTS:])
        drawn = {term: parts[term] for term in ranked[:MOST_PARTS]} | {
            f"{len(ranked) - MOST_PARTS} others": rest
        }
    traces = [
        go.Bar(
            x=values,
            y=list(range(len(values))),
            name=literal(term),
            orientation="h",
            text=literals(term if value else "" for value in values),
            textposition="inside",
            textfont={"color": "black"},
            textangle=0,
            hovertemplate="%{text}: %{x:.3f}<extra></extra>",
        )
        for term, values in drawn.items()
    ]
    labels = [f"{title} ({cosine:.2f}) " for title, cosine in zip(found.titles, cosines, strict=True)]
    return chart(
        *traces,
        alt=f"The documents that best match the query; the first is {found.titles[0]}.",
        x="cosine with the query",
        height=340,
        barmode="stack",
        bargap=0.1,
        showlegend=True,
        legend={"x": 0, "xanchor": "left", "traceorder": "normal"},
        yaxis=ticks(labels) | {"autorange": "reversed", "zeroline": False},
        table={"document": found.titles, "cosine": cosines} | {f"from {t}": x for t, x in parts.items()},
    )
