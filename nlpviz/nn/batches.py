"""Batches of sequences of like length, so that little work is spent on padding."""

from collections.abc import Callable, Iterator, Sequence
from math import inf

import numpy as np


def by_length(
    lengths: Sequence[int],
    *,
    tokens: float = inf,
    rows: float = inf,
    padding: bool = True,
    order: Sequence[int] | None = None,
) -> list[list[int]]:
    """Row numbers in batches, shortest first unless an `order` is given. Empty rows are left out.

    A batch holds at most `rows` rows, and at most `tokens` tokens once it is padded, but never less than
    one row. With `padding=False` all the rows of a batch have one length.
    """
    batches: list[list[int]] = []
    batch: list[int] = []
    longest = 0
    for row in order or sorted(range(len(lengths)), key=lengths.__getitem__):
        length = lengths[row]
        if not length:
            continue
        fits = 0 < len(batch) < rows and (padding or length == longest)
        if length > longest:
            longest = length
        if not fits or (len(batch) + 1) * longest > tokens:
            batch, longest = [], length
            batches.append(batch)
        batch.append(row)
    return batches


def shuffled_by_length(
    lengths: Sequence[int],
    *,
    tokens: int,
    random: np.random.Generator,
    padding: bool = True,
    order: Callable[[], np.ndarray] | None = None,
) -> Iterator[list[int]]:
    """The same for training: batches in random order, epoch after epoch without end.

    `order` sorts the rows anew for each epoch. Without it they go by length, and ties fall at random.
    """
    while any(lengths):
        rows = order() if order else np.lexsort((random.random(len(lengths)), np.array(lengths)))
        epoch = by_length(lengths, tokens=tokens, padding=padding, order=rows.tolist())
        for i in random.permutation(len(epoch)):
            yield epoch[i]
