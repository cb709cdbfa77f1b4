"""Scaled dot-product attention and its many heads (Vaswani and others, 2017, section 3.2).

Every token asks a question, its query q. Every token also offers a key k, by which it is found, and a
value v, which it hands over. A token receives the mean of the values, weighted by how well each key
fits its query. In self-attention all three come from one text. In cross attention the keys and
values come from another.
"""

from typing import NamedTuple

import torch
from torch import Tensor, nn

KeysValues = tuple[Tensor, Tensor]  # each is (batch, head, key, d_k)


class Heads(NamedTuple):
    """What the heads of one layer took in and worked out."""

    q: Tensor  # (batch, head, query, d_k)
    k: Tensor  # (batch, head, key, d_k)
    v: Tensor  # (batch, head, key, d_k)
    scale: float
    bias: Tensor | None  # some models, such as T5, add a learned number for each distance
    mask: Tensor | None  # 0 where a query may look, -∞ where it may not
    weights: Tensor  # α, (batch, head, query, key); each row sums to 1
    context: Tensor  # c, (batch, head, query, d_k)


def scores(q: Tensor, k: Tensor, scale: float, bias: Tensor | None, mask: Tensor | None) -> Tensor:
    """e⟨t,t′⟩ = q_t · k_t′ × scale + bias + mask, as (batch, head, query, key)."""
    e = (q * scale) @ k.mT
    if bias is not None:
        e = e + bias
    if mask is not None:
        e = e + mask  # exp(-∞) = 0, so a masked key gets no weight
    return e


def attend(
    q: Tensor, k: Tensor, v: Tensor, scale: float, bias: Tensor | None = None, mask: Tensor | None = None
) -> Heads:
    """α⟨t,t′⟩ = softmax over t′ of e⟨t,t′⟩, and c_t = Σ_t′ α⟨t,t′⟩ v_t′."""
    alpha = scores(q, k, scale, bias, mask).softmax(-1)
    c = alpha @ v
    return Heads(q, k, v, scale, bias, mask, alpha, c)


def causal_mask(length: int) -> Tensor:
    """A decoder must not read what it has yet to write: -∞ wherever t′ > t, as (query, key)."""
    return torch.full((length, length), -torch.inf).triu(1)


def joined(c: Tensor, keep: Tensor | None = None) -> Tensor:
    """[c_1 … c_h], as (batch, query, d). `keep` has a 1 for each head, or a 0 to silence it."""
    if keep is not None:
        c = c * keep[:, None, None]
    return c.transpose(1, 2).flatten(2)


class MultiHeadAttention(nn.Module):
    """Each of h heads attends in its own d_k = d / h dimensions, so each can look somewhere else."""

    def __init__(self, d: int, h: int) -> None:
        super().__init__()
        self.h = h
        self.query = nn.Linear(d, d)  # W_Q of all heads, side by side
        self.key = nn.Linear(d, d)  # W_K
        self.value = nn.Linear(d, d)  # W_V
        self.output = nn.Linear(d, d)  # W_O

    def split(self, x: Tensor) -> Tensor:
        """From (batch, time, d) to (batch, head, time, d_k)."""
        return x.unflatten(-1, (self.h, -1)).transpose(1, 2)

    def keys_values(self, x: Tensor, past: KeysValues | None = None) -> KeysValues:
        """k = x W_K and v = x W_V. A decoder keeps those of earlier tokens, and passes them as `past`."""
        k, v = self.split(self.key(x)), self.split(self.value(x))
        if past:
            k, v = torch.cat([past[0], k], dim=2), torch.cat([past[1], v], dim=2)
        return k, v

    def forward(
        self, x: Tensor, k: Tensor, v: Tensor, mask: Tensor | None = None, keep: Tensor | None = None
    ) -> tuple[Tensor, Heads]:
        """u = [c_1 … c_h] W_O, for the queries q = x W_Q. Both x and u are (batch, time, d)."""
        q = self.split(self.query(x))
        d_k = q.shape[-1]
        # q · k has variance d_k. Dividing by √d_k keeps the softmax from giving one key all the weight.
        heads = attend(q, k, v, scale=d_k**-0.5, mask=mask)
        return self.output(joined(heads.context, keep)), heads
