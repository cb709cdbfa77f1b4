"""The parser's state at each step: its stack, its buffer and the moves open to it."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from typing import NamedTuple, TypeVar

import numpy as np

from nlpviz.draw import Canvas, Drawing, Mark, text_width
from nlpviz.draw.text import facing
from nlpviz.draw.theme import BLUE, GREY, INK, LINE, MUTED, ORANGE, WIDTH, fade
from nlpviz.syntax.figures.layout import Layout, is_mirrored, short
from nlpviz.syntax.traces import Decisions, Derivation
from nlpviz.textbook.arc_standard import MOVES, ROOT, Configuration, legal

T = TypeVar("T", bound=Hashable)
HEIGHT, LEFT, MOVES_LEFT, ROW = 122, 62, 610, 30  # pixels
STACK, BUFFER = fade(BLUE, 0.22), fade(ORANGE, 0.2)
ROWS = {"Stack": 18, "Buffer": 76}  # their tops


class Box(NamedTuple):
    x: float
    y: float
    width: float
    label: str
    fill: str


class Move(NamedTuple):
    y: int  # its top
    label: str
    number: str  # its probability
    share: float  # of the row that its bar fills
    chosen: bool
    allowed: bool
    working: str = ""


def with_steps(frames: Iterable[Iterable[T]]) -> Iterator[tuple[T, tuple[int, int]]]:
    """Given each step's marks: each mark with the step at which it comes, and the one at which it is gone.

    Most marks stay for many steps, so drawing each only once makes a far smaller figure.
    """
    since: dict[T, int] = {}
    for step, marks in enumerate([*frames, ()]):
        now = {mark: since.pop(mark, step) for mark in marks}
        yield from ((mark, (first, step)) for mark, first in since.items())
        since = now


def state_drawing(words: Sequence[str], c: Configuration) -> Drawing:
    canvas, names = Canvas(), ["ROOT", *words]
    _draw_states(canvas, words, [c], WIDTH)
    table = {"stack": [names[word] for word in c.stack], "buffer": [names[word] for word in c.buffer]}
    return canvas.drawing(WIDTH, HEIGHT, alt="The stack and the buffer.", table=table)


def derivation_drawing(derivation: Derivation, states: list[Configuration]) -> Drawing:
    canvas = Canvas()
    evidence = derivation.evidence if isinstance(derivation, Decisions) else ()
    _draw_states(canvas, derivation.tree.words, states, MOVES_LEFT - 12)
    _draw_moves(canvas, derivation)
    for i, facts in enumerate(evidence):
        if facts:
            terms = " ".join(f"{weight:+.1f} [{short(fact, 46)}]" for fact, weight in facts[:2])
            lead = f"Lead over the next move: {sum(weight for _, weight in facts):.1f} = {terms} + …"
            tip = "\n".join(f"{weight:+.2f}  {fact}" for fact, weight in facts if abs(weight) >= 0.1)
            canvas.text(2, HEIGHT + 12, lead, size=14, anchor="start", colour=MUTED, tip=tip, steps=i)
    alt = "The stack, the buffer and the next move."
    return canvas.drawing(WIDTH, HEIGHT + 24 if any(evidence) else HEIGHT, alt=alt, table={})


def _draw_states(canvas: Canvas, words: Sequence[str], states: Sequence[Configuration], right: float) -> None:
    """The stack with its top on the right, over the buffer with its front on the left.

    For a right-to-left script, both rows are mirrored.
    """
    names, mirrored = [short(word, 14) for word in ("ROOT", *words)], is_mirrored(words)
    labels = [(facing(name, mirrored), text_width(name, 18) + 14) for name in names]
    stacks = [_row([labels[w] for w in c.stack[::-1]], "Stack", right, not mirrored) for c in states]
    buffers = [_row([labels[w] for w in c.buffer], "Buffer", right, mirrored) for c in states]
    for (title, y), rows, named in zip(ROWS.items(), (stacks, buffers), (2, 1), strict=True):
        canvas.text(2, y + 17, title, anchor="start", bold=True)
        for box, steps in with_steps(rows):
            canvas.box(box.x, box.y, box.width, 34, box.label, fill=box.fill, size=18, steps=steps)
        places = (
            [(i, b.x + b.width / 2) for i, b in enumerate(row[:named], 1) if b.fill != "none"] for row in rows
        )
        for (i, x), steps in with_steps(places):
            canvas.text(x, y - 10, title[0].lower(), sub=str(i), size=15, colour=MUTED, steps=steps)


def _row(labels: list[tuple[str, float]], title: str, right: float, backwards: bool) -> list[Box]:
    """As many words as fit, from the top or the front inwards, and then how many are left."""
    fitting, used = [], float(LEFT)
    for i, (label, width) in enumerate(labels):
        room = right if i + 1 == len(labels) else right - 52  # leaves room for the count
        if used + width > room:
            fitting.append((f"+{len(labels) - i}", 46.0, "none"))
            break
        fitting.append((label, width, STACK if title == "Stack" else BUFFER))
        used += width + 5
    boxes, x = [], float(LEFT)
    for label, width, fill in (fitting[::-1] if backwards else fitting) or [("empty", 56, "none")]:
        boxes.append(Box(x, ROWS[title], width, label, fill))
        x += width + 5
    return boxes[::-1] if backwards else boxes


def _draw_moves(canvas: Canvas, derivation: Derivation) -> None:
    """The four moves before each step. A model's have bars, and a click reports its step and the move."""
    width = WIDTH - MOVES_LEFT - 2
    moves = [list(_moves(derivation, i)) for i in range(len(derivation))]
    bars = ([(m.y, m.share, m.chosen) for m in each if m.share] for each in moves)
    boxes = ([(m.y, m.label, m.chosen, m.allowed) for m in each] for each in moves)
    numbers = ([(m.y, m.number, m.allowed) for m in each if m.number] for each in moves)
    tips = ([(m.y, m.working) for m in each if m.working] for each in moves)
    with canvas.group(MOVES_LEFT, 3):
        for (y, share, chosen), steps in with_steps(bars):
            canvas.box(0, y, width * share, 26, fill=fade(BLUE if chosen else GREY, 0.3), steps=steps)
        for (y, label, chosen, allowed), steps in with_steps(boxes):
            with canvas.group(steps=steps):
                stroke, thick = (BLUE, 2) if chosen else (LINE, 1)
                canvas.box(0, y, width, 26, fill="none", stroke=stroke, thickness=thick, dashed=not allowed)
                canvas.text(8, y + 13, label, anchor="start", bold=chosen, colour=INK if allowed else MUTED)
        for (y, number, allowed), steps in with_steps(numbers):
            size, colour = (16, INK) if allowed else (14, MUTED)
            canvas.text(width - 8, y + 13, number, anchor="end", size=size, colour=colour, steps=steps)
        for (y, working), steps in with_steps(tips):
            mark = Mark(pick=MOVES[y // ROW], tip=f"{working}\nClick to force it.", steps=steps)
            canvas.box(0, y, width, 26, fill="transparent", **mark)


def _moves(derivation: Derivation, i: int) -> Iterator[Move]:
    step = derivation[i]
    for row, (move, allowed) in enumerate(zip(MOVES, legal(derivation.after(i)), strict=True)):
        y, chosen = ROW * row, move == step.action
        label = step.label if chosen else ""
        if not (allowed and isinstance(derivation, Decisions)):
            number = "" if allowed else "not legal"
            yield Move(y, f"{move}  {short(label)}", number, float(chosen), chosen, allowed)
            continue
        p = derivation.probabilities[i] * (derivation.moves == row)
        terms = [(p[a], derivation.actions[a][1]) for a in np.argsort(-p)[:3] if p[a] >= 0.0005]
        label, share = label or (terms[0][1] if terms else ""), round(float(p.sum()), 3)
        summed = "".join(f"{value:.3f} {name} + " for value, name in terms if name)
        working = f"P({move}) = {summed}… = {share:.3f}" if summed else f"P({move}) = {share:.3f}"
        yield Move(y, f"{move}  {short(label)}", f"{share:.1%}", share, chosen, allowed, working)


def draw_places(canvas: Canvas, layout: Layout, states: Sequence[Configuration]) -> None:
    """Behind each word, the colour of the stack or the buffer for as long as it is there."""
    places = [dict.fromkeys(c.stack, STACK) | dict.fromkeys(c.buffer, BUFFER) for c in states]
    for (word, fill), steps in with_steps(place.items() for place in places):
        if word != ROOT:
            x, y, width = layout.x[word], layout.y[word], layout.widths[word]
            canvas.box(x - width / 2, y - 14, width, 28, fill=fill, steps=steps)
