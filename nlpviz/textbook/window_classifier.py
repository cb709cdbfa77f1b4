"""The window classifier (Collobert et al., 2011): a word's tag from its own vector and its neighbours'.

The vectors of a window of words, end to end, are the input x. One hidden layer lets the words affect each
other's meaning, and then each tag gets a score. With no hidden units, the scores come straight from x:
that is the softmax classifier. Each row of x is one window, so the equations' Wx is written x @ W.T.
"""

from typing import NamedTuple

import torch
from torch import Tensor


class Weights(NamedTuple):
    W: Tensor  # (hidden, input)
    b: Tensor  # (hidden,)
    U: Tensor  # (hidden, tag); (input, tag) if there are no hidden units
    c: Tensor  # (tag,)


def forward(x: Tensor, weights: Weights) -> tuple[Tensor, Tensor, Tensor]:
    """z = Wx + b,  a = tanh z,  s = Uᵀa + c"""
    W, b, U, c = weights
    z = x @ W.T + b  # (window, hidden)
    a = z.tanh() if len(W) else x
    s = a @ U + c  # (window, tag)
    return z, a, s


# A loss compares the scores s with the target t, which is 1 at the right tag and 0 at the others.
# It returns J for each window, and the error e = ∂J/∂s, from which the backward pass starts.


def cross_entropy(s: Tensor, t: Tensor) -> tuple[Tensor, Tensor]:
    """ŷ = softmax(s),  J = −tᵀ log ŷ,  e = ŷ − t"""
    J = -(t * s.log_softmax(1)).sum(1)
    e = s.softmax(1) - t
    return J, e


def max_margin(s: Tensor, t: Tensor) -> tuple[Tensor, Tensor]:
    """J = max(0, 1 − s_right + s_rival), where the rival is the wrong tag with the best score.

    e is +1 at the rival and −1 at the right tag. Once the margin is met, J = 0 and nothing flows back.
    """
    best_wrong = s.masked_fill(t == 1, -torch.inf).argmax(1)
    rival = torch.eye(s.shape[1])[best_wrong]  # one-hot, as t is
    J = (1 - (t * s).sum(1) + (rival * s).sum(1)).relu()
    e = (rival - t) * (J[:, None] > 0)
    return J, e


LOSSES = {"cross-entropy": cross_entropy, "max-margin": max_margin}


def backward(x: Tensor, a: Tensor, e: Tensor, weights: Weights) -> tuple[Weights, Tensor]:
    """∂J/∂W, ∂J/∂b, ∂J/∂U and ∂J/∂c, each summed over the windows; and ∂J/∂x, which retrains the vectors.

    Every layer follows one rule: a weight's gradient is its input times the error at its output.
    """
    W, b, U, _ = weights
    dU = a.T @ e  # ∂J/∂U = a eᵀ
    dc = e.sum(0)  # a bias is a weight whose input is 1
    da = e @ U.T  # ∂J/∂a = Ue
    if not len(W):  # a is x, so this is the end
        return Weights(torch.zeros_like(W), torch.zeros_like(b), dU, dc), da

    delta = da * (1 - a**2)  # δ = ∂J/∂z = Ue ⊙ tanh′(z). It is computed once, and used three times:
    dW = delta.T @ x  # ∂J/∂W = δ xᵀ
    db = delta.sum(0)  # ∂J/∂b = δ
    dx = delta @ W  # ∂J/∂x = Wᵀδ
    return Weights(dW, db, dU, dc), dx
