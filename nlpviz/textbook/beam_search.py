"""Beam search: keep the B likeliest prefixes at every length (as in Sutskever, Vinyals and Le, 2014).

With B = 1 it is greedy search. Every token lowers log p, which favours short outputs, so the winner is

    argmax_y log p(y | x) / T_y^α

over the finished outputs, where α is the length penalty. A prefix that was pruned may have led to a better one.
"""

from collections.abc import Sequence

import numpy as np

from nlpviz.textbook.search import RUNNERS_UP, Hypothesis, NextToken, Search, Step, best_extensions


def beam_search(
    next_token: NextToken, *, end: int, max_length: int, width: int = 5, length_penalty: float = 0.0
) -> Search:
    """The best finished output that a beam of B = `width` finds."""
    beam: Sequence[Hypothesis] = [Hypothesis()]
    finished: list[Hypothesis] = []
    steps, calls = [], 0
    while beam:
        log_p = next_token([y.tokens for y in beam])  # (beam, vocabulary)
        calls += len(beam)
        steps.append(beam_step(beam, finished, log_p, end, max_length, B=width, α=length_penalty))
        beam = steps[-1].kept
        finished += steps[-1].finished
    return Search(max(finished, key=lambda y: y.score(length_penalty)), tuple(steps), calls)


def beam_step(
    beam: Sequence[Hypothesis],
    finished: Sequence[Hypothesis],
    log_p: np.ndarray,
    end: int,
    max_length: int,
    B: int,
    α: float,
) -> Step:
    """Make the beam one token longer."""
    places = B - len(finished)  # a finished output keeps its place, so the beam narrows
    ranked = best_extensions(beam, log_p, places + RUNNERS_UP)
    best, pruned = ranked[:places], tuple(ranked[places:])
    kept = tuple(y for y in best if not y.is_finished(end, max_length))
    ended = tuple(y for y in best if y.is_finished(end, max_length))

    # log p can only fall, so no prefix can end with a score above log p / max_length^α.
    # Once that is below the score of a finished output, the search can stop.
    to_beat = max((y.score(α) for y in (*finished, *ended)), default=-np.inf)
    if kept and kept[0].log_p / max_length**α < to_beat:
        return Step(finished=ended, pruned=kept + pruned)
    return Step(kept, ended, pruned)
