"""The bidirectional LSTM and its dropout. Every sequence here has the shape (time, batch, unit)."""

from collections.abc import Callable

import torch
from torch import Generator, Tensor, nn

Reverse = Callable[[Tensor], Tensor]


def reverse_whole(x: Tensor) -> Tensor:
    return x.flip(0)


def reverse_within(lengths: Tensor, steps: int) -> Reverse:
    """For a batch padded to `steps`: reverses the first `lengths` steps of each row, and leaves the rest."""
    t, rows = torch.arange(steps)[:, None], torch.arange(len(lengths))
    mirrored = torch.where(t < lengths, lengths - 1 - t, t)
    places = (mirrored * len(lengths) + rows).flatten()  # (t, row) as one number
    return lambda x: x.flatten(0, 1).index_select(0, places).view_as(x)


class BiLSTM(nn.Module):
    """One layer of two one-way LSTMs, so that the backward one can start at a row's end, not in padding.

    Without `backwards` it reads in one direction, for models that show what the second one adds.
    """

    def __init__(self, forwards: nn.LSTM, backwards: nn.LSTM | None) -> None:
        super().__init__()
        self.forwards, self.backwards = forwards, backwards

    def directions(self, x: Tensor, reverse: Reverse = reverse_whole) -> list[Tensor]:
        """Each direction's states, in the order of the sentence."""
        if self.backwards is None:
            return [self.forwards(x)[0]]
        return [self.forwards(x)[0], reverse(self.backwards(reverse(x))[0])]

    def forward(self, x: Tensor, reverse: Reverse = reverse_whole) -> Tensor:
        """h_t = [forward h_t ; backward h_t]"""
        return torch.cat(self.directions(x, reverse), -1)


def variational_dropout(x: Tensor, rate: float, generator: Generator | None) -> Tensor:
    """Drops the same units at every step (Gal and Ghahramani, 2016). Only training passes a generator."""
    if generator is None:
        return x
    keep = torch.rand(x.shape[1:], generator=generator) >= rate
    return x * (keep.to(x.dtype) / (1 - rate))
