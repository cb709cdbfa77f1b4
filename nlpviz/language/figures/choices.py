"""Inside a network's choice of word: class then word, and vocabulary against pointer."""

from itertools import groupby

import numpy as np
import plotly.graph_objects as go

from nlpviz.draw import Canvas, Drawing, Mark, Panels, Span, bars, flow, marked_text, text_width, theme
from nlpviz.draw.plot import draws
from nlpviz.io.tables import Columns
from nlpviz.language.traces import Mixture, SoftmaxCost, TwoSteps
from nlpviz.text.vocabulary import UNKNOWN

ROWS, ROW, TOP = 7, 31, 30
BEHIND, AHEAD = 150, 30  # tokens shown before and after the one predicted
NOTABLE = 0.01  # a token with this much attention is shown, however far back it is


def _top(p: np.ndarray, also: int | None) -> list[int]:
    """The likeliest few, with room made for one that must show."""
    top = np.argsort(-p)[:ROWS].tolist()
    return top if also is None or also in top else [*top[:-1], also]


def _row(canvas: Canvas, label: str, p: float, width: float, *, marked: bool, colour: str) -> None:
    canvas.box(0, 0, width, ROW - 4, stroke=theme.INK if marked else None)
    canvas.box(0, 0, width * p, ROW - 4, fill=theme.fade(colour, 0.55))
    canvas.text(8, ROW / 2 - 2, label, anchor="start", bold=marked)
    canvas.text(width - 8, ROW / 2 - 2, f"{p:.3g}" if p < 0.001 else f"{p:.3f}", anchor="end", bold=marked)


@draws(TwoSteps)
def two_step_view(trace: TwoSteps, *, word: str | None = None, opened: int | None = None) -> Drawing | Panels:
    """The likeliest classes, one of them opened: by default that of `word`, or of the token that is predicted."""
    text, at = trace.text, trace.at
    if at == len(text):
        return _two_step_choice(trace, word, opened)
    near = range(max(at - 24, 0), min(at + 12, len(text)))
    marks = {t: Mark(pick=t, opacity=1 if t <= at else 0.45) for t in near}
    spans = [Span(text[t], theme.PANEL, "", theme.INK if t == at else None, marks[t]) for t in near]
    table: Columns = {"token": [text[t] for t in near], "predicted": [t == at for t in near]}
    strip = marked_text(spans, alt=f"The text, with “{text[at]}” chosen.", size=17, table=table)
    return Panels([strip, _two_step_choice(trace, word or text[at], opened)], stacked=True)


def _two_step_choice(trace: TwoSteps, word: str | None, opened: int | None) -> Drawing:
    """A click reports a class."""
    known = word if word in trace.words else UNKNOWN
    w = int(trace.probabilities.argmax()) if word is None else trace.words.index(known)
    c = int(trace.class_of[w]) if opened is None else opened
    members = trace.members(c)
    w = w if w in members else int(members[trace.within[members].argmax()])
    classes = _top(trace.classes, c)
    words = members[_top(trace.within[members], members.tolist().index(w))]
    canvas, left, right = Canvas(), 400, 540
    canvas.text(2, 12, f"1. P(class | history), over {len(trace.classes)} classes", anchor="start", bold=True)
    canvas.text(right, 12, f"2. P(word | class, history), over {len(members):,}", anchor="start", bold=True)
    for i, each in enumerate(classes):
        names = [trace.words[m] for m in trace.members(each)]
        fits = max(n for n in range(1, 7) if n == 1 or text_width("  ".join(names[:n])) < left - 150)
        label = "  ".join(names[:fits]) + (f"  +{len(names) - fits}" if names[fits:] else "")
        with canvas.group(2, TOP + i * ROW, pick=each, tip=" ".join(names[:40])):
            _row(canvas, label, float(trace.classes[each]), left, marked=each == c, colour=theme.BLUE)
    y = TOP + classes.index(c) * ROW + ROW / 2 - 2
    for i, m in enumerate(words):
        p, to = float(trace.within[m]), TOP + i * ROW + ROW / 2 - 2
        bend = ((left + 3, y), (left + 70, y), (right - 70, to), (right, to))
        canvas.line(*bend, curve=True, thickness=1 + 9 * p, colour=theme.fade(theme.GREEN, 0.7))
        with canvas.group(right, TOP + i * ROW):
            _row(canvas, trace.words[m], p, left - 4, marked=m == w, colour=theme.GREEN)
    product = (
        f"P({trace.words[w]}) = {trace.classes[c]:.3g} × {trace.within[w]:.3g} = {trace.probabilities[w]:.3g}"
    )
    canvas.text(theme.WIDTH / 2, TOP + ROWS * ROW + 16, product, size=19, bold=True)
    every = np.argsort(-trace.classes)
    table: Columns = {
        "choice": [f"P(class {each})" for each in every] + [f"P(word | class {c})"] * len(members),
        "word": [trace.words[trace.members(each)[0]] + " …" for each in every]
        + [trace.words[m] for m in members],
        "probability": [*trace.classes[every], *trace.within[members]],
    }
    alt = f"A class, then a word: {product}"
    return canvas.drawing(theme.WIDTH, TOP + ROWS * ROW + 34, alt=alt, table=table)


@draws(SoftmaxCost)
def cost_bars(trace: SoftmaxCost) -> Panels:
    names = ["One softmax", "Class, then word"]
    scores = [trace.flat_scores, trace.class_scores]
    times = [1e6 * seconds / trace.tokens for seconds in (trace.flat_seconds, trace.class_seconds)]
    return Panels(
        [
            bars(names, scores, alt="Scores computed a token.", value="scores a token", numbers=",.0f"),
            bars(names, times, alt="Time a token.", value="microseconds a token", numbers=".1f"),
        ]
    )


def pointer_text(trace: Mixture, width: float = 560) -> Drawing:
    """Attention on the words read so far, the sentinel, then the words ahead. A click reports a position."""
    start = trace.at - len(trace.tokens)  # of the window, in the text
    attention, peak = trace.attention, max(float(trace.attention.max()), 0.1)
    spans, recent = [], len(attention) - BEHIND
    for is_shown, run in groupby(range(len(attention)), lambda i: i >= recent or attention[i] >= NOTABLE):
        places = list(run)
        if not is_shown:
            mark = Mark(pick=max(start + places[-1], 0))
            spans.append(
                Span(f"{len(places)} more", theme.PANEL, f"{attention[places].sum():.2f}", mark=mark)
            )
            continue
        for i in places:
            a = float(attention[i])
            mark = Mark(pick=max(start + i, 0), tip=f"attention {a:.4f}")
            label = f"{a:.2f}" if a >= 0.005 else ""
            spans.append(Span(trace.tokens[i], theme.fade(theme.ORANGE, 0.85 * a / peak), label, mark=mark))
    sentinel = theme.shade(0.8 * trace.gate)
    spans.append(Span("sentinel", sentinel, f"g = {trace.gate:.2f}", theme.BLUE, Mark(tip="The gate")))
    for i, token in enumerate(trace.text[trace.at : trace.at + AHEAD]):
        mark = Mark(pick=trace.at + i, opacity=0.45 if i else 1)
        spans.append(Span(token, None, "" if i else "next", None if i else theme.INK, mark))
    canvas = Canvas()
    bottom = flow(canvas, spans, 2, 2, width - 4, size=24 if len(spans) <= 35 else 18)
    table: Columns = {"token": [*trace.tokens, "sentinel"], "attention": [*attention, trace.gate]}
    alt = f"The pointer attends most to “{trace.tokens[attention.argmax()]}”; the gate is {trace.gate:.2f}."
    return canvas.drawing(width, bottom, alt=alt, table=table)


def mixture_bars(trace: Mixture, *, actual: str | None = None) -> go.Figure:
    """Each likely word's probability, split by where it came from."""
    w = None if actual is None else trace.words.index(actual if actual in trace.words else UNKNOWN)
    top = _top(trace.probabilities, w)
    figure = bars(
        [f"▸ {trace.words[i]}" if i == w else trace.words[i] for i in top],
        {"g × vocabulary": trace.gate * trace.vocabulary[top], "pointer": trace.copied[top]},
        alt="The likeliest next words, each split into the vocabulary's part and the pointer's.",
        value="probability",
        height=310,
        barmode="stack",
        legend_traceorder="normal",
    )
    figure.data[0].texttemplate = None
    figure.data[1].update(texttemplate="%{customdata:.3f}", customdata=trace.probabilities[top])
    return figure


@draws(Mixture)
def mixture_view(trace: Mixture) -> Panels:
    actual = trace.text[trace.at] if trace.at < len(trace.text) else None
    return Panels([pointer_text(trace), mixture_bars(trace, actual=actual)], widths=(3, 2))
