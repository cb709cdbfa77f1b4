"""Text as one stream of word numbers, the same for counting models and for networks."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import repeat

import numpy as np
from numpy.typing import NDArray

UNKNOWN, START, END = "<unk>", "<s>", "</s>"

Ids = NDArray[np.int64]


@dataclass(frozen=True)
class Vocabulary:
    """The words that a model can predict. UNKNOWN stands for all others."""

    words: tuple[str, ...]

    @classmethod
    def of(cls, words: Sequence[str] | Counter[str], size: int | None = None) -> "Vocabulary":
        """UNKNOWN, END and the commonest words: `size` in all."""
        common = (word for word, _ in Counter(words).most_common())
        return cls(tuple(dict.fromkeys([UNKNOWN, END, *common]))[:size])

    @cached_property
    def index(self) -> dict[str, int]:
        return {word: i for i, word in enumerate(self.words)}

    @property
    def end(self) -> int:
        return self.index[END]

    @property
    def unknown(self) -> int:
        return self.index[UNKNOWN]

    def __len__(self) -> int:
        return len(self.words)

    def encode(self, words: Sequence[str]) -> Ids:
        return np.fromiter(map(self.index.get, words, repeat(self.unknown)), np.int64, len(words))
