"""A person as the parser: their moves, held against the gold tree."""

from collections.abc import Sequence
from typing import NamedTuple

from nlpviz.syntax.evaluation import mistake
from nlpviz.syntax.oracle import transitions
from nlpviz.syntax.system import LEFT_ARC, MOVES, RIGHT_ARC, SHIFT, Configuration, apply, initial, legal
from nlpviz.syntax.trees import Tree


class Game(NamedTuple):
    moves: list[str]
    now: Configuration
    wrong: frozenset[int]  # the words that were given a wrong head
    first_mistake: tuple[int, str] | None  # the step, counted from 1, and why
    hint: str | None  # a move that leads on to the gold tree, if one is known


def play(gold: Tree, moves: Sequence[str]) -> Game:
    """Make the moves, up to the first that is not legal. Each arc takes its dependant's gold label."""
    oracle = [step.action for step in transitions(gold)]
    c, made, first_mistake = initial(len(gold)), list[str](), None
    for move in moves:
        if not legal(c)[MOVES.index(move)]:
            break
        made.append(move)
        if not first_mistake and (reason := mistake(gold, c, move)):
            first_mistake = len(made), reason
        dependant = c.stack[-2] if move == LEFT_ARC else c.stack[-1]
        c = apply(c, move, gold.labels[dependant - 1])
    hint = None
    if made == oracle[: len(made)]:
        hint = next(iter(oracle[len(made) :]), None)
    elif gold.is_projective and not first_mistake:
        open_moves = (move for move in (LEFT_ARC, RIGHT_ARC, SHIFT) if legal(c)[MOVES.index(move)])
        hint = next((move for move in open_moves if not mistake(gold, c, move)), None)
    wrong = frozenset(d for h, d, _ in c.arcs if gold.heads[d - 1] != h)
    return Game(made, c, wrong, first_mistake, hint)
