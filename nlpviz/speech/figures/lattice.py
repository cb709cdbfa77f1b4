"""The forward lattice, filling one frame at a time, and the times of its words."""

import math
from functools import partial
from typing import Any

import numpy as np

from nlpviz.core.errors import InputError
from nlpviz.draw import Canvas, Stepper, Table, theme
from nlpviz.draw.plot import draws
from nlpviz.speech.ctc import MOST_FRAMES, MOST_LETTERS, Lattice
from nlpviz.speech.figures.alignments import visible
from nlpviz.speech.figures.timeline import span_table
from nlpviz.speech.traces import Floats
from nlpviz.textbook.ctc import forward, sources

LEFT, TOP = 56, 6


def number(log: float) -> str:
    """e^log to three figures, even where it is too small for a float."""
    if log > -700 or log == -math.inf:
        return f"{math.exp(log):.3g}"
    power = math.floor(log / math.log(10))
    return f"{math.exp(log - power * math.log(10)):.2f}e{power}"


def working(lattice: Lattice, t: int, s: int) -> str:
    """The recurrence for one cell, with its numbers. Frames and states count from 1."""
    symbol = visible(lattice.posteriors.symbols[lattice.states[s]])
    y = number(lattice.posteriors.log_probabilities[t, lattice.states[s]])
    result = number(lattice.log_alpha[t, s])
    if t == 0:
        return (
            f"α(1, {s + 1}) = y({symbol}) = {result}" if s < 2 else f"α(1, {s + 1}) = 0: no path starts here"
        )
    terms = " + ".join(number(lattice.log_alpha[t - 1, r]) for r in reversed(sources(lattice.states, s)))
    return f"α({t + 1}, {s + 1}) = ({terms}) × y({symbol}) = {result}, with y({symbol}) = {y}"


def log_counts(lattice: Lattice) -> Floats:
    """ln of the number of paths that reach each cell: the forward sum with every y set to 1."""
    return forward(np.zeros_like(lattice.posteriors.log_probabilities), lattice.states)


def whole_number(log: float) -> str:
    return f"{math.exp(log):,.0f}" if log < math.log(1e12) else number(log)


def counting(lattice: Lattice, counts: Floats, t: int, s: int) -> str:
    """The same recurrence for the numbers of paths."""
    before = [whole_number(counts[t - 1, r]) for r in reversed(sources(lattice.states, s))] if t else []
    total = f"{' + '.join(before)} = " if len(before) > 1 else ""
    return f"Paths to frame {t + 1}, state {s + 1}: {total}{whole_number(counts[t, s])}"


@draws(Lattice)
def lattice_stepper(lattice: Lattice, counts: bool = False) -> Stepper:
    """A cell's shade is its share of the largest α in its frame. A click reports [frame, state].

    With `counts`, a cell holds its number of paths in place of their probability.
    """
    T, S = len(lattice.best_path), len(lattice.states)
    if T > MOST_FRAMES or S > 2 * MOST_LETTERS + 1:
        raise InputError(f"The lattice is drawn for up to {MOST_LETTERS} letters and {MOST_FRAMES} frames.")
    across, down = min(96.0, (theme.WIDTH - LEFT - 4) / T), min(44.0, max(7.0, 280 / S))
    alpha, written = (log_counts(lattice), whole_number) if counts else (lattice.log_alpha, number)
    explain = partial(counting, lattice, alpha) if counts else partial(working, lattice)
    canvas, share = Canvas(), np.exp(alpha - alpha.max(axis=1, keepdims=True))
    roomy = across >= 62 and down >= 20  # enough for a number in each cell
    gap = min(11, (across - 56) / 2) if roomy else 0.5

    def at(t: float, s: float) -> tuple[float, float]:
        return LEFT + (t + 0.5) * across, TOP + (s + 0.5) * down

    def cell(t: int, s: int, text: str = "", **style: Any) -> None:
        (x, y), width = at(t, s), across - 2 * gap
        canvas.box(x - width / 2, y - down / 2 + 1, width, down - 2, text, radius=3, **style)

    def arrow(t: int, r: int, s: int, colour: str, thickness: float) -> None:
        (x0, y0), (x1, y1), inset = at(t - 1, r), at(t, s), across / 2 - gap if roomy else 0
        canvas.line((x0 + inset, y0), (x1 - inset, y1), colour=colour, thickness=thickness)

    for s, k in enumerate(lattice.states):
        if k or down >= 14:  # in a tall lattice, only the letters are named
            symbol = visible(lattice.posteriors.symbols[k])
            canvas.text(LEFT - 12, at(0, s)[1], symbol, bold=bool(k), size=min(18, max(14, down)))
        canvas.line(
            at(-0.5, s), at(T - 0.5, s), colour=theme.LINE, thickness=0.5, opacity=0.0 if roomy else 0.7
        )
    for t in range(T):
        if t % math.ceil(30 / across) == 0:
            canvas.text(at(t, 0)[0], TOP + S * down + 12, str(t + 1), size=13, colour=theme.MUTED)
        reached = np.flatnonzero(np.isfinite(alpha[t])).tolist()
        with canvas.group(steps=(t, None)):
            for s in reached:
                text, fill = written(alpha[t, s]) if roomy else "", theme.shade(0.08 + 0.6 * share[t, s])
                cell(t, s, text, fill=fill, size=13, tip=explain(t, s), pick=[t, s])
        with canvas.group(steps=t):
            for s in (reached if roomy else [int(lattice.best_path[t])]) if t else []:
                for r in sources(lattice.states, s):
                    if np.isfinite(alpha[t - 1, r]):
                        arrow(t, r, s, theme.INK, 1.5)
    with canvas.group(steps=T):
        for t, s in enumerate(lattice.best_path):
            if t:
                arrow(t, lattice.best_path[t - 1], s, theme.ORANGE, 3)
            if roomy:
                cell(t, s, fill="none", stroke=theme.ORANGE, thickness=2.5)
    canvas.text(at(T / 2 - 0.5, 0)[0], TOP + S * down + 31, "Frame t", size=15)
    canvas.text(12, at(0, S / 2 - 0.5)[1], "State s", size=15, rotate=-90)

    ends = " + ".join(written(a) for a in alpha[-1, -2:])
    captions = [explain(t, int(s)) for t, s in enumerate(lattice.best_path)]
    best = math.exp(lattice.best_log_probability + lattice.loss)
    orange = f"The best path, in orange, has {100 * best:.3g}% of it."
    if np.ptp(lattice.posteriors.log_probabilities) == 0 and lattice.alignments > 1:
        orange = "All paths are equally likely; one is in orange."
    if counts:
        captions.append(f"Paths: {ends} = {written(np.logaddexp.reduce(alpha[-1, -2:]))}. One is in orange.")
    else:
        captions.append(f"p = {ends} = {number(-lattice.loss)}. {orange}")
    table = {"state": [lattice.posteriors.symbols[k] for k in lattice.states]} | {
        f"ln {'paths' if counts else 'α'}({t + 1})": alpha[t] for t in range(T)
    }
    alt = f"The forward lattice of {S} states and {T} frames; the loss is {lattice.loss:.3f}."
    drawing = canvas.drawing(LEFT + T * across + 4, TOP + S * down + 42, alt=alt, table=table)
    return Stepper(drawing, captions, start=-1, seconds=min(0.8, 8 / T))


@draws(Lattice, "words")
def words_table(lattice: Lattice) -> Table:
    return span_table(lattice.words, "word")
