"""What every way of making word vectors is told, and what it reports."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from nlpviz.core.errors import InputError
from nlpviz.words.corpus import Corpus

METHODS = {"skipgram": "Skip-gram", "cbow": "CBOW", "glove": "GloVe", "svd": "SVD"}
RANGES = {
    "dim": (2, 1024),
    "window": (1, 50),
    "negatives": (1, 50),
    "epochs": (1, 10_000),
    "min_count": (1, 10**9),
    "subsample": (0, 1),
    "threads": (1, 256),
    "x_max": (1, 10**6),
    "seed": (0, 2**32 - 1),
}
REPORTS = 50  # how often a run of training reports, at least
MOST_NUMBERS, UPLOAD_NUMBERS = 200_000_000, 40_000_000  # in one matrix


@dataclass(frozen=True)
class VectorSettings:
    """How to train word vectors. `train_vectors` takes most of these as keywords."""

    method: str = "skipgram"
    dim: int = 100
    window: int = 5
    negatives: int = 5
    epochs: int = 5
    min_count: int = 5
    subsample: float = 1e-3
    threads: int = 1
    seed: int = 0
    rate: float | None = None
    x_max: int = 100  # the count from which GloVe gives a pair its full weight

    def __post_init__(self) -> None:
        if self.method not in METHODS:
            raise InputError(f"There is no method “{self.method}”. The methods are {', '.join(METHODS)}.")
        for name, (low, high) in RANGES.items():
            if not low <= getattr(self, name) <= high:
                raise InputError(f"{name} is {getattr(self, name)}, and must be from {low} to {high:,}.")

    @property
    def alpha(self) -> float:
        """The first learning rate: the one given, or the original program's."""
        return self.rate or (0.025 if self.method == "skipgram" else 0.05)


class State(NamedTuple):
    done: float  # 0 to 1
    loss: float
    U: NDArray[np.float32]  # context vectors (word, d); training goes on changing them
    V: NDArray[np.float32]  # centre vectors (word, d)
    biases: NDArray[np.float32] | None = None  # GloVe's, as (centre or context, word)


def vocabulary(corpus: Corpus, settings: VectorSettings) -> Corpus:
    """The corpus without its rare words, if enough is left for these settings."""
    kept = corpus.commonest(min_count=settings.min_count)
    size = len(kept.words)
    if len(corpus.words) < 3:
        raise InputError("The corpus has fewer than 3 different words: give it more text.")
    if size < 3:
        raise InputError(
            f"Fewer than 3 words occur {settings.min_count} times: "
            f"lower the minimum count (min_count) to {corpus.counts[2]}, or give more text."
        )
    if not kept.has_neighbours():
        raise InputError("No line has two known words side by side: give running text, not a list of words.")
    if settings.method == "svd" and settings.dim > size:
        raise InputError(f"An SVD of {size} words has at most {size} dimensions: lower the dimension (dim).")
    if size * settings.dim > (UPLOAD_NUMBERS if corpus.is_limited else MOST_NUMBERS):
        raise InputError(
            f"{size:,} words are too many for {settings.dim} dimensions: raise the minimum count."
        )
    return kept
