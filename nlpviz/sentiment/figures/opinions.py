"""Opinion spans marked in a review, and how the taggers' shapes compare."""

from collections.abc import Sequence

import plotly.graph_objects as go

from nlpviz.draw import Canvas, Drawing, Mark, Span, flow, heatmap, theme
from nlpviz.draw.plot import draws
from nlpviz.io.tables import Columns
from nlpviz.sentiment import traces
from nlpviz.sentiment.spans import TAGS
from nlpviz.sentiment.traces import WEAK, Opinions, ShapeScores

MEASURES = ("precision", "recall", "F1", "exact F1")


def _probability(trace: Opinions, span: traces.Span) -> float:
    of_polarity = [tag.endswith(span.polarity) for tag in TAGS]
    return float(trace.probabilities[span.start : span.end, of_polarity].sum(1).mean())


def _pieces(trace: Opinions) -> list[Span]:
    pieces, t = list[Span](), 0
    for span in trace.spans:
        start, end, positive = span
        pieces += map(Span, trace.tokens[t:start])
        p = _probability(trace, span)
        colour, name = (theme.BLUE, "+ positive") if positive else (theme.ORANGE, "− negative")
        name, strength = (f"{name}, weak", 0.12) if p < WEAK else (name, 0.35)
        mark = Mark(tip=f"mean probability of this polarity: {p:.2f}")
        pieces.append(
            Span(" ".join(trace.tokens[start:end]), theme.fade(colour, strength), name, colour, mark)
        )
        t = end
    return [*pieces, *map(Span, trace.tokens[t:])]


@draws(Opinions)
def opinion_text(trace: Opinions, *, others: Sequence[Opinions] = ()) -> Drawing:
    """The text with its spans marked; and under it, as `others` of the taggers mark it."""
    canvas, y, taggers = Canvas(), 2.0, [trace, *others]
    for each in taggers:
        if others:
            canvas.text(2, y + 10, each.shape.capitalize(), size=14, bold=True, anchor="start")
            y += 22
        y = flow(canvas, _pieces(each), 2, y, theme.WIDTH - 4, size=17 if others else 20)
    found = [(each, span) for each in taggers for span in each.spans]
    table: Columns = {
        "tagger": [each.shape for each, _ in found],
        "span": [" ".join(each.tokens[span.start : span.end]) for each, span in found],
        "polarity": [span.polarity for _, span in found],
        "probability": [_probability(each, span) for each, span in found],
    }
    return canvas.drawing(theme.WIDTH, y, alt="The text with its opinion spans marked.", table=table)


@draws(ShapeScores)
def shape_scores(trace: ShapeScores) -> go.Figure:
    shapes = list(dict.fromkeys(name.split(": ")[0] for name in trace.scores))
    figure = heatmap(
        [[trace.scores[f"{shape}: {measure}"] for measure in MEASURES] for shape in shapes],
        rows=shapes,
        columns=MEASURES,
        alt="Precision, recall and F1 of each tagger.",
        value="%",
        limit=100,
        numbers=".1f",
        title="On the treebank's test sentences (%)",
        height=210,
    )
    return figure.update_traces(showscale=False, textfont_size=17)
