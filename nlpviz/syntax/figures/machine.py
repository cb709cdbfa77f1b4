"""The parser's state at one step: its stack, its buffer and the moves open to it."""

from collections.abc import Sequence

import numpy as np

from nlpviz.draw import Canvas, Mark, right_to_left, text_width
from nlpviz.draw.theme import BLUE, GREY, INK, LINE, MUTED, ORANGE, WIDTH, fade
from nlpviz.syntax.figures.layout import short
from nlpviz.syntax.system import MOVES, Configuration, legal
from nlpviz.syntax.traces import Decisions, Derivation

HEIGHT, LEFT, MOVES_LEFT = 122, 62, 610
STACK, BUFFER = fade(BLUE, 0.22), fade(ORANGE, 0.2)


def draw_state(canvas: Canvas, words: Sequence[str], c: Configuration, right: float) -> None:
    """The stack with its top on the right, over the buffer with its front on the left.

    For a right-to-left script, both rows are mirrored.
    """
    names, mirrored = ["ROOT", *words], right_to_left(" ".join(words[:20]))
    for y, title, inwards, fill in ((18, "Stack", c.stack[::-1], STACK), (76, "Buffer", c.buffer, BUFFER)):
        canvas.text(2, y + 17, title, anchor="start", bold=True)
        boxes, used = [], float(LEFT)
        for place, word in enumerate(inwards, 1):
            label = short(names[word], 14)
            width = text_width(label, 18) + 14
            if used + width > right - 52 * (place < len(inwards)):
                boxes.append((f"+{len(inwards) - place + 1}", 46.0, 0))
                break
            boxes.append((label, width, place))
            used += width + 5
        x = float(LEFT)
        for label, width, place in boxes[::-1] if (title == "Stack") != mirrored else boxes:
            canvas.box(x, y, width, 34, label, fill=fill if place else "none", size=18)
            if 0 < place <= (2 if title == "Stack" else 1):
                canvas.text(x + width / 2, y - 10, title[0].lower(), sub=str(place), size=15, colour=MUTED)
            x += width + 5
        if not boxes:
            canvas.text(LEFT, y + 17, "empty", anchor="start", colour=MUTED)


def draw_moves(canvas: Canvas, derivation: Derivation, i: int) -> None:
    """The four moves before step i + 1. A model's have bars, and a click reports {step, move}."""
    step, width = derivation[i], WIDTH - MOVES_LEFT - 2
    for row, (move, allowed) in enumerate(zip(MOVES, legal(derivation.after(i)), strict=True)):
        y, chosen, mark = 3 + 30 * row, move == step.action, Mark()
        label, share, number = step.label if chosen else "", float(chosen), "" if allowed else "not legal"
        if allowed and isinstance(derivation, Decisions):
            p = derivation.probabilities[i] * [name == move for name, _ in derivation.actions]
            terms = [(p[a], derivation.actions[a][1]) for a in np.argsort(-p)[:3] if p[a]]
            label, share = label or (terms[0][1] if terms else ""), p.sum()
            number = f"{share:.1%}"
            working = " + ".join(f"{value:.3f} {name}" for value, name in terms if name)
            tip = f"P({move}) = {working + ' + … = ' if working else ''}{share:.3f}\nClick to force it."
            mark = Mark(pick={"step": i + 1, "move": move}, tip=tip)
        colour = INK if allowed else MUTED
        with canvas.group(**mark):
            outline, thickness = (BLUE, 2) if chosen else (LINE, 1)
            canvas.box(
                MOVES_LEFT,
                y,
                width,
                26,
                fill="transparent",
                stroke=outline,
                thickness=thickness,
                dashed=not allowed,
            )
            if share > 0.002:
                canvas.box(MOVES_LEFT, y, width * share, 26, fill=fade(BLUE if chosen else GREY, 0.3))
            text = f"{move}  {short(label)}".strip()
            canvas.text(MOVES_LEFT + 8, y + 13, text, anchor="start", bold=chosen, colour=colour)
            if number:
                canvas.text(
                    WIDTH - 10, y + 13, number, anchor="end", size=16 if allowed else 14, colour=colour
                )
