"""A file of texts, scored."""

import numpy as np
import plotly.graph_objects as go

from nlpviz.draw import Figure, Panels, Table, chart, heatmap, theme
from nlpviz.draw.plot import draws
from nlpviz.sentiment.traces import CLASSES, Adapted, Scored

MOST_ROWS = 1000
BINS = np.linspace(0, 1, 21)


def confusion_matrix(scored: Scored, title: str = "Accuracy") -> go.Figure:
    """A click reports the label as `.row` and the verdict as `.column`."""
    title = f"{title}: {scored.accuracy:.1%} of {scored.confusion.sum():,} texts"
    figure = heatmap(
        scored.confusion,
        alt=f"Confusion matrix. {title}.",
        rows=CLASSES,
        columns=CLASSES,
        x="verdict",
        y="label",
        value="texts",
        numbers=",d",
        title=title,
        height=280,
    )
    return figure.update_traces(showscale=False, textfont_size=22)


def score_histogram(scored: Scored) -> go.Figure:
    labels, has_text = scored.reviews.labels, ~np.isnan(scored.probabilities)
    groups = {
        "labelled negative": (labels == 0, theme.ORANGE, "/"),
        "labelled positive": (labels == 1, theme.BLUE, ""),
        "no label": (np.isnan(labels) & has_text, theme.GREY, "."),
    }
    columns = [
        go.Bar(
            x=(BINS[:-1] + BINS[1:]) / 2,
            y=np.histogram(scored.probabilities[members], BINS)[0],
            name=name,
            marker={"color": colour, "pattern": {"shape": pattern, "fillmode": "overlay", "fgopacity": 0.35}},
        )
        for name, (members, colour, pattern) in groups.items()
        if members.any()
    ]
    alt = "How many texts get each probability."
    return chart(*columns, alt=alt, x="P(positive)", y="texts", height=280, barmode="stack", bargap=0.08)


@draws(Scored)
def scored_view(scored: Scored) -> Figure:
    if not scored.confusion.any():
        return score_histogram(scored)
    return Panels([confusion_matrix(scored), score_histogram(scored)], widths=(2, 3))


@draws(Scored, "texts")
def text_table(scored: Scored, *, cell: tuple[str, str] | None = None, start: int = 0) -> Table:
    """The worst mistakes first, from the place `start`. `cell` keeps the texts of one (label, verdict)."""
    rows = scored.worst_first(cell)[start : start + MOST_ROWS]
    return Table(scored.columns(rows), "Each text with its score", height=250)


@draws(Adapted)
def adapted_view(adapted: Adapted) -> Panels:
    """The held-out texts, before and after training."""
    return Panels([confusion_matrix(adapted.before, "Before"), confusion_matrix(adapted.after, "After")])
