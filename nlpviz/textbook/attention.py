"""Attention (Bahdanau, Cho and Bengio, 2015; Luong, Pham and Manning, 2015).

One vector cannot hold a long sentence. So the encoder keeps a state a⟨t′⟩ for each of the T_x source pieces,
and the decoder looks back at them at each of its T_y steps:

    1. Its own state s⟨t⟩ gives each encoder state a score e⟨t,t′⟩.
    2. A softmax turns the scores into weights α⟨t,t′⟩.
    3. The weighted sum of the states is the context c⟨t⟩, which helps to predict the next piece.

Below, s is (batch, T_y, d) and a is (batch, T_x, d).
"""

from typing import NamedTuple

import torch
from torch import Tensor, nn


class DotScore(nn.Module):
    """e⟨t,t′⟩ = (W s⟨t⟩) · a⟨t′⟩ / √d

    This is Luong's “general” score. Dividing by √d keeps the softmax from saturating when d is large.
    """

    def __init__(self, d: int) -> None:
        super().__init__()
        self.W = nn.Linear(d, d, bias=False)

    def forward(self, s: Tensor, a: Tensor) -> Tensor:
        e: Tensor = self.W(s) @ a.mT / a.shape[-1] ** 0.5
        return e  # (batch, T_y, T_x)


class AdditiveScore(nn.Module):
    """e⟨t,t′⟩ = v · tanh(W s⟨t⟩ + U a⟨t′⟩)

    This is Bahdanau's score, a small network with one hidden layer. The paper gives it s⟨t−1⟩ in place of s⟨t⟩.
    """

    def __init__(self, d: int) -> None:
        super().__init__()
        self.W = nn.Linear(d, d // 2)
        self.U = nn.Linear(d, d // 2, bias=False)
        self.v = nn.Parameter(torch.randn(d // 2) * 0.2)

    def forward(self, s: Tensor, a: Tensor) -> Tensor:
        hidden = torch.tanh(self.W(s)[:, :, None] + self.U(a)[:, None])  # (batch, T_y, T_x, d / 2)
        return hidden @ self.v  # (batch, T_y, T_x)


class Attended(NamedTuple):
    scores: Tensor  # e, (batch, T_y, T_x)
    weights: Tensor  # α, (batch, T_y, T_x); each row sums to one
    context: Tensor  # c, (batch, T_y, d)


def attend(e: Tensor, a: Tensor, real: Tensor, moved: Tensor | None = None) -> Attended:
    """`real`, (batch, T_x), is False at padding. To move the attention by hand, give the weights as `moved`."""
    # α⟨t,t′⟩ = exp e⟨t,t′⟩ / Σ_k exp e⟨t,k⟩. Padding scores −∞, so it gets no weight.
    α = e.masked_fill(~real[:, None], -torch.inf).softmax(-1) if moved is None else moved

    # c⟨t⟩ = Σ_t′ α⟨t,t′⟩ a⟨t′⟩
    c = α @ a
    return Attended(e, α, c)
