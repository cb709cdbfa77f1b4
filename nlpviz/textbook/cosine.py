"""Cosine similarity: cos(a, b) = a·b / (‖a‖ ‖b‖), the dot product of two vectors of length 1."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]


def length(x: Floats) -> Floats:
    """Each row's, and never quite 0, so that it can divide."""
    return np.asarray(np.maximum(np.sqrt(np.einsum("...d,...d->...", x, x)), np.float32(1e-30)))


def unit(x: Floats) -> Floats:
    """Rows scaled to length 1, so that dot products are cosines. A row of zeros stays so."""
    return x / length(x)[..., None]
