"""The steps towards a known tree: the oracle's, and a person's."""

from collections.abc import Sequence

from nlpviz.core.errors import InputError
from nlpviz.syntax.evaluation import first_mistake, mistake
from nlpviz.syntax.traces import Derivation, Game
from nlpviz.syntax.trees import Tree, check_length, flaw, with_heads
from nlpviz.textbook.arc_standard import LEFT_ARC, RIGHT_ARC, SHIFT, Action, Configuration, derive, is_legal
from nlpviz.textbook.oracle import oracle


def transitions(tree: Tree, *, swap: bool = True) -> Derivation:
    """The steps that build `tree`. They include SWAP only if its arcs cross.

    With `swap=False` the steps for such a tree end where plain arc-standard gets stuck.
    """
    check_length(len(tree))
    with_heads([tree], "The oracle")
    if reason := flaw(tree.heads):
        raise InputError(f"This is not a tree: {reason}.")
    return Derivation(tree, oracle(tree.heads, tree.labels, swap=swap))


def play_moves(gold: Tree, moves: Sequence[str]) -> Game:
    """Make moves such as "SHIFT", up to the first that is not legal, and hold them against the gold tree."""
    best, waiting = transitions(gold), iter(moves)

    def choose(c: Configuration) -> Action | None:
        """Each arc takes its dependant's gold label."""
        if not is_legal(c, move := next(waiting, "")):
            return None
        dependant = c.stack[-2] if move == LEFT_ARC else c.stack[-1]
        return move, gold.labels[dependant - 1] if move in (LEFT_ARC, RIGHT_ARC) else ""

    made = Derivation(gold, derive(len(gold), choose))
    now, wrong_step, hint = made.after(len(made)), first_mistake(made, gold), None
    if made.steps == best[: len(made)]:
        hint = None if now.is_final else best[len(made)].action
    elif gold.is_projective and not wrong_step:
        open_moves = (move for move in (LEFT_ARC, RIGHT_ARC, SHIFT) if is_legal(now, move))
        hint = next((move for move in open_moves if not mistake(gold, now, move)), None)
    wrong = frozenset(d for h, d, _ in now.arcs if gold.heads[d - 1] != h)
    return Game(gold, [step.action for step in made], now, wrong, wrong_step, hint)
