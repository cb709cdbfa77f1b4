"""Greedy search: take the likeliest token, and never look back.

    y_t = argmax_w p(w | y_<t, x)

It costs one model call a token. But a likely token can lead to unlikely ones, so it may miss the best output.
"""

from nlpviz.textbook.search import RUNNERS_UP, Hypothesis, NextToken, Search, Step, likeliest


def greedy_search(next_token: NextToken, *, end: int, max_length: int) -> Search:
    """The output made of each step's likeliest token."""
    y, steps = Hypothesis(), list[Step]()
    while True:
        log_p = next_token([y.tokens])[0]  # (vocabulary,)
        y, *others = [y.extended(w, log_p[w]) for w in likeliest(log_p, 1 + RUNNERS_UP)]
        if y.is_finished(end, max_length):
            steps.append(Step(finished=(y,), pruned=tuple(others)))
            return Search(y, tuple(steps), calls=len(steps))
        steps.append(Step(kept=(y,), pruned=tuple(others)))
