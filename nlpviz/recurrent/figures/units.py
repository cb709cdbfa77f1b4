"""The units that track a signal, other places where they fire, and what clamping them does."""

from collections.abc import Mapping, Sequence

import numpy as np

from nlpviz.draw import (
    Canvas,
    Drawing,
    Mark,
    Panels,
    Span,
    bars,
    flow,
    lines,
    marked_text,
    painted_text,
    theme,
)
from nlpviz.draw.plot import draws
from nlpviz.io.tables import Columns
from nlpviz.recurrent.figures.gates import TITLES, limit_of, visible
from nlpviz.recurrent.tasks import SKIP
from nlpviz.recurrent.traces import Floats, GateTrace, Passage, UnitRanking

SHOWN = 600  # characters that are painted
WIDE = 680  # room for a line of 74 characters
CONTEXT = 24


@draws(UnitRanking)
def ranking_view(ranking: UnitRanking, *, rank: int = 0) -> Panels:
    """The unit in place `rank`, painted on the text with the signal under it, beside the best eight."""
    unit, text = ranking.units[rank], ranking.text[:SHOWN]
    x, limit = ranking.values[:, unit], limit_of(ranking.name, ranking.values[:, ranking.units[rank]])
    canvas, left, top = Canvas(), 0, 28
    title = f"{TITLES[ranking.name]} of unit {unit}, from {x.min():.2f} to {x.max():.2f}"
    canvas.text(0, 11, title.replace("-", "−"), anchor="start")
    canvas.text(WIDE, 11, "green: what it should track", anchor="end", size=14, colour=theme.GREEN)
    for t, character in enumerate(text):
        with canvas.group(left, top, pick=t, tip=f"{visible(character)}: {x[t]:.2f}"):
            canvas.box(0, 0, 9, 22, fill=theme.shade(x[t], limit), radius=0)
            canvas.text(4.5, 11, character.replace("\n", "↵"), size=15, mono=True)
            if level := 8 * ranking.signal[t] / ranking.signal.max():
                canvas.box(0, 23, 9, level, fill=theme.GREEN, radius=0)
        left, top = (0, top + 35) if character == "\n" or left + 18 > WIDE else (left + 9, top)
    table: Columns = {"character": list(ranking.text), "signal": ranking.signal, f"unit {unit}": x}
    painted = canvas.drawing(WIDE, top + 35, alt=f"{title}, painted on the text.", table=table)
    best = bars(
        [f"unit {u}" for u in ranking.units[:8]],
        np.abs(ranking.correlations[:8]),
        alt="The units whose values follow the signal most closely.",
        value="correlation |r|",
        numbers=".2f",
        highlight=[rank],
        limits=(0, 1),
        height=240,
    )
    return Panels([painted, best], (WIDE, 244))


def passage_list(text: str, found: Sequence[Passage]) -> Drawing:
    canvas, y = Canvas(), 2.0
    flat = text.replace("\n", "↵")
    for passage in found:
        match = flat[passage.start : passage.end]
        spans = [
            Span(flat[max(passage.start - CONTEXT, 0) : passage.start].rjust(CONTEXT)),
            Span(match if len(match) <= 46 else f"{match[:22]} … {match[-21:]}", theme.shade(0.55)),
            Span(flat[passage.end : passage.end + CONTEXT]),
        ]
        canvas.text(0, y + 12, f"{passage.strength:.2f}", anchor="start", size=14, colour=theme.MUTED)
        y = flow(canvas, spans, 50, y, theme.WIDTH - 50, size=15, characters=True)
    table: Columns = {
        "start": [p.start for p in found],
        "passage": [text[p.start : p.end] for p in found],
        "strength": [p.strength for p in found],
    }
    return canvas.drawing(
        theme.WIDTH, y, alt="Passages in which the same units fire, with their strength.", table=table
    )


def harm(free: GateTrace, clamped: GateTrace) -> Floats:
    """For the answer after each token: the bits lost on the next character, or else on the free answer."""
    if free.surprise is not None and clamped.surprise is not None:
        return np.append(clamped.surprise - free.surprise, 0)
    answers = free.log_probabilities.argmax(1)[:, None]
    return np.take_along_axis(free.log_probabilities - clamped.log_probabilities, answers, 1)[:, 0] / np.log(
        2
    )


def clamp_view(free: GateTrace, clamped: GateTrace, *, step: int | None = None) -> Panels:
    """Where a clamp hurts, beside both networks' answers after one token: by default, the worst hit."""
    lost = harm(free, clamped)[:SHOWN]
    t = int(lost.argmax()) if step is None else min(step, len(lost) - 1)
    painted = painted_text(
        free.tokens[:SHOWN],
        lost,
        alt="The text, with each character shaded by how much worse the answer after it becomes.",
        value="bits lost on the answer after each character",
        limit=4,
        chosen=t,
        width=WIDE,
        size=15,
        characters=True,
    )
    p, q = np.exp(free.log_probabilities[t]), np.exp(clamped.log_probabilities[t])
    top = np.argsort(-np.maximum(p, q))[:5]
    answers = bars(
        [f"“{visible(free.labels[i])}”" for i in top],
        {"free": p[top], "clamped": q[top]},
        alt="The answers after the chosen character, free and clamped.",
        value=f"probability after “{visible(free.tokens[t])}”",
        numbers=".2f",
        limits=(0, 1),
        height=300,
    )
    return Panels([painted, answers], (WIDE, 244))


def answer_text(trace: GateTrace, *, width: float = theme.WIDTH) -> Drawing:
    """The network's likeliest answer, written under each character; bluer is surer."""
    sure = np.exp(trace.log_probabilities.max(1))
    spans = [
        Span(visible(token), theme.shade(0.6 * p), visible(answer), mark=Mark(tip=f"probability {p:.2f}"))
        for token, answer, p in zip(trace.tokens[:SHOWN], trace.answers, sure, strict=False)
    ]
    alt = "Each character with the network's answer under it."
    return marked_text(spans, alt=alt, width=width, size=20, characters=True)


def task_text(text: str, labels: str) -> Drawing:
    """A made-up text, with the right answer under each character that is scored."""
    spans = [
        Span(visible(character))
        if label == SKIP
        else Span(visible(character), theme.shade(0.3), visible(label))
        for character, label in zip(text, labels, strict=True)
    ]
    return marked_text(spans, alt="An example of the task, with the right answers.", size=21, characters=True)


@draws(GateTrace, "learning")
def learning_view(trace: GateTrace, *, curves: Mapping[str, Sequence[tuple[int, float]]]) -> Panels:
    """The losses, beside the trained network's answers on a fresh text."""
    losses = {name: tuple(np.array(points).T) for name, points in curves.items() if "loss" in name}
    chart = lines(losses, alt="The loss as training went on.", x="step", y="bits a character", height=230)
    return Panels([chart, answer_text(trace, width=460)])
