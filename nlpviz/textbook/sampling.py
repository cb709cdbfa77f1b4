"""Ancestral sampling: draw each token from the model, given the tokens drawn before it.

Most of a vocabulary is unlikely, yet together those tokens are often drawn. So the model's p is first reshaped
into q: by a temperature, by top-k (Fan, Lewis and Dauphin, 2018) and by top-p (Holtzman et al., 2020).
"""

import numpy as np
from numpy.typing import NDArray

from nlpviz.textbook.search import RUNNERS_UP, Hypothesis, NextToken, Search, Step, likeliest


def reshaped(
    log_p: NDArray[np.floating], *, temperature: float = 1.0, top_k: int = 0, top_p: float = 1.0
) -> NDArray[np.float64]:
    """The distribution q to draw from. Like log p, it is (vocabulary,). A `top_k` of 0 keeps all."""
    if temperature == 0:  # as τ falls to 0, the likeliest token gets everything
        temperature, top_k = 1.0, 1

    # Temperature: q ∝ p^(1/τ). Below 1 it sharpens p, and above 1 it flattens p.
    q: NDArray[np.float64] = np.exp((log_p.astype(np.float64) - log_p.max()) / temperature)
    q /= q.sum()
    if not top_k and top_p >= 1:
        return q

    # Top-k: keep the k likeliest tokens.
    top = likeliest(q, top_k) if top_k else np.argsort(-q)

    # Top-p: of those, keep the fewest whose share reaches top_p. They are called the nucleus.
    share_of_likelier = (q[top].cumsum() - q[top]) / q[top].sum()
    nucleus = top[: max(1, np.count_nonzero(share_of_likelier < top_p))]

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
    """One output, with y_t ~ q. Its log p is the model's own, so it compares with that of any other search."""
    y, steps = Hypothesis(), list[Step]()
    while True:
        log_p = next_token([y.tokens])[0]
        q = reshaped(log_p, temperature=temperature, top_k=top_k, top_p=top_p)
        drawn = int(random.choice(len(q), p=q))
        others = tuple(y.extended(w, log_p[w]) for w in likeliest(log_p, RUNNERS_UP) if w != drawn)
        y = y.extended(drawn, log_p[drawn])
        if y.is_finished(end, max_length):
            steps.append(Step(finished=(y,), pruned=others))
            return Search(y, tuple(steps), calls=len(steps))
        steps.append(Step(kept=(y,), pruned=others))
