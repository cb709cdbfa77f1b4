"""The pointer sentinel (Merity, Xiong, Bradbury and Socher, 2016).

One softmax runs over the earlier words and a sentinel. The sentinel's share is the gate g:

    P(w) = g P_vocabulary(w) + (attention on the places where w stands)

The paper's key for a word is the state after it. Here it is made from the states before and
after it, and scores fall with distance, so that a window of hundreds of words stays useful.
"""

from typing import NamedTuple

import torch
from torch import Tensor, nn


class PointerOutput(NamedTuple):
    attention: Tensor  # (batch, time, place); with the gate it sums to 1
    gate: Tensor  # (batch, time): the share left to the vocabulary
    words: Tensor  # (batch, place): the word at each place
    keys: Tensor  # (batch, place, key)


class Pointer(nn.Module):
    def __init__(self, units: int, window: int, dim: int = 96) -> None:
        super().__init__()
        self.window = window
        self.query = nn.Linear(units, dim)
        self.key = nn.Linear(2 * units, dim)
        self.sentinel = nn.Parameter(torch.zeros(dim))
        self.sentinel_bias = nn.Parameter(torch.tensor(4.0))
        self.decay = nn.Parameter(torch.tensor(0.5))

    def forward(self, h: Tensor, words: Tensor, old_keys: Tensor, old_words: Tensor) -> PointerOutput:
        """`h` is (batch, 1 + time, unit): the state before `words`, then the state after each."""
        q = self.query(h[:, 1:]).tanh()
        k = self.key(torch.cat([h[:, :-1], h[:, 1:]], -1))
        keys = torch.cat([old_keys.to(k.dtype), k], 1)
        place = torch.arange(keys.shape[1])
        distance = place[-words.shape[1] :, None] - place  # (time, place); 0 is the word just read
        hidden = (distance < 0) | (distance >= self.window)
        fading = (-self.decay * distance.abs().log1p()).masked_fill(hidden, -torch.inf)
        z = q @ keys.mT + fading
        z_sentinel = q @ self.sentinel + self.sentinel_bias
        a = torch.cat([z, z_sentinel[..., None]], -1).softmax(-1)
        return PointerOutput(a[..., :-1], a[..., -1], torch.cat([old_words, words], 1), keys)


def mix_target(pointer: PointerOutput, log_vocabulary: Tensor, target: Tensor) -> Tensor:
    """log P(target), as (batch, time)."""
    copied = (pointer.attention * (pointer.words[:, None] == target[..., None])).sum(-1)
    return (pointer.gate * log_vocabulary.exp() + copied + 1e-30).log()


def copy_distribution(pointer: PointerOutput, size: int) -> Tensor:
    """The last step's attention summed by word, as (batch, word). It sums to 1 - g."""
    attention = pointer.attention[:, -1]
    return attention.new_zeros(len(attention), size).scatter_add(1, pointer.words, attention)
