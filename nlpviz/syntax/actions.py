"""The labelled actions that a parser chooses among, and the greedy choice itself."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import product

import numpy as np
from numpy.typing import NDArray

from nlpviz.core.errors import InputError
from nlpviz.syntax.system import (
    LEFT_ARC,
    MOVES,
    RIGHT_ARC,
    SHIFT,
    SWAP,
    Configuration,
    apply,
    initial,
    legal,
)

Floats = NDArray[np.float32]
Integers = NDArray[np.int64]
# Given which sentences they belong to and their configurations: (configuration, action) scores.
Scorer = Callable[[list[int], list[Configuration]], Floats]


class Actions:
    """SHIFT, LEFT-ARC and RIGHT-ARC with each label, and SWAP, numbered in that order."""

    def __init__(self, labels: Sequence[str], root_labels: Sequence[str]) -> None:
        self.names = [
            (SHIFT, ""),
            *((LEFT_ARC, label) for label in labels),
            *((RIGHT_ARC, label) for label in sorted({*labels, *root_labels})),
            (SWAP, ""),
        ]
        self.number = {name: i for i, name in enumerate(self.names)}
        self.moves = np.array([MOVES.index(move) for move, _ in self.names])
        self._starts = np.searchsorted(self.moves, range(len(MOVES)))
        # Whether an action is legal depends only on which moves are, and on whether s₂ is ROOT.
        cases = list(product((False, True), repeat=len(MOVES) + 1))
        self._case = {case: i for i, case in enumerate(cases)}
        fits = {
            from_root: [move != RIGHT_ARC or label in known for move, label in self.names]
            for from_root, known in ((False, set(labels)), (True, set(root_labels)))
        }
        self._allowed = np.array([np.array(case)[self.moves] & fits[case[-1]] for case in cases])

    def __len__(self) -> int:
        return len(self.names)

    def allowed(self, configurations: Sequence[Configuration]) -> NDArray[np.bool_]:
        """(configuration, action): whether it is legal."""
        return self._allowed[[self._case[*legal(c), len(c.stack) == 2] for c in configurations]]

    def probabilities(self, scores: Floats, configurations: Sequence[Configuration]) -> Floats:
        """The softmax over the legal actions."""
        z = np.where(self.allowed(configurations), scores, -np.inf)
        p: Floats = np.exp(z - z.max(1, keepdims=True))
        p /= p.sum(1, keepdims=True)
        return p

    def best(self, p: Floats, move: str | None = None) -> list[int]:
        """The likeliest move, then its likeliest label, so doubt over labels costs an arc nothing."""
        moves = np.add.reduceat(p, self._starts, axis=1).argmax(1)
        if move is not None:
            moves[:] = MOVES.index(move)
        chosen: list[int] = np.where(self.moves == moves[:, None], p, -1).argmax(1).tolist()
        return chosen


def parse_greedily(score: Scorer, actions: Actions, lengths: list[int]) -> list[Configuration]:
    """The final configuration of each sentence. All step together, so scoring is batched."""
    final = [initial(length) for length in lengths]
    rows = [row for row, length in enumerate(lengths) if length]
    while rows:
        now = [final[row] for row in rows]
        chosen = actions.best(actions.probabilities(score(rows, now), now))
        for row, c, action in zip(rows, now, chosen, strict=True):
            final[row] = apply(c, *actions.names[action])
        rows = [row for row in rows if not final[row].is_final]
    return final


def decisions(
    score: Scorer, actions: Actions, length: int, forced: Mapping[int, str]
) -> Iterator[tuple[Configuration, Floats, int, Configuration]]:
    """One sentence's configurations, each with its probabilities, action and outcome.

    `forced` maps a step, counted from 1, to the move that overrules the model there.
    """
    c, step = initial(length), 0
    while not c.is_final:
        step += 1
        move = forced.get(step)
        if move is not None and not (move in MOVES and legal(c)[MOVES.index(move)]):
            raise InputError(f"{move} is not a legal move at step {step}.")
        scores = score([0], [c])
        p = actions.probabilities(scores, [c])
        # A forced move's probabilities may round to 0, so its label is chosen on the scores.
        ranks = np.where(actions.allowed([c]), 1 + scores - scores.min(), 0)
        [action] = actions.best(p) if move is None else actions.best(ranks, move)
        before, c = c, apply(c, *actions.names[action])
        yield before, p[0], action, c
