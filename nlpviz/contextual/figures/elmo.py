"""ELMo's two directions, its mix of layers, its spelling, and a blank filled three ways."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import plotly.graph_objects as go

from nlpviz.contextual.traces import Blank, ElmoTrace, Guesses, Spelling, cosines
from nlpviz.draw import Canvas, Panels, Stepper, bars, heatmap, text_width, theme
from nlpviz.draw.plot import draws

SHOWN = 40  # words
SIDES = (("Forward, from the words before", theme.BLUE), ("Backward, from the words after", theme.GREEN))
MARGIN, ROW = 92, 88


@draws(ElmoTrace)
def directions_view(trace: ElmoTrace) -> Stepper:
    """Each word between its two log-probabilities; at each step, what both directions expected there."""
    canvas, words = Canvas(), [word[:24] for word in trace.words[:SHOWN]]
    x, y = float(theme.WIDTH), -ROW + 2.0
    for k, word in enumerate(words):
        width = max(text_width(word, 18), 42) + 10
        if x + width > theme.WIDTH:
            x, y = MARGIN, y + ROW
            canvas.text(0, y + 12, "log₂ p →", anchor="start", colour=theme.BLUE, bold=True)
            canvas.text(0, y + 66, "log₂ p ←", anchor="start", colour=theme.GREEN, bold=True)
        with canvas.group(x, y):
            for (_, colour), log_p, top in zip(SIDES, trace.log_p[:, k], (0, 54), strict=True):
                fill = theme.fade(colour, min(-log_p / 20, 0.8))
                number = f"{log_p:z.1f}".replace("-", "−")
                canvas.box(1, top, width - 2, 24, number, fill=fill, size=14, radius=3)
            canvas.text(width / 2, 39, word, size=18, colour=theme.INK if trace.known[k] else theme.MUTED)
            canvas.box(0, -1, width, 80, fill="none", stroke=theme.INK, steps=k)
        x += width
    for k, word in enumerate(words):
        for d, (title, colour) in enumerate(SIDES):
            with canvas.group(d * theme.WIDTH / 2, y + ROW + 18, steps=k):
                canvas.text(0, 0, title, anchor="start", bold=True, colour=colour)
                _guesses(canvas, trace.guesses[d][k], word, colour)
    forward, backward = trace.log_p.sum(1)
    total = f"Σₖ [log₂ p(tₖ | t₁ … tₖ₋₁) + log₂ p(tₖ | tₖ₊₁ … tₙ)] = −{-forward:.1f} − {-backward:.1f}"
    line = f"Joint log-likelihood: {total} = −{-trace.log_likelihood:.1f} bits"
    canvas.text(theme.WIDTH / 2, y + ROW + 186, line)
    table = {"word": trace.words, "forward log2 p": trace.log_p[0], "backward log2 p": trace.log_p[1]}
    for side, guesses in zip(("forward", "backward"), trace.guesses, strict=True):
        for rank, column in enumerate(zip(*guesses, strict=True), 1):
            table[f"{side} guess {rank}"], table[f"{side} guess {rank}: p"] = zip(*column, strict=True)
    alt = "Each word's log-probability from the left and from the right, and the words that were expected."
    captions = [
        f"“{word}”{'' if known else ', outside the softmax and scored as <unk>,'} had p = {2.0**f:.2g} "
        f"from the left and {2.0**b:.2g} from the right"
        for word, known, f, b in zip(words, trace.known, *trace.log_p, strict=False)
    ]
    drawing = canvas.drawing(theme.WIDTH, y + ROW + 202, alt=alt, table=table)
    return Stepper(drawing, captions, start=len(words) // 2)


def _guesses(canvas: Canvas, guesses: Guesses, right: str, colour: str) -> None:
    for i, (word, p) in enumerate(guesses):
        y = 28 + 26 * i
        canvas.text(110, y, word, anchor="end", bold=word == right.lower())
        canvas.box(118, y - 9, 1 + 290 * p, 18, fill=colour, radius=2)
        canvas.text(126 + 290 * p, y, f"{p:.3f}", anchor="start", size=14, colour=theme.MUTED)


@draws(ElmoTrace, "mix")
def mix_view(trace: ElmoTrace, weights: Sequence[float] = (0, 0, 0), gamma: float = 1.0) -> Panels:
    """Each word's mixed vector, and the cosines between them."""
    x, words = trace.mix(weights, gamma)[:SHOWN], trace.words[:SHOWN]
    by_word = partial(heatmap, rows=words, height=330)
    halves = "dimension (forward half, then backward)"
    vectors = by_word(x, alt="The mixed vector of each word.", x=halves, signed=True, limit=1.5)
    alike = by_word(cosines(x), alt="Cosines between the words.", columns=words, value="cosine", limit=1)
    return Panels([vectors, alike])


def _ranked(guesses: Sequence[tuple[str, float]], title: str, **options: Any) -> go.Figure:
    labels, values = [word for word, _ in guesses], [value for _, value in guesses]
    return bars(labels, values, alt=f"{title}: {', '.join(labels)}.", title=title, **options)


@draws(Spelling)
def spelling_view(spelling: Spelling) -> Panels:
    title = "Nearest words, by letters alone"
    nearest = _ranked(spelling.neighbours, title, value="cosine", numbers=".2f", limits=(0, 1))
    pieces = _ranked(spelling.pieces, "Where the convolutions fire most", value="filters", numbers="d")
    return Panels([nearest, pieces])


@draws(Blank)
def blank_view(blank: Blank) -> Panels:
    limits = (0, max(guesses[0][1] for guesses in blank.guesses.values()))
    return Panels(
        [_ranked(guesses, who, value="probability", limits=limits) for who, guesses in blank.guesses.items()]
    )
