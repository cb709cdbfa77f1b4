"""Opinion spans marked in a review, and how the taggers' shapes compare."""

from collections.abc import Mapping

import plotly.graph_objects as go

from nlpviz.draw import Canvas, Drawing, Mark, Span, flow, heatmap, theme
from nlpviz.draw.plot import draws
from nlpviz.sentiment.traces import Opinions

MEASURES = ("precision", "recall", "F1", "exact F1")


def _pieces(trace: Opinions) -> list[Span]:
    pieces, t = list[Span](), 0
    for start, end, positive in trace.spans:
        pieces += map(Span, trace.tokens[t:start])
        sure = trace.probabilities[start:end, 3:5] if positive else trace.probabilities[start:end, 1:3]
        colour, name = (theme.BLUE, "+ positive") if positive else (theme.ORANGE, "− negative")
        mark = Mark(tip=f"mean probability of this polarity: {sure.sum(1).mean():.2f}")
        pieces.append(Span(" ".join(trace.tokens[start:end]), theme.fade(colour, 0.35), name, colour, mark))
        t = end
    return [*pieces, *map(Span, trace.tokens[t:])]


def opinion_rows(traces: Mapping[str, Opinions], *, size: float = 17) -> Drawing:
    """One text as marked by each of several taggers."""
    canvas, y = Canvas(), 2.0
    for name, trace in traces.items():
        if name:
            canvas.text(2, y + 10, name.capitalize(), size=14, bold=True, anchor="start")
        y = flow(canvas, _pieces(trace), 2, y + 22 * bool(name), theme.WIDTH - 4, size=size)
    found = [(name, trace.tokens, span) for name, trace in traces.items() for span in trace.spans]
    table = {
        "tagger": [name for name, _, _ in found],
        "span": [" ".join(tokens[span.start : span.end]) for _, tokens, span in found],
        "polarity": ["positive" if span.positive else "negative" for _, _, span in found],
    }
    return canvas.drawing(theme.WIDTH, y, alt="The text with its opinion spans marked.", table=table)


@draws(Opinions)
def opinion_text(trace: Opinions) -> Drawing:
    return opinion_rows({"": trace}, size=20)


def shape_scores(scores: Mapping[str, float]) -> go.Figure:
    """The taggers' test scores, from a card whose measures read "shape: measure"."""
    shapes = list(dict.fromkeys(name.split(": ")[0] for name in scores))
    figure = heatmap(
        [[scores[f"{shape}: {measure}"] for measure in MEASURES] for shape in shapes],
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
