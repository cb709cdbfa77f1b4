"""Alignment heatmaps, training runs, test sets, and what each improvement is worth."""

from typing import Any

import numpy as np
import plotly.graph_objects as go

from nlpviz.draw import Panels, Table, bars, heatmap, lines, ticks
from nlpviz.draw.plot import draws
from nlpviz.translation.figures.layout import FEW_ROWS, grid_layout
from nlpviz.translation.traces import Ablations, TrainedTranslator, Translation, Translations, Untrained


@draws(Translation, "alignment")
def alignment(trace: Translation, **options: Any) -> go.Figure:
    """α for each output and source piece; without attention, how likely each output piece was."""
    if trace.weights is None:
        alt = "The probability of each output piece."
        options = (
            {"height": 90 + 20 * len(trace.target)} | options if len(trace.target) > FEW_ROWS else options
        )
        return bars(
            trace.target, trace.p, alt=alt, value="probability", numbers=".2f", limits=(0, 1), **options
        )
    is_long = max(trace.weights.shape) > FEW_ROWS
    height = 350 if is_long else min(350, 80 + 25 * max(len(trace.target), 6))
    return heatmap(
        trace.weights,
        alt=f"Attention weights while writing “{trace.text}”.",
        rows=trace.target,
        columns=trace.source,
        x="" if "title" in options and is_long else "source piece t′",  # there it would stand on the title
        y="output piece t",
        value="weight α",
        limit=1,
        **grid_layout(trace.target, trace.source, height) | options,
    )


@draws(Translations)
def output_table(test: Translations) -> Table:
    references = {"Reference": test.references[0]} if test.references else {}
    columns = {"Source": test.sources, **test.systems, **references}
    widths = dict.fromkeys(columns, 900 // len(columns))
    return Table(columns, "Each sentence with its translations", height=370, row_height=66, widths=widths)


@draws(Untrained)
def before_training(untrained: Untrained) -> go.Figure:
    return alignment(untrained.example, title="Before training", height=350)


@draws(Untrained, "pairs")
def pair_table(untrained: Untrained) -> Table:
    sources, targets = zip(*untrained.pairs, strict=True)
    return Table({"Source": sources, "Target": targets}, "Some of the pairs to learn")


@draws(TrainedTranslator, "held-out")
def held_out_table(trained: TrainedTranslator) -> Table:
    sources, targets = zip(*trained.held_out, strict=True)
    columns = {"Held-out source": sources, "Output": trained.outputs, "Target": targets}
    columns["Right"] = ["yes" if right else "no" for right in trained.right]
    return Table(columns, "The model's output for each held-out pair")


@draws(TrainedTranslator)
def training_results(trained: TrainedTranslator) -> Panels:
    losses = {name: np.array(points) for name, points in trained.curves.items() if "loss" in name}
    series = {name: (points[:, 0], points[:, 1]) for name, points in losses.items()}
    curves = lines(series, alt="The loss during training.", x="step", y="loss (nats a piece)", height=350)
    return Panels([curves, alignment(trained.example, title="Made to write a right answer", height=350)])


@draws(Ablations)
def improvements(ablations: Ablations) -> Panels:
    """The BLEU of each model, beside BLEU by length for the last three, which differ only in their attention."""
    first, *rest = ablations.variants
    names = [first.name, *(f"+ {variant.name.lower()}" for variant in rest)]
    names[-1] = f"or {rest[-1].name.lower()}"  # it replaces the attention above it
    scores = [variant.bleu for variant in ablations.variants]
    alt = "BLEU of each model, where each adds one improvement to the one above."
    title, table = "One change at a time", {"model": names, "BLEU": scores}
    each = bars(names, scores, alt=alt, value="BLEU", numbers=".1f", title=title, height=400, table=table)

    groups, attentions = ablations.groups, ("no attention", "general", "additive")
    series = {
        name: (range(len(groups)), variant.by_length)
        for name, variant in zip(attentions, ablations.variants[-3:], strict=True)
    }
    axis = ticks(groups)
    axis["ticktext"] = [f"{group}<br>({n:,})" for group, n in zip(groups, ablations.sentences, strict=True)]
    alt = "BLEU against source length, with and without attention."
    x = "source length in words (sentences)"
    by_length = lines(series, alt=alt, x=x, y="BLEU", height=400, xaxis=axis, yaxis={"rangemode": "tozero"})
    return Panels([each, by_length])
