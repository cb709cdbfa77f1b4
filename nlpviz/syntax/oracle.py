"""The oracle: the transitions that build a given tree."""

from collections.abc import Iterator

from nlpviz.core.errors import InputError
from nlpviz.syntax.system import (
    LEFT_ARC,
    RIGHT_ARC,
    ROOT,
    SHIFT,
    SWAP,
    Configuration,
    apply,
    initial,
)
from nlpviz.syntax.traces import Derivation, Step
from nlpviz.syntax.trees import Tree, dependants, flaw, projective_order

MAX_WORDS = 600  # in one sentence: every step keeps its own stack and buffer


def check_length(words: int) -> None:
    if words > MAX_WORDS:
        raise InputError(f"A sentence has {words:,} words, and the limit is {MAX_WORDS}.")


def transitions(tree: Tree, *, swap: bool = True) -> Derivation:
    """The steps that build `tree`. They include SWAP only if its arcs cross.

    With `swap=False` the steps for such a tree end where plain arc-standard gets stuck.
    """
    check_length(len(tree))
    if reason := flaw(tree.heads):
        raise InputError(f"This is not a tree: {reason}.")
    steps = (Step(move, label, *after) for _, move, label, after in oracle(tree, swap=swap))
    return Derivation(tree, tuple(steps))


def oracle(tree: Tree, *, swap: bool = True) -> Iterator[tuple[Configuration, str, str, Configuration]]:
    """Each configuration on the way to `tree`, with its move, label and outcome.

    Swaps wait as long as they can (Nivre, Kuhlmann and Hall, 2009), which needs far fewer.
    """
    head, label = [-1, *tree.heads], ["", *tree.labels]
    missing = [len(children) for children in dependants(tree.heads)]
    order = projective_order(tree.heads)
    swap = swap and order != sorted(order)
    place, part = (
        {word: i for i, word in enumerate(order)},
        _projective_parts(head, [*missing]) if swap else [],
    )
    c = initial(len(tree))
    while not c.is_final:
        move, name = SHIFT, ""
        if len(c.stack) > 1:
            s2, s1 = c.stack[-2:]
            # An arc takes its dependant off the stack, so that word must have all its own.
            if head[s2] == s1 and not missing[s2]:
                move, name = LEFT_ARC, label[s2]
                missing[s1] -= 1
            elif head[s1] == s2 and not missing[s1]:
                move, name = RIGHT_ARC, label[s1]
                missing[s2] -= 1
            elif swap and place[s1] < place[s2] and not (c.buffer and part[s1] == part[c.buffer[0]]):
                move = SWAP
        if move == SHIFT and not c.buffer:
            return
        before, c = c, apply(c, move, name)
        yield before, move, name, c


def _projective_parts(head: list[int], missing: list[int]) -> list[int]:
    """For each word, the top of the largest subtree round it that can be built without SWAP."""
    stack, attached = [ROOT], []
    for word in range(1, len(head)):
        stack.append(word)
        while len(stack) > 1:
            s2, s1 = stack[-2:]
            ready = [d for h, d in ((s1, s2), (s2, s1)) if head[d] == h and not missing[d]]
            if not ready:
                break
            stack.pop(-2 if ready[0] == s2 else -1)
            missing[head[ready[0]]] -= 1
            attached.append(ready[0])
    part = list(range(len(head)))
    for word in reversed(attached):  # heads come before their dependants
        part[word] = part[head[word]]
    return part
