"""Exhaustive search by branch and bound: Stahlberg and Byrne's (2019) bound, a length at a time.

Every further token lowers log p, so a prefix that is already below the best finished output can
never win. Dropping it is exact, though only for the plain log p: a length penalty breaks the bound.
"""

import numpy as np

from nlpviz.textbook.beam_search import beam_step
from nlpviz.textbook.greedy_search import greedy_search
from nlpviz.textbook.search import RUNNERS_UP, Hypothesis, NextToken, Search, Step, likeliest

ROUNDING = 1e-4  # a model's sums differ by this much from one batch size to another


def space_size(vocabulary: int, max_length: int) -> int:
    """How many outputs there are: those closed by the end token, and those cut at the limit."""
    words = vocabulary - 1
    return int(sum(words**t for t in range(max_length)) + words**max_length)


def exhaustive_search(next_token: NextToken, *, end: int, max_length: int, budget: int = 300) -> Search:
    """The likeliest output of all; or, if that takes over `budget` model calls, the likeliest found.

    Greedy search, which always runs to its end, gives the first bound.
    """
    greedy = greedy_search(next_token, end=end, max_length=max_length)
    best, calls, complete = greedy.best, greedy.calls, True
    frontier, steps = [Hypothesis()], list[Step]()
    while frontier:
        log_p = next_token([h.tokens for h in frontier])
        totals = log_p + np.array([[h.log_p] for h in frontier])  # (frontier, vocabulary)
        t, left = len(steps) + 1, max(budget - calls, 0)
        if t >= max_length:  # every output ends here, so only the best matters
            last = beam_step(frontier, log_p, width=1, end=end, last=True)
            best = max(best, *last.finished, key=lambda h: h.log_p)
            steps.append(last)
            break
        closed = frontier[(b := totals[:, end].argmax())].extended(end, log_p[b, end])
        best = max(best, closed, key=lambda h: h.log_p)
        finished = (closed,) if closed.log_p >= best.log_p - ROUNDING else ()

        totals[:, end] = -np.inf
        alive = int(np.count_nonzero(totals >= best.log_p - ROUNDING))
        rows, tokens = np.divmod(likeliest(totals.ravel(), min(alive, left + 1) + RUNNERS_UP), log_p.shape[1])
        ranked = [frontier[b].extended(y, log_p[b, y]) for b, y in zip(rows, tokens, strict=True)]
        paid = greedy.best.tokens[:t]  # greedy search has counted this prefix already
        if alive - sum(h.tokens == paid for h in ranked[:alive]) > left:
            # No proof is in reach. Spread the calls that are left over the lengths to come.
            alive, complete = left // max(len(best.tokens) - t, 1), False
        frontier, pruned = ranked[:alive], ranked[alive : alive + RUNNERS_UP]
        if best is greedy.best and paid != best.tokens and all(h.tokens != paid for h in frontier):
            frontier += greedy.steps[t - 1].kept  # the path to the best output is never dropped
            pruned = [h for h in pruned if h.tokens != paid]
        calls += sum(h.tokens != paid for h in frontier)
        steps.append(Step(tuple(frontier), finished, tuple(pruned)))
    return Search(best, tuple(steps), calls, complete)
