"""Sentence pairs as padded tensors, for teacher forcing."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from nlpviz.nn.batches import shuffled_by_length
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

    def order() -> np.ndarray:
        """By the target's length, then by the source's: up and down in turn, so that it never jumps."""
        return np.lexsort((random.random(len(T_x)), np.where(T_y % 2, T_x, -T_x), T_y))

    for rows in shuffled_by_length(T_y.tolist(), tokens=tokens, random=random, order=order):
        yield batch_of([sources[i] for i in rows], [targets[i] for i in rows])
