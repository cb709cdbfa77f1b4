"""Whole systems side by side."""

from collections.abc import Sequence

import numpy as np
import plotly.graph_objects as go

from nlpviz.draw.charts import chart, lines, literal, literals, ticks
from nlpviz.draw.plot import draws
from nlpviz.draw.theme import BLUE, CATEGORIES, GREY, ORANGE, fade
from nlpviz.scoring.traces import Bootstrap, Comparison, LengthScores, NgramContrast, WordAccuracy


@draws(Comparison)
def score_intervals(comparison: Comparison, *, height: int = 280) -> go.Figure:
    """Each system's BLEU inside its 95% interval. A click reports the system as `.row`."""
    test = comparison.bootstrap
    points = go.Scatter(
        x=test.scores,
        y=list(range(len(test.systems))),
        error_x={
            "array": test.high - test.scores,
            "arrayminus": test.scores - test.low,
            "color": GREY,
            "width": 6,
        },
        mode="markers+text",
        marker={"size": 13, "color": [CATEGORIES[k % 8] for k in range(len(test.systems))]},
        texttemplate="%{x:.2f}",
        textposition="top center",
        hovertext=[f"{low:.2f} to {high:.2f}" for low, high in zip(test.low, test.high, strict=True)],
        hoverinfo="text",
        cliponaxis=False,
    )
    rows = ticks(test.systems) | {
        "range": [len(test.systems) - 0.5, -0.7],
        "showgrid": False,
        "zeroline": False,
    }
    return chart(
        points,
        alt="Each system's BLEU with its 95% confidence interval",
        x="BLEU, with its 95% interval",
        height=max(height, 60 + 34 * len(test.systems)),
        yaxis=rows,
    )


@draws(Bootstrap)
def resampled_scores(test: Bootstrap, *, baseline: int = 0, system: int = -1, height: int = 280) -> go.Figure:
    """How far one system is ahead of another on each resampled test set; or, if they are one, its own scores."""
    a, b = test.systems[system], test.systems[baseline]
    values = test.samples[:, system] - (0 if a == b else test.samples[:, baseline])
    counts, edges = np.histogram(values, 30)
    middles = (edges[1:] + edges[:-1]) / 2
    figure = chart(
        go.Bar(x=middles, y=counts, marker={"color": [BLUE if x > 0 else ORANGE for x in middles]}, name=""),
        alt="A histogram of the scores on resampled test sets",
        x=literal(f"BLEU of {a}" if a == b else f"BLEU of {a} − BLEU of {b}"),
        y="resampled test sets",
        title=""
        if a == b
        else f"Ahead in {test.wins[system, baseline]:.1%} of resamples; p = {test.p_values[system, baseline]:.4f}",
        height=height,
        bargap=0.05,
    )
    return figure if a == b else figure.add_vline(0, line={"color": GREY, "dash": "dash"})


@draws(LengthScores)
def length_curves(scores: LengthScores) -> go.Figure:
    labels = [f"{name} ({count:,})" for name, count in zip(scores.ranges, scores.segments, strict=True)]
    x = "tokens in the first reference (number of segments)"
    return by_range(scores.systems, labels, scores.scores, x=x, y="BLEU", alt="BLEU by sentence length")


@draws(WordAccuracy)
def frequency_curves(accuracy: WordAccuracy, *, measure: str = "f1") -> go.Figure:
    """`measure` is "f1", "precision" or "recall"."""
    x, y = "times that the word occurs in the first reference", f"word {measure.capitalize()} (%)"
    values = getattr(accuracy, measure)
    return by_range(accuracy.systems, accuracy.ranges, values, x=x, y=y, alt="Word accuracy by frequency")


def by_range(
    systems: Sequence[str], ranges: Sequence[str], values: np.ndarray, *, x: str, y: str, alt: str
) -> go.Figure:
    series = {name: (np.arange(len(ranges)), values[:, k]) for k, name in enumerate(systems)}
    return lines(series, alt=alt, x=x, y=y, height=330, xaxis=ticks(ranges), yaxis={"rangemode": "tozero"})


@draws(NgramContrast)
def contrast_bars(contrast: NgramContrast, places: Sequence[int] = (0, 1)) -> go.Figure:
    """Each n-gram's matches by the two systems, to the right and to the left, in the colours of their `places`."""
    traces = [
        go.Bar(
            x=sign * contrast.matches[:, k],
            y=list(range(len(contrast.ngrams))),
            name=literal(contrast.systems[k]),
            orientation="h",
            marker={
                "color": fade(CATEGORIES[places[k] % 8], 0.85),
                "pattern": {"shape": pattern, "fillmode": "overlay"},
            },
            text=[str(count or "") for count in contrast.matches[:, k]],
            textposition="outside",
            constraintext="none",
            hovertext=literals(contrast.ngrams),
            hovertemplate="%{hovertext} %{text}<extra></extra>",
        )
        for k, (sign, pattern) in enumerate(((1, ""), (-1, "/")))
    ]
    return chart(
        *traces,
        alt="The n-grams that one system matches and the other misses",
        x="times matched",
        height=90 + 20 * max(len(contrast.ngrams), 4),
        barmode="overlay",
        xaxis={"showticklabels": False, "showgrid": False},
        yaxis=ticks(contrast.ngrams) | {"autorange": "reversed", "zeroline": False},
    )
