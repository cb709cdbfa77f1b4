"""The units that track a signal, other places where they fire, and what clamping them does."""

from dataclasses import replace

import numpy as np

from nlpviz.draw import Canvas, Drawing, Panels, Span, bars, flow, painted_text, theme
from nlpviz.draw.plot import draws
from nlpviz.io.tables import Columns
from nlpviz.recurrent.figures.gates import TITLES, limit_of, visible
from nlpviz.recurrent.traces import GatePair, GateTrace
from nlpviz.recurrent.units import Passages, UnitRanking

SHOWN = 600  # characters that are painted at a time
WIDE = 680  # room for a line of 74 characters
CONTEXT = 24
VERDICTS = {
    "strong": "A strong match",
    "weak": "Only a weak match",
    "chance": "Likely only chance",
    "none": "No match",
}


def parts_in(length: int) -> int:
    return (length - 1) // SHOWN + 1


def liveliest_part(ranking: UnitRanking) -> int:
    """The part of the text in which the signal varies most. Parts count from 1."""
    y = ranking.signal
    return 1 + int(
        np.argmax([y[t : t + SHOWN].var() * len(y[t : t + SHOWN]) for t in range(0, len(y), SHOWN)])
    )


def part_of(t: int) -> int:
    return t // SHOWN + 1


def _places(part: int, length: int) -> range:
    start = SHOWN * (min(max(part, 1), parts_in(length)) - 1)
    return range(start, min(start + SHOWN, length))


@draws(UnitRanking)
def ranking_view(
    ranking: UnitRanking, *, rank: int = 0, part: int | None = None, other: GateTrace | None = None
) -> Panels:
    """The unit in place `rank`, painted on one part of the text with the signal under it, beside the best eight.

    With `other`, the same network's trace of another text, a match that fails there is called chance.
    """
    unit, text = ranking.units[rank], ranking.text
    x = ranking.values[:, unit]
    canvas, left, top, limit = Canvas(), 0, 28, limit_of(ranking.name, x)
    title = f"{TITLES[ranking.name]} of unit {unit}, from {x.min():.2f} to {x.max():.2f}"
    canvas.text(0, 11, title.replace("-", "−"), anchor="start")
    canvas.text(WIDE, 11, "green: what we look for", anchor="end", size=14, colour=theme.GREEN)
    low, spread = ranking.signal.min(), np.ptp(ranking.signal)
    for t in _places(part or liveliest_part(ranking), len(text)):
        character = text[t]
        with canvas.group(left, top, pick=t, tip=f"{visible(character)}: {x[t]:.2f}"):
            canvas.box(0, 0, 9, 22, fill=theme.shade(x[t], limit), radius=0)
            canvas.text(4.5, 11, character.replace("\n", "↵"), size=15, mono=True)
            if level := 8 * (ranking.signal[t] - low) / spread:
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
        title=VERDICTS[ranking.verdict(other, rank)],
        height=270,
    )
    return Panels([painted, best], (WIDE, 244))


@draws(Passages)
def passage_list(found: Passages) -> Drawing:
    canvas, y = Canvas(), 2.0
    flat = found.text.replace("\n", "↵")
    for (start, end), closeness in zip(found.spans, found.strengths, strict=True):
        match = flat[start:end]
        spans = [
            Span(flat[max(start - CONTEXT, 0) : start].rjust(CONTEXT)),
            Span(match if len(match) <= 46 else f"{match[:22]} … {match[-21:]}", theme.shade(0.55)),
            Span(flat[end : end + CONTEXT]),
        ]
        canvas.text(0, y + 12, f"{closeness:.2f}", anchor="start", size=14, colour=theme.MUTED)
        y = flow(canvas, spans, 50, y, theme.WIDTH - 50, size=15, characters=True)
    table: Columns = {
        "start": [start for start, _ in found.spans],
        "passage": [found.text[start:end] for start, end in found.spans],
        "strength": found.strengths,
    }
    alt = "Passages in which the same units fire, with their strength."
    return canvas.drawing(theme.WIDTH, y, alt=alt, table=table)


@draws(GatePair, "clamp")
def clamp_view(pair: GatePair, *, at: int | None = None, part: int | None = None) -> Panels:
    """Where a clamp on the second hurts, beside both answers after the token `at`: by default, the worst hit.

    The part of the text that holds that token is painted, unless another `part` is asked for.
    """
    free, clamped, lost = pair.first, pair.second, pair.bits_lost
    t = int(lost.argmax()) if at is None else min(at, len(lost) - 1)
    places = _places(part or part_of(t), len(lost))
    shown, title = slice(places.start, places.stop), "bits lost on the answer after each character"
    t = t if t in places else places[lost[shown].argmax()]
    painted = painted_text(
        free.tokens[shown],
        lost[shown],
        alt="The text, with each character shaded by how much worse the answer after it becomes.",
        value=title,
        limit=4,
        chosen=t - places.start,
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
    return Panels([replace(painted, table={"token": free.tokens, title: lost}), answers], (WIDE, 244))
