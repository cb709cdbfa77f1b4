"""One-hot vectors, TF-IDF, co-occurrence counts and their spectrum."""

from collections.abc import Sequence

import numpy as np
import plotly.graph_objects as go

from nlpviz.draw import (
    Canvas,
    Panels,
    Span,
    Stepper,
    chart,
    flow,
    heatmap,
    literal,
    literals,
    theme,
    ticks,
)
from nlpviz.draw.labels import short
from nlpviz.draw.plot import draws
from nlpviz.words.traces import Array, Factors, Search, Sliding, TfIdf
from nlpviz.words.vectors import largest

MOST_DOCUMENTS, MOST_TERMS = 12, 26


def cosine_table(
    words: Sequence[str], cosines: Array, title: str, mark: tuple[int, int] | None = None, *, height: int
) -> go.Figure:
    words = [short(word, 14) for word in words]
    alt = f"{title}: the cosine of each two of {', '.join(words)}."
    return heatmap(
        cosines, rows=words, columns=words, alt=alt, title=title, value="cosine", signed=True, limit=1,
        numbers=".2f", mark=mark, height=height,
    )  # fmt: skip


def strips(words: Sequence[str], rows: Sequence[int], size: int, dense: Array) -> Panels:
    """Each word as a one-hot vector (a 1 at its row number among `size`), and as a dense one."""
    labels, height = [short(word, 14) for word in words], 80 + 20 * len(words)
    ones = go.Scatter(
        x=list(rows),
        y=list(range(len(words))),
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
        yaxis=ticks(labels) | {"range": (len(words) - 0.5, -0.5), "zeroline": False},
    )
    alt, x = "Dense vectors: similar words have similar stripes.", f"{dense.shape[1]} dimensions, all used"
    return Panels([one_hot, heatmap(dense, rows=labels, alt=alt, x=x, signed=True, height=height)])


def telling_terms(table: TfIdf, rows: Array) -> Array:
    """The terms to draw: the commonest few, for contrast, and then each document's heaviest."""
    used = np.unique(table.weights[rows].indices)
    if len(used) <= MOST_TERMS:
        return used if len(used) else np.zeros(1, int)
    w = table.weights[rows][:, used].toarray()
    heaviest = np.array([largest(row, MOST_TERMS) for row in w]).T.ravel()
    chosen = np.array(list(dict.fromkeys([0, 1, 2, *heaviest]))[:MOST_TERMS])
    rest = chosen[3:]
    return used[np.concatenate([chosen[:3], rest[np.argsort(w[:, rest].argmax(0), kind="stable")]])]


@draws(TfIdf)
def weights(
    table: TfIdf, rows: Array | None = None, *, raw: bool = False, mark: tuple[int, int] | None = None
) -> go.Figure:
    rows = np.arange(min(len(table.documents), MOST_DOCUMENTS)) if rows is None else rows
    columns = telling_terms(table, rows)
    values = (table.counts if raw else table.weights)[rows][:, columns].toarray()
    title = (
        f"{len(rows):,} of {len(table.documents):,} documents, {len(columns)} of {len(table.terms):,} terms"
    )
    return heatmap(
        values,
        rows=table.titles(rows),
        columns=[short(table.terms[t], 14) for t in columns],
        alt=f"The weight of each term in each document: {title}.",
        title=title,
        value="count" if raw else "TF-IDF",
        mark=mark,
        height=min(150 + 32 * len(rows), 380),
        xaxis={"tickangle": -45},
    )


def document_cosines(table: TfIdf, rows: Array, mark: tuple[int, int] | None = None) -> go.Figure:
    return heatmap(
        table.similarities(rows), rows=table.titles(rows), columns=(rows + 1).tolist(), x="document", limit=1,
        alt="The cosine of each two documents.", value="cosine", numbers=".2f", mark=mark, height=340,
    )  # fmt: skip


@draws(Search)
def results(search: Search) -> go.Figure:
    """Each document's cosine with the query, cut into its terms' parts."""
    traces = [
        go.Bar(
            x=search.parts[:, t],
            y=list(range(len(search.rows))),
            name=literal(term),
            orientation="h",
            text=literals(term if part else "" for part in search.parts[:, t]),
            textposition="inside",
            textfont={"color": "black"},
            hovertemplate="%{text}: %{x:.3f}<extra></extra>",
        )
        for t, term in enumerate(search.terms)
    ]
    labels = [
        f"{title} ({cosine:.2f}) " for title, cosine in zip(search.titles, search.parts.sum(1), strict=True)
    ]
    alt = f"The documents that best match the query; the first is {search.titles[0]}."
    yaxis = ticks(labels) | {"autorange": "reversed", "zeroline": False}
    return chart(
        *traces, alt=alt, x="cosine with the query", height=340, barmode="stack", showlegend=True, yaxis=yaxis
    )


@draws(Factors)
def spectrum(factors: Factors) -> go.Figure:
    k = np.arange(1, len(factors.spectrum) + 1)
    bar = go.Bar(
        x=k,
        y=factors.spectrum,
        name="σ",
        customdata=factors.kept,
        hovertemplate="σ%{x} = %{y:.3g}; %{customdata:.0%} so far<extra></extra>",
    )
    title = f"{len(k)} dimensions hold {factors.kept[-1]:.0%} of ‖X‖²"
    return chart(
        bar,
        alt=f"The singular values: {title}.",
        x="dimension",
        y="singular value σ",
        title=title,
        height=390,
    )


@draws(Sliding)
def sliding_window(trace: Sliding) -> Stepper:
    """The text on the left with its window, and the matrix as it fills on the right."""
    n, words = len(trace.words), [short(word, 10) for word in trace.words]
    cell = min(44, max(300 // n, 24))
    left, top, canvas = theme.WIDTH - 20 - n * cell, 66, Canvas()
    for w, word in enumerate(words):
        canvas.text(left - 8, top + cell * (w + 0.5), word, anchor="end", size=16)
        canvas.text(left + cell * (w + 0.5), top - 10, word, anchor="start", rotate=-50, size=16)
    limit, bottom, captions = 1.3 * trace.matrices[-1].max(), float(top + n * cell), []
    for i, j in np.ndindex(n, n):
        values = trace.matrices[:, i, j]
        changes = [0, *(np.flatnonzero(np.diff(values)) + 1).tolist()]
        for since, until in zip(changes, [*changes[1:], None], strict=True):
            value = values[since]
            box = (
                left + cell * j + 1,
                top + cell * i + 1,
                cell - 2,
                cell - 2,
                f"{round(value, 1):g}" if value else "",
            )
            canvas.box(
                *box, fill=theme.shade(value, limit), radius=2, size=min(17, cell * 0.5), steps=(since, until)
            )
    for step, (centre, contexts) in enumerate(trace.windows):
        with canvas.group(steps=step):
            fills = {centre: theme.fade(theme.ORANGE, 0.5)} | dict.fromkeys(
                contexts, theme.fade(theme.BLUE, 0.3)
            )
            spans = [
                Span(
                    "\n" if w < 0 else trace.words[w],
                    fills.get(at),
                    outline=theme.ORANGE if at == centre else None,
                )
                for at, w in enumerate(trace.ids)
            ]
            bottom = max(bottom, flow(canvas, spans, 4, top, left - 120, size=22 if len(spans) < 30 else 17))
            for j in set(trace.ids[list(contexts)]):
                corner = left + cell * j + 1, top + cell * trace.ids[centre] + 1
                canvas.box(
                    *corner, cell - 2, cell - 2, fill="none", stroke=theme.ORANGE, thickness=3, radius=2
                )
        near = ", ".join(words[trace.ids[at]] for at in contexts) or "nothing"
        captions.append(f"The row of “{words[trace.ids[centre]]}” counts {near}.")
    canvas.text(4, 30, "Each centre word counts the words in its window", anchor="start", colour=theme.MUTED)
    table = {"centre word": trace.words} | {
        f"near {word}": trace.matrices[-1][:, j] for j, word in enumerate(trace.words)
    }
    drawing = canvas.drawing(
        theme.WIDTH,
        bottom + 4,
        alt="A window slides over the text and fills the co-occurrence matrix.",
        table=table,
    )
    return Stepper(drawing, captions, start=len(captions) // 2)
