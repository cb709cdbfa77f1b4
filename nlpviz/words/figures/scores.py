"""How well vectors answer test questions."""

import numpy as np
import plotly.graph_objects as go

from nlpviz.draw import Table, bars, chart, literal, theme
from nlpviz.draw.charts import MOST_TICKS
from nlpviz.draw.plot import draws
from nlpviz.words.figures.maps import SYMBOLS
from nlpviz.words.traces import AnalogyScores, Race, SimilarityScores

MOST_POINTS = 5_000
MEASURES = {
    "Bundled vectors": "agreement (Spearman)",
    "Sample pairs": "sample pairs (Spearman)",
    "Sample analogies": "share of sample analogies right",
    "WordSim-353": "WordSim-353 (Spearman)",
    "SimLex-999": "SimLex-999 (Spearman)",
    "Analogies": "share of analogies right",
}


@draws(AnalogyScores)
def categories(scores: AnalogyScores, category: str = "") -> go.Figure:
    """Accuracy in each category (the first 70), with how many of its questions could be asked."""
    every = scores.by_category()
    rows, (right, covered, asked) = dict(list(every.items())[:MOST_TICKS]), zip(*every.values(), strict=True)
    labels = [f"{name[:30]} ({covered:,} asked of {asked:,})" for name, (_, covered, asked) in rows.items()]
    shares = [100 * right / covered if covered else np.nan for right, covered, _ in rows.values()]
    unasked = sum(asked) - sum(covered)
    title = f"{scores.accuracy:.1%} right of {sum(covered):,} asked; {unasked:,} more have an unknown word"
    return bars(
        labels,
        shares,
        alt=title,
        value="answered right (%)",
        numbers=".0f",
        limits=(0, 100),
        title=title,
        height=max(min(360, 90 + 30 * len(labels)), 90 + 20 * len(labels)),
        highlight=[i for i, name in enumerate(rows) if name == category],
        table={"category": every, "right": right, "asked": covered, "in the test": asked},
    )


@draws(AnalogyScores, "mistakes")
def wrong_answers(scores: AnalogyScores, category: str = "") -> Table:
    worst = scores.worst(category=category)
    columns = dict(zip(("a", "is to b", "as c", "is to"), scores.questions[worst].T, strict=True))
    more = {"answer given": scores.guesses[worst], "rank of the right word": scores.ranks[worst]}
    return Table(columns | more, "The analogies whose right word ranks lowest.")


@draws(SimilarityScores)
def agreement(scores: SimilarityScores) -> go.Figure:
    step = -(-len(scores.pairs) // MOST_POINTS)
    points = go.Scatter(
        x=scores.human[::step],
        y=scores.cosines[::step],
        name="pairs",
        mode="markers",
        marker={"size": 7, "opacity": 0.6},
        hovertext=[literal(f"{a}, {b}") for a, b in scores.pairs[::step]],
        hovertemplate="%{hovertext}<br>score %{x}, cosine %{y:.2f}<extra></extra>",
    )
    title = (
        f"Spearman {scores.spearman:.3f}, Pearson {scores.pearson:.3f}, "
        f"on {len(scores.pairs):,} of {scores.asked:,} pairs"
    )
    title += f"; one in {step} is drawn" if step > 1 else ""
    return chart(points, alt=f"{scores.name}: {title}.", x="the test's score", y="cosine", title=title)


@draws(SimilarityScores, "mistakes")
def disagreements(scores: SimilarityScores) -> Table:
    worst = scores.worst()
    columns = {
        "word": scores.pairs[worst, 0],
        "other word": scores.pairs[worst, 1],
        "test's score": scores.human[worst],
        "cosine": np.round(scores.cosines[worst].astype(float), 3),
        "test's rank": len(scores.pairs) + 1 - scores.human_ranks[worst],
        "cosine's rank": len(scores.pairs) + 1 - scores.cosine_ranks[worst],
    }
    return Table(columns, "The pairs that the test and the cosines rank most differently.")


@draws(Race)
def quality_by_time(race: Race) -> go.Figure:
    traces = []
    for symbol, (name, (seconds, quality)) in zip(SYMBOLS, race.curves.items(), strict=False):
        sizes = [6] * (len(seconds) - 1) + [15]
        marker = {"symbol": symbol, "size": sizes, "opacity": 1, "line": {"width": 0}}
        traces.append(go.Scatter(x=seconds, y=quality, name=name, mode="lines+markers", marker=marker))
    measure, axis = MEASURES.get(race.measure, "score"), {"rangemode": "tozero"}
    alt, x = f"{measure} against training time for {', '.join(race.curves)}.", "seconds of training"
    return chart(*traces, alt=alt, x=x, y=measure, height=theme.HEIGHT - 30, xaxis=axis, showlegend=True)
