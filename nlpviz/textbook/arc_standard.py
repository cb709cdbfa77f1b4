"""Arc-standard: building a dependency tree with a stack (Nivre, 2004), and SWAP for crossing arcs (Nivre, 2009).

Words wait in a buffer, and move one by one onto a stack. An arc joins the top two words of the stack, and
its dependant leaves. A word is its position, counted from 1. s₁ is the top of the stack, s₂ the word under
it, and b₁ the front of the buffer.
"""

from collections.abc import Callable
from typing import NamedTuple

SHIFT, LEFT_ARC, RIGHT_ARC, SWAP = MOVES = ("SHIFT", "LEFT-ARC", "RIGHT-ARC", "SWAP")
ROOT = 0

Arc = tuple[int, int, str]  # head, dependant, label
Action = tuple[str, str]  # a move, and the label of the arc that it makes, if any


class Configuration(NamedTuple):
    stack: tuple[int, ...]  # ROOT stays at the bottom
    buffer: tuple[int, ...]
    arcs: tuple[Arc, ...]

    @property
    def is_final(self) -> bool:
        return not self.buffer and len(self.stack) == 1


def initial(length: int) -> Configuration:
    return Configuration(stack=(ROOT,), buffer=tuple(range(1, length + 1)), arcs=())


def apply(c: Configuration, move: str, label: str = "") -> Configuration:
    """The configuration after a legal move. Below, a comma stands between the stack and the buffer."""
    stack, buffer, arcs = c
    if move == SHIFT:  # […], [b₁ …]  ⇒  [… b₁], […]
        return Configuration((*stack, buffer[0]), buffer[1:], arcs)
    below, s2, s1 = stack[:-2], stack[-2], stack[-1]
    if move == LEFT_ARC:  # [… s₂ s₁]  ⇒  [… s₁], with the arc s₂ ← s₁
        return Configuration((*below, s1), buffer, (*arcs, (s1, s2, label)))
    if move == RIGHT_ARC:  # [… s₂ s₁]  ⇒  [… s₂], with the arc s₂ → s₁
        return Configuration((*below, s2), buffer, (*arcs, (s2, s1, label)))
    return Configuration((*below, s1), (s2, *buffer), arcs)  # SWAP: [… s₂ s₁], […]  ⇒  [… s₁], [s₂ …]


def legal(c: Configuration) -> tuple[bool, bool, bool, bool]:
    """Which of `MOVES` may be made. Any sequence of legal moves ends in a tree with one root."""
    stack, buffer, _ = c
    two_words = len(stack) > 2
    return (
        len(buffer) > 0,  # SHIFT needs a word to move
        two_words,  # LEFT-ARC: ROOT takes no head
        two_words or (len(stack) == 2 and not buffer),  # RIGHT-ARC: ROOT takes one dependant, last of all
        two_words and stack[-2] < stack[-1],  # SWAP: a pair swaps only once, so parsing ends
    )


def is_legal(c: Configuration, move: str) -> bool:
    return move in MOVES and legal(c)[MOVES.index(move)]


class Step(NamedTuple):
    """An action, and the stack, buffer and arcs after it."""

    action: str  # one of MOVES
    label: str
    stack: tuple[int, ...]
    buffer: tuple[int, ...]
    arcs: tuple[Arc, ...]


def derive(length: int, choose: Callable[[Configuration], Action | None]) -> tuple[Step, ...]:
    """Parse a sentence: ask for an action and apply it, until only ROOT is left or `choose` gives up.

    `choose` may be an oracle, a trained classifier or a person. Without SWAP, each word is shifted once and
    attached once, so n words take 2n steps.
    """
    c, steps = initial(length), []
    while not c.is_final and (action := choose(c)):
        move, label = action
        c = apply(c, move, label)
        steps.append(Step(move, label, c.stack, c.buffer, c.arcs))
    return tuple(steps)
