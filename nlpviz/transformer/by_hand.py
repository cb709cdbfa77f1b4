"""Attention and positional encoding on numbers that are small enough to check on paper."""

from collections.abc import Sequence

import numpy as np
import torch

from nlpviz.core.errors import InputError
from nlpviz.textbook.positional_encoding import sinusoids
from nlpviz.textbook.self_attention import attend, causal_mask, scores
from nlpviz.transformer.traces import OneQuery, PositionalEncoding

Vector = Sequence[float]
MOST_KEYS, MOST_DIMENSIONS, LARGEST = 12, 16, 1000
MOST_POSITIONS = MOST_WAVES = 1024


def attend_by_hand(
    query: Vector, keys: Sequence[Vector], values: Sequence[Vector], *, position: int | None = None
) -> OneQuery:
    """Scaled dot-product attention for one query. With its `position`, from 0, later keys are masked."""
    q, k, v = _matrix([query], "query"), _matrix(keys, "keys"), _matrix(values, "values")
    if q.shape[1] != k.shape[1]:
        raise InputError(f"The query has {q.shape[1]} numbers and each key {k.shape[1]}: they need as many.")
    if len(k) != len(v):
        raise InputError(f"Each key needs one value. Keys: {len(k)}. Values: {len(v)}.")
    if position is not None and not 0 <= position < len(k):
        raise InputError(f"There is no position {position}: there are {len(k)} keys, counted from 0.")
    scale, mask = q.shape[1] ** -0.5, None if position is None else causal_mask(len(k))[position]
    head, e = attend(q, k, v, scale, mask=mask), scores(q, k, scale, None, mask)
    return OneQuery(
        q[0].numpy(),
        k.numpy(),
        v.numpy(),
        position,
        e[0].numpy(),
        head.weights[0].numpy(),
        head.context[0].numpy(),
    )


def positional_encoding(length: int = 50, d: int = 32) -> PositionalEncoding:
    """The sines and cosines that mark the first `length` positions, in `d` dimensions."""
    if not 1 <= length <= MOST_POSITIONS:
        raise InputError(f"The number of positions must be from 1 to {MOST_POSITIONS:,}.")
    if d % 2 or not 2 <= d <= MOST_WAVES:
        raise InputError(f"Sines and cosines come in pairs, so d must be even, from 2 to {MOST_WAVES:,}.")
    return PositionalEncoding(sinusoids(length, d).numpy())


def _matrix(vectors: Sequence[Vector], name: str) -> torch.Tensor:
    lengths = {len(vector) for vector in vectors}
    if not lengths or 0 in lengths:
        raise InputError(f"The {name} must have at least one number.")
    if len(lengths) > 1:
        raise InputError(
            f"The {name} must be of one length, but have {min(lengths)} to {max(lengths)} numbers."
        )
    if len(vectors) > MOST_KEYS or max(lengths) > MOST_DIMENSIONS:
        raise InputError(
            f"Working by hand takes up to {MOST_KEYS} keys and values, of {MOST_DIMENSIONS} numbers each."
        )
    matrix = torch.tensor(np.array(vectors, float))
    if not (matrix.abs() <= LARGEST).all():
        raise InputError(f"The numbers of the {name} must lie between −{LARGEST:,} and {LARGEST:,}.")
    return matrix
