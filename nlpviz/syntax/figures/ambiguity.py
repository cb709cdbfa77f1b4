"""The readings of an ambiguous sentence, one at a time."""

from typing import Any

import plotly.graph_objects as go

from nlpviz.draw import Stepper, chart
from nlpviz.draw.plot import draws
from nlpviz.draw.theme import BLUE, ORANGE
from nlpviz.io.tables import Columns
from nlpviz.syntax.ambiguity import catalan
from nlpviz.syntax.figures.arcs import tree_drawing
from nlpviz.syntax.figures.layout import isolated, short
from nlpviz.syntax.traces import Readings
from nlpviz.syntax.trees import Tree

MOST_READINGS = 42


@draws(Readings)
def readings_stepper(readings: Readings, *, start: int = 0) -> Stepper:
    """Likeliest first, or from place `start`. The arcs that differ between readings stand out."""

    def attachments(tree: Tree) -> str:
        pairs = ((tree.words[tree.heads[noun - 1] - 1], tree.words[noun - 1]) for noun in readings.phrases)
        return ", ".join(f"{isolated(short(head))} → {isolated(short(noun))}" for head, noun in pairs)

    names = [attachments(tree) for tree in readings.trees]
    captions = [f"{share:.1%}: {name}" for share, name in zip(readings.shares, names, strict=True)]
    shown = slice(start, start + MOST_READINGS)
    frames = [tree_drawing(tree, highlight=readings.phrases) for tree in readings.trees[shown]]
    table: Columns = {"reading": names, "probability": readings.shares}
    return Stepper(frames, captions[shown], seconds=1.5, table=table)


@draws(Readings, "catalan")
def catalan_chart(readings: Readings) -> go.Figure:
    """How the number of readings grows with the number of phrases."""
    phrases = range(1, 11)
    counts = [catalan(n + len(readings.sites) - 1) for n in phrases]
    colours = [ORANGE if n == len(readings.phrases) else BLUE for n in phrases]
    labels = {"texttemplate": "%{y:,}", "textposition": "outside", "cliponaxis": False}
    bars = go.Bar(x=list(phrases), y=counts, marker_color=colours, name="readings", **labels)
    alt = "The number of readings for one to ten phrases."
    axes: dict[str, Any] = {"xaxis": {"dtick": 1}, "yaxis": {"type": "log", "dtick": 2, "range": [-0.3, 5.6]}}
    x = "prepositional phrases in a row"
    table: Columns = {x: phrases, "readings": counts}
    return chart(bars, alt=alt, x=x, y="readings (log)", height=210, table=table, **axes)
