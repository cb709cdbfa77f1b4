"""Exhaustive search by branch and bound (Stahlberg and Byrne, 2019).

Every further token lowers log p, so a prefix that is already below the best finished output can
never win. Dropping it is exact, though only for the plain log p: a length penalty breaks the bound.
"""

import numpy as np

from nlpviz.decoding.greedy import greedy_search
from nlpviz.decoding.ranking import RUNNERS_UP, likeliest
from nlpviz.decoding.traces import Hypothesis, NextToken, Search, Step

ROUNDING = 1e-4  # a model's sums differ by this much from one batch size to another


def space_size(vocabulary: int, max_length: int) -> int:
    """How many outputs there are: those closed by the end token, and those cut at the limit."""
    words = vocabulary - 1
    return int(sum(words**t for t in range(max_length)) + words**max_length)


def exhaustive_search(
    next_token: NextToken, *, end: int, max_length: int, budget: int = 300
) -> Search:
    """The likeliest output of all; or, when `budget` model calls are spent, the likeliest so far.

    Greedy search, which always runs to its end, gives the first bound.
    """
    greedy = greedy_search(next_token, end=end, max_length=max_length)
    best, calls, complete = greedy.best, greedy.calls, True
    frontier, steps = [Hypothesis()], list[Step]()
    while frontier:
        log_p = next_token([h.tokens for h in frontier])
        totals = log_p + np.array([[h.log_p] for h in frontier])  # (frontier, vocabulary)
        last = len(steps) + 1 >= max_length
        bound = max(best.log_p, (totals if last else totals[:, end]).max())
        alive = np.count_nonzero(totals >= bound - ROUNDING)
        affordable = min(alive, max(budget - calls, 0) + len(frontier) + 2)
        rows, tokens = np.divmod(likeliest(totals.ravel(), affordable + RUNNERS_UP), log_p.shape[1])
        ranked = [frontier[b].extended(y, log_p[b, y]) for b, y in zip(rows, tokens, strict=True)]

        frontier, finished, pruned = [], [], ranked[affordable:]
        for h in ranked[:affordable]:
            if h.tokens[-1] == end or last:
                finished.append(h)
            elif h.tokens == greedy.best.tokens[: len(h.tokens)]:  # already paid for
                frontier.append(h)
            elif calls < budget:
                frontier.append(h)
                calls += 1
            else:
                complete = False
        best = max([best, *finished], key=lambda h: h.log_p)
        steps.append(Step(tuple(frontier), tuple(finished), tuple(pruned)))
    return Search(best, tuple(steps), calls, complete)
