"""Greedy search: take the likeliest token, and never look back."""

from nlpviz.textbook.search import RUNNERS_UP, Hypothesis, NextToken, Search, Step, likeliest


def greedy_search(next_token: NextToken, *, end: int, max_length: int) -> Search:
    y, steps = Hypothesis(), list[Step]()
    while True:
        log_p = next_token([y.tokens])[0]
        y, *others = [y.extended(token, log_p[token]) for token in likeliest(log_p, 1 + RUNNERS_UP)]
        if y.tokens[-1] == end or len(y.tokens) >= max_length:
            steps.append(Step(finished=(y,), pruned=tuple(others)))
            return Search(y, tuple(steps), calls=len(steps))
        steps.append(Step(kept=(y,), pruned=tuple(others)))
