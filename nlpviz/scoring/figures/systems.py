"""Whole systems side by side."""

from collections.abc import Sequence

import numpy as np
import plotly.graph_objects as go

from nlpviz.draw import Panels, Table, chart, lines, literal, literals, ticks
from nlpviz.draw.plot import draws
from nlpviz.draw.theme import BLUE, CATEGORIES, GREY, ORANGE, fade
from nlpviz.scoring.comparison import Comparison
from nlpviz.scoring.traces import Bootstrap, Chrf, LengthScores, NgramContrast, SegmentScores, WordAccuracy

HEIGHT = 280


@draws(Comparison)
def score_intervals(comparison: Comparison) -> go.Figure:
    """Each system's BLEU inside its 95% interval. A click reports the system as `.row`."""
    test = comparison.bootstrap
    above, below = test.high - test.scores, test.scores - test.low
    points = go.Scatter(
        x=test.scores,
        y=list(range(len(test.systems))),
        error_x={"array": above, "arrayminus": below, "color": GREY, "width": 6},
        mode="markers+text",
        marker={"size": 13, "color": [CATEGORIES[k % 8] for k in range(len(test.systems))]},
        texttemplate="%{x:.2f}",
        textposition="top center",
        hovertext=[f"{low:.2f} to {high:.2f}" for low, high in zip(test.low, test.high, strict=True)],
        hoverinfo="text",
        cliponaxis=False,
    )
    rows = {"range": [len(test.systems) - 0.5, -0.7], "showgrid": False, "zeroline": False}
    return chart(
        points,
        alt="Each system's BLEU with its 95% confidence interval",
        x="BLEU, with its 95% interval",
        height=max(HEIGHT, 60 + 34 * len(test.systems)),
        yaxis=ticks(test.systems) | rows,
        table={"system": test.systems, "BLEU": test.scores, "95%: from": test.low, "to": test.high},
    )


@draws(Bootstrap)
def resampled_scores(test: Bootstrap, *, baseline: int = 0, system: int = -1) -> go.Figure:
    """How far one system is ahead of another on each resampled test set; or, if they are one, its own scores."""
    a, b = test.systems[system], test.systems[baseline]
    values = test.samples[:, system] - (0 if a == b else test.samples[:, baseline])
    width = np.ptp(values) / 30 or 0.1  # 0 is an edge, so that no bar holds both wins and losses
    edges = width * np.arange(np.ceil(values.min() / width) - 1, np.floor(values.max() / width) + 2)
    counts, _ = np.histogram(values, edges)
    middles = (edges[1:] + edges[:-1]) / 2
    numbers = f"Ahead in {test.wins[system, baseline]:.1%} of resamples; p-value {test.p_values[system, baseline]:.4f}"
    figure = chart(
        go.Bar(
            x=middles,
            y=counts,
            marker={"color": [BLUE if x > 0 else ORANGE for x in middles] if values.any() else GREY},
            name="",
        ),
        alt="A histogram of the scores on resampled test sets",
        x=literal(f"BLEU of {a}" if a == b else f"BLEU of {a} − BLEU of {b}"),
        y="resampled test sets",
        title="" if a == b else numbers,
        height=HEIGHT,
        bargap=0.05,
    )
    if a == b:
        return figure
    verdict = {"text": test.verdict(system, baseline), "font": {"size": 15}}
    figure.update_layout(title_subtitle=verdict, margin_t=66)
    return figure.add_vline(0, line={"color": GREY, "dash": "dash"})


@draws(Comparison, "bootstrap")
def paired_test(comparison: Comparison, *, system: str, baseline: str) -> Panels:
    places = {"system": comparison.place(system), "baseline": comparison.place(baseline)}
    return Panels([score_intervals(comparison), resampled_scores(comparison.bootstrap, **places)])


@draws(Comparison, "scores")
def score_table(comparison: Comparison, *, baseline: str = "", chrf: Sequence[Chrf] | None = None) -> Table:
    """Every system's scores, with p-values against the baseline (by default the first system)."""
    test, scores = comparison.bootstrap, comparison.scores
    base = comparison.place(baseline) if baseline else 0
    by_order = np.array([score.precisions for score in scores]).T.round(1)
    precisions = {f"p{n} (%)": p_n for n, p_n in enumerate(by_order, 1)}
    columns = {
        "system": comparison.systems,
        "BLEU": test.scores.round(4),
        "95%: from": test.low.round(2),
        "to": test.high.round(2),
        "p-value": ["baseline" if k == base else f"{p:.4f}" for k, p in enumerate(test.p_values[base])],
        **({"chrF": [round(each.score, 4) for each in chrf]} if chrf else {}),
        **precisions,
        "BP": [round(score.brevity_penalty, 3) for score in scores],
    }
    formats = dict.fromkeys(["BLEU", "95%: from", "to", "chrF"], "%.2f") | dict.fromkeys(precisions, "%.1f")
    return Table(columns, "Each system's scores", formats=formats | {"BP": "%.3f"})


@draws(SegmentScores)
def segment_table(chosen: SegmentScores) -> Table:
    bleus = [(f"BLEU: {name}", scores.round(1)) for name, scores in chosen.scores.items()]
    columns = [("segment", chosen.segments + 1), *bleus[:2], ("hypothesis", chosen.hypotheses), *bleus[2:]]
    formats = {name: "%.1f" for name, _ in bleus}
    return Table(dict(columns), "Segments with their sentence BLEU", height=178, formats=formats)


@draws(LengthScores)
def length_curves(scores: LengthScores) -> go.Figure:
    labels = [f"{name} ({count:,})" for name, count in zip(scores.ranges, scores.segments, strict=True)]
    x = "tokens in the first reference (number of segments)"
    return by_range(scores.systems, labels, scores.scores, x=x, y="BLEU", alt="BLEU by sentence length")


@draws(WordAccuracy)
def frequency_curves(accuracy: WordAccuracy, *, measure: str = "f1") -> go.Figure:
    """`measure` is "f1", "precision" or "recall"."""
    labels = [f"{name} ({count:,})" for name, count in zip(accuracy.ranges, accuracy.words, strict=True)]
    x, y = (
        "times that the word occurs in the first reference (number of tokens)",
        f"word {measure.capitalize()} (%)",
    )
    values = getattr(accuracy, measure)
    return by_range(accuracy.systems, labels, values, x=x, y=y, alt="Word accuracy by frequency")


def by_range(
    systems: Sequence[str], ranges: Sequence[str], values: np.ndarray, *, x: str, y: str, alt: str
) -> go.Figure:
    series = {name: (np.arange(len(ranges)), values[:, k]) for k, name in enumerate(systems)}
    return lines(series, alt=alt, x=x, y=y, height=330, xaxis=ticks(ranges), yaxis={"rangemode": "tozero"})


@draws(NgramContrast)
def contrast_bars(contrast: NgramContrast) -> go.Figure:
    """Each n-gram's matches by the two systems, to the right and to the left."""
    traces = [
        go.Bar(
            x=sign * contrast.matches[:, k],
            y=list(range(len(contrast.ngrams))),
            name=literal(contrast.systems[k]),
            orientation="h",
            marker={
                "color": fade(CATEGORIES[contrast.places[k] % 8], 0.85),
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
        table=contrast.columns(),
        barmode="overlay",
        xaxis={"showticklabels": False, "showgrid": False},
        yaxis=ticks(contrast.ngrams) | {"autorange": "reversed", "zeroline": False},
    )
