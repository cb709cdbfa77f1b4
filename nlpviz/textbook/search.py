"""Decoding: a model gives only the next token's probabilities, and a search turns them into a sentence.

The score of an output y for an input x is the sum over its T_y tokens, in nats:

    log p(y | x) = Σ_t log p(y_t | y_<t, x)

This file holds what the four searches share: what they ask of a model, and the working that they return.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

RUNNERS_UP = 2  # how many pruned branches a step records, for the picture of the tree

Prefix = tuple[int, ...]  # y_<t, the tokens written so far; the model adds its own start or prompt
LogProbabilities = NDArray[np.floating]
# A model maps n prefixes to log p(y_t | y_<t, x), of shape (n, vocabulary).
# A search asks about a prefix only after its parent, so a model can keep its states.
NextToken = Callable[[Sequence[Prefix]], LogProbabilities]


class Hypothesis(NamedTuple):
    """An output, or the start of one."""

    tokens: Prefix = ()
    log_p: float = 0.0

    def extended(self, token: int, log_p: float) -> "Hypothesis":
        """log p(y_≤t | x) = log p(y_<t | x) + log p(y_t | y_<t, x)"""
        return Hypothesis((*self.tokens, int(token)), self.log_p + float(log_p))

    def is_finished(self, end: int, max_length: int) -> bool:
        return self.tokens[-1] == end or len(self.tokens) >= max_length

    def score(self, length_penalty: float) -> float:
        """log p / T_y^α. With α = 0 short outputs win; α = 1 is the mean for each token."""
        return self.log_p / float(max(len(self.tokens), 1) ** length_penalty)


class Step(NamedTuple):
    """What became of the hypotheses of one length."""

    kept: tuple[Hypothesis, ...] = ()
    finished: tuple[Hypothesis, ...] = ()
    pruned: tuple[Hypothesis, ...] = ()  # only the best few


@dataclass(frozen=True)
class Search:
    best: Hypothesis
    steps: tuple[Step, ...]
    calls: int  # how many next-token distributions the model computed
    complete: bool = True  # False if the search ran out of its budget

    @property
    def finished(self) -> list[Hypothesis]:
        return [y for step in self.steps for y in step.finished]


def likeliest(log_p: LogProbabilities, k: int) -> NDArray[np.intp]:
    """Positions of the k largest values of a vector, best first, leaving out the impossible."""
    k = min(k, log_p.size)
    kth_largest = np.partition(log_p, -k)[-k]  # far quicker than sorting a whole vocabulary
    top = np.flatnonzero(log_p >= kth_largest if kth_largest > -np.inf else log_p > -np.inf)
    return top[np.argsort(-log_p[top], kind="stable")[:k]]  # ties go to the first, as in argmax


def best_extensions(prefixes: Sequence[Hypothesis], log_p: LogProbabilities, k: int) -> list[Hypothesis]:
    """Extend every prefix by every token, and give the k likeliest, best first. `log_p` has a row a prefix."""
    totals = log_p + np.array([[y.log_p] for y in prefixes], log_p.dtype)  # (prefix, vocabulary)
    rows, tokens = np.divmod(likeliest(totals.ravel(), k), totals.shape[1])
    return [prefixes[row].extended(token, log_p[row, token]) for row, token in zip(rows, tokens, strict=True)]
