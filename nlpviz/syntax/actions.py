"""The labelled actions that a parser chooses among, and the greedy choice itself."""

from collections.abc import Callable, Sequence
from itertools import product

import numpy as np
from numpy.typing import NDArray

from nlpviz.textbook.arc_standard import (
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
        exp_z = np.exp(z - z.max(1, keepdims=True))
        return exp_z / exp_z.sum(1, keepdims=True)

    def best(self, p: Floats) -> list[int]:
        """The likeliest move, then its likeliest label, so doubt over labels costs an arc nothing."""
        moves = np.add.reduceat(p, self._starts, axis=1).argmax(1)
        return np.where(self.moves == moves[:, None], p, -1).argmax(1).tolist()

    def best_with(self, move: str, scores: Floats, c: Configuration) -> int:
        """The best action that makes this move. Its probability may round to 0, so the scores decide."""
        candidates = self.allowed([c])[0] & (self.moves == MOVES.index(move))
        return int(np.where(candidates, scores, -np.inf).argmax())


def parse_greedily(score: Scorer, actions: Actions, lengths: list[int]) -> list[Configuration]:
    """Each sentence's final configuration. Unlike in `derive`, all step together, so scoring is batched."""
    final = [initial(length) for length in lengths]
    rows = [row for row, length in enumerate(lengths) if length]
    while rows:
        now = [final[row] for row in rows]
        chosen = actions.best(actions.probabilities(score(rows, now), now))
        for row, c, action in zip(rows, now, chosen, strict=True):
            final[row] = apply(c, *actions.names[action])
        rows = [row for row in rows if not final[row].is_final]
    return final
