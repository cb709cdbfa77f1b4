"""How well vectors answer test questions."""

from collections.abc import Mapping

import numpy as np
import plotly.graph_objects as go

from nlpviz.draw import bars, chart, literal, theme
from nlpviz.draw.plot import draws
from nlpviz.words.figures.maps import SYMBOLS
from nlpviz.words.traces import AnalogyScores, SimilarityScores


@draws(AnalogyScores)
def categories(scores: AnalogyScores, chosen: str = "") -> go.Figure:
    """Accuracy in each category (the first 30), with how many of its questions could be asked."""
    rows = dict(list(scores.by_category().items())[:30])
    labels = [f"{name[:30]} ({covered:,} asked of {asked:,})" for name, (_, covered, asked) in rows.items()]
    shares = [100 * right / covered if covered else np.nan for right, covered, _ in rows.values()]
    title = f"{scores.accuracy:.1%} right, of the {scores.coverage:.0%} of questions whose words are known"
    return bars(
        labels,
        shares,
        alt=title,
        value="answered right (%)",
        numbers=".0f",
        limits=(0, 100),
        title=title,
        highlight=[i for i, name in enumerate(rows) if name == chosen],
    )


@draws(SimilarityScores)
def agreement(scores: SimilarityScores) -> go.Figure:
    points = go.Scatter(
        x=scores.human,
        y=scores.cosines,
        name="pairs",
        mode="markers",
        marker={"size": 7, "opacity": 0.6},
        hovertext=[literal(f"{a}, {b}") for a, b in scores.pairs],
        hovertemplate="%{hovertext}<br>people %{x}, cosine %{y:.2f}<extra></extra>",
    )
    title = (
        f"Spearman {scores.spearman:.3f}, Pearson {scores.pearson:.3f}, "
        f"on {len(scores.pairs):,} of {scores.asked:,} pairs"
    )
    return chart(points, alt=f"{scores.name}: {title}.", x="people's score", y="cosine", title=title)


def race(curves: Mapping[str, tuple[list[float], list[float]]], measure: str) -> go.Figure:
    """Each method's quality against its seconds of work."""
    traces = [
        go.Scatter(
            x=seconds,
            y=quality,
            name=name,
            mode="lines+markers",
            marker={
                "symbol": SYMBOLS[i],
                "size": [6] * (len(seconds) - 1) + [15],
                "opacity": 1,
                "line": {"width": 0},
            },
        )
        for i, (name, (seconds, quality)) in enumerate(curves.items())
    ]
    alt = f"{measure} against training time for {', '.join(curves)}."
    axis = {"rangemode": "tozero"}
    return chart(
        *traces,
        alt=alt,
        x="seconds of training",
        y=measure,
        height=theme.HEIGHT - 30,
        xaxis=axis,
        showlegend=True,
    )
