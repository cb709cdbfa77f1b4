"""Sinusoidal positional encoding (Vaswani and others, 2017, section 3.5).

Attention sums over its keys, so it cannot tell their order. A Transformer therefore adds a vector P[t] to
the embedding at position t. Each pair of its dimensions is the hand of a clock, from fast to very slow.
A step of k positions turns a hand by the same angle wherever the step starts, so one linear map can look
k tokens back.
"""

import torch
from torch import Tensor


def sinusoids(length: int, d: int, start: int = 0) -> Tensor:
    """P[t, 2i] = sin(t / 10000^(2i/d)) and P[t, 2i+1] = cos(t / 10000^(2i/d)), as (time, d)."""
    t = torch.arange(start, start + length)[:, None]
    i = torch.arange(d // 2)
    angle = t / 10_000 ** (2 * i / d)  # (time, d / 2)
    return torch.stack([angle.sin(), angle.cos()], -1).flatten(1)  # sin, cos, sin, cos, …
