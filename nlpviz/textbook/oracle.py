"""The oracle: given the right tree, the moves that build it. They are what a parser learns from.

A tree is a list of heads: `heads[i - 1]` is the head of word i. In each configuration, the oracle makes

    LEFT-ARC   if s₁ is the head of s₂, and s₂ has all its dependants
    RIGHT-ARC  if s₂ is the head of s₁, and s₁ has all its dependants
    SWAP       if s₁ and s₂ must change places for no arcs to cross (Nivre, Kuhlmann and Hall, 2009)
    SHIFT      otherwise
"""

from collections.abc import Sequence

from nlpviz.textbook.arc_standard import (
    LEFT_ARC,
    RIGHT_ARC,
    ROOT,
    SHIFT,
    SWAP,
    Action,
    Configuration,
    Step,
    derive,
)


def oracle(heads: Sequence[int], labels: Sequence[str], *, swap: bool = True) -> tuple[Step, ...]:
    """Without `swap`, the steps for a tree with crossing arcs end where arc-standard gets stuck."""
    head, label = dict(enumerate(heads, 1)), dict(enumerate(labels, 1))
    children = [set(each) for each in dependants(heads)]

    def is_complete(word: int, c: Configuration) -> bool:
        """An arc takes its dependant off the stack for good, so none of that word's own may still wait."""
        return not children[word] or children[word].isdisjoint(c.stack + c.buffer)

    order = projective_order(heads) if swap else []
    swap = order != sorted(order)  # if the words are in that order already, no arcs cross
    place = {word: i for i, word in enumerate(order)}
    component = projective_components(heads, labels) if swap else []

    def must_swap(s2: int, s1: int, c: Configuration) -> bool:
        """A swap waits while s₁ can still be joined to b₁ without one. That needs far fewer swaps."""
        can_wait = c.buffer and component[s1] == component[c.buffer[0]]
        return place[s1] < place[s2] and not can_wait

    def choose(c: Configuration) -> Action | None:
        if len(c.stack) > 1:
            s2, s1 = c.stack[-2:]
            if s2 != ROOT and head[s2] == s1 and is_complete(s2, c):
                return LEFT_ARC, label[s2]
            if head[s1] == s2 and is_complete(s1, c):
                return RIGHT_ARC, label[s1]
            if swap and must_swap(s2, s1, c):
                return SWAP, ""
        return (SHIFT, "") if c.buffer else None

    return derive(len(heads), choose)


def dependants(heads: Sequence[int]) -> list[list[int]]:
    """The dependants of ROOT and of each word, left to right."""
    children: list[list[int]] = [[] for _ in range(len(heads) + 1)]
    for dependant, head in enumerate(heads, 1):
        children[head].append(dependant)
    return children


def projective_order(heads: Sequence[int]) -> list[int]:
    """ROOT and the words in an order where no arcs cross: the tree's in-order traversal.

    Each word comes after the subtrees of its left dependants, and before those of its right ones.
    """
    children, order = dependants(heads), []
    pending = [(ROOT, False)]  # a word, and whether its dependants are already pending
    while pending:
        word, expanded = pending.pop()
        if expanded or not children[word]:
            order.append(word)
        else:
            pending += [(w, w == word) for w in sorted([word, *children[word]], reverse=True)]
    return order


def projective_components(heads: Sequence[int], labels: Sequence[str]) -> list[int]:
    """For each word, the top of the largest subtree round it that can be built without SWAP."""
    stuck = oracle(heads, labels, swap=False)[-1]
    top = list(range(len(heads) + 1))
    for head, dependant, _ in reversed(stuck.arcs):  # from the top down
        top[dependant] = top[head]
    return top
