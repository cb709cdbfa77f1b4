"""Batches of sentence pairs of about one length, so that little work is spent on padding."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from nlpviz.text.subwords import PAD, START

Numbered = Sequence[Sequence[int]]  # sentences as pieces, each ending in END


class Batch(NamedTuple):
    source: Tensor  # (batch, T_x), padded on the right
    previous: Tensor  # (batch, T_y): START, then the target but for its last piece
    target: Tensor  # (batch, T_y)


def padded(sentences: Numbered) -> Tensor:
    longest = max(map(len, sentences))
    return torch.from_numpy(np.array([[*s, *[PAD] * (longest - len(s))] for s in sentences]))


def batch_of(sources: Numbered, targets: Numbered) -> Batch:
    return Batch(padded(sources), padded([[START, *t[:-1]] for t in targets]), padded(targets))


def batches(
    sources: Numbered, targets: Numbered, *, tokens: int, random: np.random.Generator
) -> Iterator[Batch]:
    """Shuffled batches of about `tokens` target pieces each, epoch after epoch without end."""
    T_x, T_y = (np.array([len(s) for s in side]) for side in (sources, targets))
    while True:
        order = np.lexsort((random.random(len(T_x)), np.where(T_y % 2, T_x, -T_x), T_y))
        groups = np.split(order, np.flatnonzero(np.diff(T_y[order].cumsum() // tokens)) + 1)
        for g in random.permutation(len(groups)):
            yield batch_of([sources[i] for i in groups[g]], [targets[i] for i in groups[g]])
