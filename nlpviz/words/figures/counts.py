"""Co-occurrence counts, and their SVD."""

import numpy as np
import plotly.graph_objects as go

from nlpviz.draw import Canvas, Panels, Span, Stepper, chart, flow, theme
from nlpviz.draw.labels import short
from nlpviz.draw.plot import draws
from nlpviz.textbook.cooccurrence import BREAK
from nlpviz.words.figures.maps import vectors_map
from nlpviz.words.traces import Factors, WindowCounts


@draws(Factors)
def spectrum(factors: Factors) -> go.Figure:
    k = np.arange(1, len(factors.spectrum) + 1)
    bar = go.Bar(
        x=k,
        y=factors.spectrum,
        name="σ",
        customdata=factors.kept,
        hovertemplate="σ%{x} = %{y:.3g}; %{customdata:.0%} so far<extra></extra>",
    )
    title = f"{len(k)} dimensions hold {factors.kept[-1]:.0%} of ‖X‖²"
    alt = f"The singular values: {title}."
    return chart(bar, alt=alt, x="dimension", y="singular value σ", title=title, height=390)


@draws(Factors, "map")
def spectrum_and_map(factors: Factors, words: str = "") -> Panels:
    return Panels([spectrum(factors), vectors_map(factors.vectors, words, (610, 390))], widths=(1, 2))


@draws(WindowCounts)
def sliding_window(trace: WindowCounts) -> Stepper:
    """The text on the left with its window, and the matrix as it fills on the right."""
    n, words = len(trace.words), [short(word, 10) for word in trace.words]
    cell = min(44, max(300 // n, 24))
    left, top, canvas = theme.WIDTH - 20 - n * cell, 66, Canvas()
    for w, word in enumerate(words):
        canvas.text(left - 8, top + cell * (w + 0.5), word, anchor="end", size=16)
        canvas.text(left + cell * (w + 0.5), top - 10, word, anchor="start", rotate=-50, size=16)
    limit, bottom, captions = 1.3 * trace.matrices[-1].max(), float(top + n * cell), []

    def square(i: int, j: int) -> tuple[float, float, float, float]:
        return left + cell * j + 1, top + cell * i + 1, cell - 2, cell - 2

    for i, j in np.ndindex(n, n):
        values = trace.matrices[:, i, j]
        changes = [0, *(np.flatnonzero(np.diff(values)) + 1).tolist()]
        for since, until in zip(changes, [*changes[1:], None], strict=True):
            fill = theme.shade(values[since], limit)
            text = f"{round(values[since], 1):g}" if values[since] else ""
            canvas.box(*square(i, j), text, fill=fill, radius=2, size=min(17, cell / 2), steps=(since, until))
    tokens = ["\n" if w == BREAK else trace.words[w] for w in trace.ids]
    shade = theme.fade(theme.BLUE, 0.3)
    for step, (centre, contexts) in enumerate(trace.windows):
        spans = [Span(token, shade if at in contexts else None) for at, token in enumerate(tokens)]
        spans[centre] = Span(tokens[centre], theme.fade(theme.ORANGE, 0.5), outline=theme.ORANGE)
        with canvas.group(steps=step):
            bottom = max(bottom, flow(canvas, spans, 4, top, left - 120, size=22 if len(spans) < 30 else 17))
            for box in (square(trace.ids[centre], j) for j in set(trace.ids[contexts])):
                canvas.box(*box, fill="none", stroke=theme.ORANGE, thickness=3, radius=2)
        near = ", ".join(words[trace.ids[at]] for at in contexts) or "nothing"
        captions.append(f"The row of “{words[trace.ids[centre]]}” counts {near}.")
    canvas.text(4, 30, "Each centre word counts the words in its window", anchor="start", colour=theme.MUTED)
    columns = {f"near {word}": trace.matrices[-1][:, j] for j, word in enumerate(trace.words)}
    alt = "A window slides over the text and fills the co-occurrence matrix."
    drawing = canvas.drawing(theme.WIDTH, bottom + 4, alt=alt, table={"centre word": trace.words, **columns})
    return Stepper(drawing, captions, start=len(captions) // 2)
