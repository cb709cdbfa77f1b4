"""Ancestral sampling: draw each token from the model, given the tokens drawn before it."""

import numpy as np
from numpy.typing import NDArray
from scipy.special import softmax

from nlpviz.textbook.search import (
    RUNNERS_UP,
    Hypothesis,
    LogProbabilities,
    NextToken,
    Search,
    Step,
    likeliest,
)


def reshaped(
    log_p: LogProbabilities, *, temperature: float = 1.0, top_k: int = 0, top_p: float = 1.0
) -> NDArray[np.float64]:
    """The distribution to draw from: temperature, then top-k (0 keeps all), then top-p."""
    if temperature == 0:  # the limit of p^(1/τ)
        temperature, top_k = 1.0, 1
    q: NDArray[np.float64] = softmax(log_p.astype(np.float64) / temperature)  # q ∝ p^(1/τ)
    if not top_k and top_p >= 1:
        return q
    top = likeliest(q, top_k) if top_k else np.argsort(-q)
    before = (q[top].cumsum() - q[top]) / q[top].sum()  # the mass of all likelier tokens
    nucleus = top[: max(1, np.count_nonzero(before < top_p))]  # the fewest that reach top_p
    cut = np.zeros_like(q)
    cut[nucleus] = q[nucleus] / q[nucleus].sum()
    return cut


def sample(
    next_token: NextToken,
    *,
    end: int,
    max_length: int,
    random: np.random.Generator,
    temperature: float = 1.0,
    top_k: int = 0,
    top_p: float = 1.0,
) -> Search:
    """One draw. Its log p is the model's own, so it compares with that of any other search."""
    y, steps = Hypothesis(), list[Step]()
    while True:
        log_p = next_token([y.tokens])[0]
        q = reshaped(log_p, temperature=temperature, top_k=top_k, top_p=top_p)
        drawn = int(random.choice(len(q), p=q))
        passed = tuple(y.extended(t, log_p[t]) for t in likeliest(log_p, RUNNERS_UP) if t != drawn)
        y = y.extended(drawn, log_p[drawn])
        if drawn == end or len(y.tokens) >= max_length:
            steps.append(Step(finished=(y,), pruned=passed))
            return Search(y, tuple(steps), calls=len(steps))
        steps.append(Step(kept=(y,), pruned=passed))
