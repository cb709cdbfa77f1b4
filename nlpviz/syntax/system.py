"""The arc-standard transition system (Nivre, 2004), with SWAP for crossing arcs (Nivre, 2009).

s₁ is the top of the stack, s₂ the word under it, and b₁ the front of the buffer.
"""

from typing import NamedTuple

SHIFT, LEFT_ARC, RIGHT_ARC, SWAP = MOVES = ("SHIFT", "LEFT-ARC", "RIGHT-ARC", "SWAP")
ROOT = 0

Arc = tuple[int, int, str]  # head, dependant, label; words are counted from 1


class Configuration(NamedTuple):
    stack: tuple[int, ...]  # ROOT stays at the bottom
    buffer: tuple[int, ...]
    arcs: tuple[Arc, ...]

    @property
    def is_final(self) -> bool:
        return not self.buffer and len(self.stack) == 1


def initial(length: int) -> Configuration:
    return Configuration((ROOT,), tuple(range(1, length + 1)), ())


def legal(c: Configuration) -> tuple[bool, bool, bool, bool]:
    """Which of `MOVES` may be made. Any sequence of legal moves ends in a tree with one root."""
    stack, buffer, _ = c
    two_words = len(stack) > 2
    return (
        len(buffer) > 0,
        two_words,  # ROOT takes no head
        two_words or (len(stack) == 2 and not buffer),  # ROOT takes one dependant, last of all
        two_words and stack[-2] < stack[-1],  # a pair swaps only once, so parsing ends
    )


def apply(c: Configuration, move: str, label: str = "") -> Configuration:
    """The configuration after a legal move."""
    stack, buffer, arcs = c
    if move == SHIFT:
        return Configuration((*stack, buffer[0]), buffer[1:], arcs)
    below, s2, s1 = stack[:-2], stack[-2], stack[-1]
    if move == LEFT_ARC:  # s₂ ← s₁
        return Configuration((*below, s1), buffer, (*arcs, (s1, s2, label)))
    if move == RIGHT_ARC:  # s₂ → s₁
        return Configuration((*below, s2), buffer, (*arcs, (s2, s1, label)))
    return Configuration((*below, s1), (s2, *buffer), arcs)  # SWAP sends s₂ back
