"""Cosine similarity: words are alike if their vectors point the same way, however long those are.

cos(a, b) = a·b / (‖a‖ ‖b‖), which is the dot product of two vectors of length 1.
"""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]


def length(x: Floats) -> Floats:
    """‖x‖ = √(x·x) for each row. It is never quite 0, so that it can divide."""
    return np.asarray(np.maximum(np.sqrt(np.einsum("...d,...d->...", x, x)), np.float32(1e-30)))


def unit(x: Floats) -> Floats:
    """Rows scaled to length 1, so that dot products are cosines. A row of zeros stays so."""
    return x / length(x)[..., None]


def analogy(a: Floats, b: Floats, c: Floats) -> Floats:
    """a is to b as c is to the word that has the largest cosine with b - a + c (Mikolov, Yih and Zweig, 2013)."""
    return unit(b) - unit(a) + unit(c)
