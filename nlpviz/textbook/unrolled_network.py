"""A vanilla RNN language model, unrolled: the gradient of its weights, in full and truncated.

Unrolled over T steps, the network is a deep one in which every layer has the same W. Backpropagation gives
each layer's copy of W a gradient, and ∂J/∂W is the sum of these terms (Werbos, 1990).

Truncation cuts the text into chunks of k steps. The state crosses a cut on the way forward, and the gradient
does not cross it on the way back. So only k steps need to be kept in memory (Williams and Peng, 1990).
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating]
Ids = NDArray[np.integer]


class Weights(NamedTuple):
    E: Floats  # (token, unit): a vector x for each token
    W: Floats  # (unit, unit): from the last state to the next
    U: Floats  # (token, unit): from the state to a score for each next token


class Forward(NamedTuple):  # row t is step t, and row 0 is zero
    h: Floats  # (step, unit)
    loss: Floats  # (step,): J_t, in nats. J is their sum.
    error: Floats  # (step, token): ∂J_t/∂(the scores) = ŷ - y, where y is 1 at the true token


class Backward(NamedTuple):  # row t is step t, and row 0 is zero
    own: Floats  # (step, unit): the part of ∂J/∂h_t that comes from this step's loss
    later: Floats  # (step, unit): the part that comes back from step t + 1
    delta: Floats  # (step, unit): δ_t = ∂J/∂z_t
    terms: Floats  # (step, unit, unit): what each step adds to ∂J/∂W


def forward(ids: Ids, weights: Weights, first_scored: int = 1) -> Forward:
    """Step t reads `ids[t - 1]` and predicts `ids[t]`. Steps before `first_scored` have no loss."""
    (E, W, U), rows = weights, len(ids)
    h, loss, error = np.zeros((rows, len(W))), np.zeros(rows), np.zeros((rows, len(U)))
    for t in range(1, rows):
        z = W @ h[t - 1] + E[ids[t - 1]]  # z_t = W h_{t-1} + x_t, with the same W at every step
        h[t] = np.tanh(z)
        if t >= first_scored:
            scores = U @ h[t]
            y = np.exp(scores - scores.max())
            y /= y.sum()  # ŷ_t = softmax(U h_t)
            loss[t] = -np.log(y[ids[t]])
            error[t] = y
            error[t, ids[t]] -= 1
    return Forward(h, loss, error)


def backward(steps: Forward, weights: Weights, k: int | None = None) -> Backward:
    """From the last step to the first. With `k`, there is a cut after steps k, 2k, 3k and so on."""
    h, own = steps.h, steps.error @ weights.U
    later, delta, terms = np.zeros_like(h), np.zeros_like(h), np.zeros((len(h), *weights.W.shape))
    for t in range(len(h) - 1, 0, -1):
        if t + 1 < len(h) and not is_cut(t, k):
            later[t] = delta[t + 1] @ weights.W  # h_t was also used in z_{t+1}
        delta[t] = (own[t] + later[t]) * (1 - h[t] ** 2)  # tanh' = 1 - tanh²
        terms[t] = np.outer(delta[t], h[t - 1])  # ∂z_t[i]/∂W[i, j] = h_{t-1}[j]
    return Backward(own, later, delta, terms)


def is_cut(t: int, k: int | None) -> bool:
    """Whether the gradient is stopped between steps t and t + 1."""
    return k is not None and t % k == 0


def gradients(ids: Ids, steps: Forward, back: Backward) -> Weights:
    """∂J/∂E, ∂J/∂W and ∂J/∂U. Each weight gets the sum over all the steps that used it."""
    dU = steps.error.T @ steps.h
    dE = np.zeros_like(dU)
    np.add.at(dE, ids[:-1], back.delta[1:])
    return Weights(dE, back.terms.sum(0), dU)
