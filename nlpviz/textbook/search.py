"""What every decoder asks of a model, and the working that it gives back."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

RUNNERS_UP = 2  # how many dropped branches a step records, for the picture of the tree

Prefix = tuple[int, ...]  # the tokens written so far; the model adds its own start or prompt
LogProbabilities = NDArray[np.floating]
# Maps n prefixes to log p(next token | prefix), in nats, of shape (n, vocabulary).
# A search asks about a prefix only after its parent, so a model can keep its states.
NextToken = Callable[[Sequence[Prefix]], LogProbabilities]


class Hypothesis(NamedTuple):
    tokens: Prefix = ()
    log_p: float = 0.0  # Σ_t log p(y_t | y_<t, x)

    def extended(self, token: int, log_p: float) -> "Hypothesis":
        return Hypothesis((*self.tokens, int(token)), self.log_p + float(log_p))

    def score(self, length_penalty: float) -> float:
        """log p / T_y^α. With α = 0 short outputs win; α = 1 is the mean for each token."""
        return self.log_p / float(max(len(self.tokens), 1) ** length_penalty)


class Step(NamedTuple):
    """What became of the branches that one round of a search looked at."""

    kept: tuple[Hypothesis, ...] = ()
    finished: tuple[Hypothesis, ...] = ()  # by the end token or the length limit
    pruned: tuple[Hypothesis, ...] = ()  # the best few that were dropped


@dataclass(frozen=True)
class Search:
    best: Hypothesis
    steps: tuple[Step, ...]
    calls: int  # how many next-token distributions the model computed
    complete: bool = True  # False if the search ran out of its budget

    @property
    def finished(self) -> list[Hypothesis]:
        return [hypothesis for step in self.steps for hypothesis in step.finished]


def likeliest(log_p: LogProbabilities, k: int) -> NDArray[np.intp]:
    """Positions of the k largest values of a vector, best first, leaving out the impossible."""
    k = min(k, log_p.size)
    floor = np.partition(log_p, -k)[-k]
    top = np.flatnonzero(log_p >= floor if floor > -np.inf else log_p > floor)
    return top[np.argsort(-log_p[top], kind="stable")[:k]]  # ties go to the first, as in argmax
