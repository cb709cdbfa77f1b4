"""Exhaustive search by branch and bound: Stahlberg and Byrne's (2019) bound, a length at a time.

    y* = argmax_y log p(y | x), over about |V|^T_y outputs

Every further token lowers log p, so a prefix that is already below the best finished output can never win.
Pruning it is exact, though only for the plain log p: a length penalty breaks the bound.
"""

import numpy as np

from nlpviz.textbook.greedy_search import greedy_search
from nlpviz.textbook.search import RUNNERS_UP, Hypothesis, NextToken, Search, Step, best_extensions

ROUNDING = 1e-4  # a model's sums differ by this much from one batch size to another


def space_size(vocabulary: int, max_length: int) -> int:
    """How many outputs there are: those closed by the end token, and those cut at the limit."""
    words = vocabulary - 1
    return int(sum(words**t for t in range(max_length)) + words**max_length)


def exhaustive_search(next_token: NextToken, *, end: int, max_length: int, budget: int = 300) -> Search:
    """The likeliest output of all; or, if that takes over `budget` model calls, the likeliest found."""
    greedy = greedy_search(next_token, end=end, max_length=max_length)  # gives the first bound
    best, calls, complete = greedy.best, greedy.calls, True
    frontier, steps = [Hypothesis()], list[Step]()  # the frontier is every prefix that could still win
    while frontier:
        log_p = next_token([y.tokens for y in frontier]).astype(np.float64)  # (frontier, vocabulary)
        t = len(steps) + 1
        if t >= max_length:  # every output ends here, so only the likeliest matters
            closed, *pruned = best_extensions(frontier, log_p, 1 + RUNNERS_UP)
            best = max(best, closed, key=lambda y: y.log_p)
            steps.append(Step(finished=(closed,), pruned=tuple(pruned)))
            break

        # Close each prefix with the end token. The likeliest of these may raise the bound.
        ends = (y.extended(end, log_p_end) for y, log_p_end in zip(frontier, log_p[:, end], strict=True))
        closed = max(ends, key=lambda y: y.log_p)
        best = max(best, closed, key=lambda y: y.log_p)
        bound = best.log_p - ROUNDING

        # Extend each prefix by every other token, and keep those with log p ≥ bound.
        log_p[:, end] = -np.inf
        n = int(np.count_nonzero(log_p >= bound - np.array([[y.log_p] for y in frontier])))
        left = max(budget - calls, 0)
        ranked = best_extensions(frontier, log_p, min(n, left + 1) + RUNNERS_UP)

        # Each prefix costs a call, except greedy search's own. If that is more than is left, there can be
        # no proof: spread the calls over the lengths to come, and keep the path to the best output so far.
        free = greedy.best.tokens[:t]
        if n - sum(y.tokens == free for y in ranked[:n]) > left:
            n, complete = left // max(len(best.tokens) - t, 1), False
        frontier, pruned = ranked[:n], ranked[n : n + RUNNERS_UP]
        if best is greedy.best and t < len(best.tokens) and all(y.tokens != free for y in frontier):
            frontier += greedy.steps[t - 1].kept
            pruned = [y for y in pruned if y.tokens != free]
        calls += sum(y.tokens != free for y in frontier)
        steps.append(Step(tuple(frontier), (closed,) if closed.log_p >= bound else (), tuple(pruned)))
    return Search(best, tuple(steps), calls, complete)
