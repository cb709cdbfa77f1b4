"""Alignment heatmaps, and what each improvement is worth."""

from itertools import pairwise
from typing import TYPE_CHECKING, Any

import plotly.graph_objects as go

from nlpviz.draw import Panels, bars, heatmap, lines, ticks
from nlpviz.draw.plot import draws
from nlpviz.translation.ablations import Ablations
from nlpviz.translation.live import Practice
from nlpviz.translation.traces import Translation

if TYPE_CHECKING:
    from nlpviz.translation.live import Practice


def alignment(trace: Translation, **options: Any) -> go.Figure:
    """α for each output and source piece; without attention, how likely each output piece was."""
    if trace.weights is None:
        alt = "The probability of each output piece."
        return bars(
            trace.target, trace.p, alt=alt, value="probability", numbers=".2f", limits=(0, 1), **options
        )
    return heatmap(
        trace.weights,
        alt=f"Attention weights while writing “{trace.text}”.",
        rows=trace.target,
        columns=trace.source,
        x="source piece t′",
        y="output piece t",
        value="weight α",
        limit=1,
        **options,
    )


@draws(Practice)
def practice_results(practice: "Practice") -> Panels:
    series = {
        name: ([step for step, _ in points], [loss for _, loss in points])
        for name, points in practice.curves.items()
        if "loss" in name
    }
    curves = lines(series, alt="The loss during training.", x="step", y="loss (nats a piece)", height=350)
    return Panels([curves, alignment(practice.example, height=350)])


@draws(Ablations)
def improvements(ablations: Ablations) -> Panels:
    return Panels([bleu_of_each(ablations), bleu_by_length(ablations)])


def bleu_of_each(ablations: Ablations) -> go.Figure:
    first, *rest = ablations.variants
    names = [first.name, *(f"+ {variant.name.lower()}" for variant in rest)]
    scores = [variant.bleu for variant in ablations.variants]
    alt = "BLEU of each model, where each adds one improvement to the one above."
    return bars(names, scores, alt=alt, value="BLEU", numbers=".1f", title="One change at a time", height=400)


def bleu_by_length(ablations: Ablations) -> go.Figure:
    """The last three models differ only in their attention."""
    starts, names = ablations.lengths, ("no attention", "dot-product", "additive")
    groups = [f"{low}–{high - 1}" for low, high in pairwise(starts)] + [f"{starts[-1]}+"]
    series = {
        name: (range(len(groups)), variant.by_length)
        for name, variant in zip(names, ablations.variants[-3:], strict=True)
    }
    axis = ticks(groups)
    axis["ticktext"] = [f"{group}<br>({n:,})" for group, n in zip(groups, ablations.sentences, strict=True)]
    alt = "BLEU against source length, with and without attention."
    x = "source length in words (sentences)"
    return lines(series, alt=alt, x=x, y="BLEU", height=400, xaxis=axis, yaxis={"rangemode": "tozero"})
