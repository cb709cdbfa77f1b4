"""Several language models on one text, in bits a character."""

import numpy as np
import plotly.graph_objects as go

from nlpviz.draw import Canvas, Drawing, Panels, bars, text_width, theme
from nlpviz.draw.plot import draws
from nlpviz.language.figures.surprise import KEY, MOST_BITS, MOST_ROWS
from nlpviz.language.traces import ModelScores

PAGE = 24  # tokens shown at a time
LEFT, ROW = 150, 21


@draws(ModelScores)
def models_view(scores: ModelScores, *, at: int = 0) -> Panels:
    """Each model's bits a character, above its bits for each token on the page that holds token `at`."""
    return Panels([_totals(scores), _by_token(scores, at // PAGE * PAGE)], stacked=True)


def _totals(scores: ModelScores) -> go.Figure:
    texts = scores.texts.values()
    totals = np.array([text.bits_per_character for text in texts])
    words = np.array([text.total_bits / text.characters for text in texts])
    spelling = np.array([text.spelling.sum() / text.characters for text in texts])
    finite = np.isfinite(totals)  # a model that finds the text impossible gets no bar
    figure = bars(
        list(scores.texts),
        {
            "words": np.where(finite, words, np.nan),
            "spelling the unknown words": np.where(finite, spelling, 0),
        },
        alt=f"Bits a character for each model; {next(iter(scores.texts))} needs the fewest.",
        value="bits a character (fewer is better)",
        height=95 + 24 * len(texts),
        barmode="stack",
        legend_traceorder="normal",
    )
    figure.data[0].texttemplate = None
    figure.data[1].update(texttemplate=None, text=[f"{total:.2f}".replace("inf", "∞") for total in totals])
    return figure


def _by_token(scores: ModelScores, start: int) -> Drawing:
    """A column for each token and a row for each model. A click on “more” reports a token of another page."""
    canvas, N, band = Canvas(), len(scores.tokens), ROW * (len(scores.texts) + 1) + 6
    part, x, y = range(start, min(start + PAGE, N)), float(theme.WIDTH), -band
    for t in part:
        token = scores.tokens[t] if len(scores.tokens[t]) <= 20 else f"{scores.tokens[t][:19]}…"
        width = max(text_width(token, 15) + 10, 46)
        if x + width > theme.WIDTH:
            x, y = LEFT, y + band
            for row, name in enumerate(scores.texts, 1):
                canvas.text(LEFT - 8, y + (row + 0.5) * ROW, name, size=14, anchor="end")
        canvas.text(x + width / 2, y + ROW / 2, token, size=15, bold=True)
        for row, text in enumerate(scores.texts.values(), 1):
            bits = float(text.bits[t] + text.spelling[t])
            fill = theme.shade(0.8 * min(bits, MOST_BITS), MOST_BITS)
            label = f"{bits:.1f}{'*' if text.unknown[t] else ''}".replace("inf", "∞")
            canvas.box(x, y + row * ROW, width - 2, ROW - 2, fill=fill, radius=2)
            canvas.text(x + width / 2 - 1, y + (row + 0.5) * ROW - 1, label, size=14)
        x += width
    y += band + 8
    canvas.text(2, y, "Bits for each token. *: unknown to that model, and spelt out.", **KEY)
    if part.start:
        with canvas.group(theme.WIDTH - 170, y, pick=part.start - 1, hint=True):
            canvas.text(0, 0, f"← {part.start:,} more", anchor="end", bold=True)
    if part.stop < N:
        with canvas.group(theme.WIDTH - 4, y, pick=part.stop, hint=True):
            canvas.text(0, 0, f"{N - part.stop:,} more →", anchor="end", bold=True)
    table = scores.table(slice(None) if N <= MOST_ROWS else slice(part.start, part.stop))
    return canvas.drawing(theme.WIDTH, y + 12, alt="Each model's bits for each token.", table=table)
