"""Word vectors, and the questions that their cosines answer."""

import difflib
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice
from typing import Self

import numpy as np
from numpy.typing import NDArray

from nlpviz.core.errors import InputError
from nlpviz.core.plotted import Plotted
from nlpviz.io.store import Stored
from nlpviz.textbook.cosine import length, unit

Floats = NDArray[np.float32]
Ranking = list[tuple[str, float]]


def plain(word: str) -> str:
    """In lower case, with accents written one way."""
    return unicodedata.normalize("NFC", word.lower())


def _first_rows(words: Sequence[str]) -> dict[str, int]:
    return dict(zip(reversed(words), range(len(words) - 1, -1, -1), strict=True))


def largest(scores: NDArray[np.floating], k: int) -> NDArray[np.intp]:
    """Where the k largest scores are, largest first."""
    sample = np.sort(scores[::64])  # its k-th largest is a floor that few of the scores reach
    top = np.flatnonzero(scores >= (sample[-k] if k <= len(sample) else -np.inf))
    return top[np.argsort(-scores[top], kind="stable")[:k]]


@dataclass(frozen=True, eq=False, repr=False)
class Vectors(Plotted):
    words: tuple[str, ...]  # by custom, the commonest first
    matrix: Floats  # (word, dimension)
    labels: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # more columns, one entry a word
    note: str = ""  # what reading the file had to leave out

    def __repr__(self) -> str:
        return f"Vectors({len(self):,} words, {self.dim} dimensions)"

    def __len__(self) -> int:
        return len(self.words)

    def __contains__(self, word: str) -> bool:
        return self.find(word) is not None

    def __getitem__(self, word: str) -> Floats:
        vector: Floats = self.matrix[self.row(word)]
        return vector

    @property
    def dim(self) -> int:
        return int(self.matrix.shape[1])

    @cached_property
    def index(self) -> dict[str, int]:
        """Each word's row; the first, if it has several."""
        return _first_rows(self.words)

    @cached_property
    def caseless(self) -> dict[str, int]:
        """The first row for each word in lower case."""
        folded = tuple(map(plain, self.words))
        return self.index if folded == self.words else _first_rows(folded)

    @cached_property
    def lengths(self) -> Floats:
        return length(self.matrix)

    def find(self, word: str) -> int | None:
        """The row of the word as typed, or else in any case."""
        return self.index[word] if word in self.index else self.caseless.get(plain(word.strip()))

    def row(self, word: str) -> int:
        if (row := self.find(word)) is not None:
            return row
        if not word.strip():
            raise InputError("A word is missing: type one in each box.")
        near = ", ".join(self.spellings(word))
        advice = f"; near spellings are {near}" if near else ""
        raise InputError(f"“{word[:60]}” is not among the {len(self):,} words{advice}.")

    def spellings(self, word: str, k: int = 5) -> list[str]:
        """Known words that are spelt like this one. Most slips leave the length and one end nearly right."""
        word = plain(word.strip())
        alike = (
            known
            for known in reversed(self.caseless)  # the commonest first
            if abs(len(known) - len(word)) <= 2 and (known[:1] == word[:1] or known[-2:] == word[-2:])
        )
        close = difflib.get_close_matches(word, islice(alike, 20_000), k, 0.7)
        return [self.words[self.caseless[near]] for near in close]

    def similarity(self, a: str, b: str) -> float:
        """cos(a, b) = a·b / |a||b|"""
        return float(unit(self[a]) @ unit(self[b]))

    def cosines(self, vector: Floats) -> Floats:
        """Every word's, with this vector."""
        return self.matrix @ unit(vector) / self.lengths

    def nearest_rows(self, vector: Floats, k: int, without: Sequence[int] = ()) -> dict[int, float]:
        """The k rows that have the largest cosine with this vector, but for some, each with its cosine."""
        if k < 1:
            raise InputError(f"k is {k}, and must be at least 1.")
        cosines = self.cosines(vector)
        rows = [row for row in largest(cosines, k + len(without)).tolist() if row not in without]
        return {row: float(cosines[row]) for row in rows[:k]}

    def nearest(self, vector: Floats, k: int = 10, *, without: Sequence[int] = ()) -> Ranking:
        return [(self.words[row], cosine) for row, cosine in self.nearest_rows(vector, k, without).items()]

    def neighbours(self, word: str, k: int = 10) -> Ranking:
        return self.nearest(self[word], k, without=[self.row(word)])

    def analogy(self, a: str, b: str, c: str, k: int = 10) -> Ranking:
        """a is to b as c is to what? The words nearest to b - a + c, other than those three."""
        rows = [self.row(word) for word in (a, b, c)]
        x_a, x_b, x_c = unit(self.matrix[rows])
        return self.nearest(x_b - x_a + x_c, k, without=rows)

    def odd_one_out(self, words: Sequence[str]) -> Ranking:
        """Each word's cosine with the mean of them all, the least fitting first."""
        rows = list(dict.fromkeys(self.row(word) for word in words))
        if len(rows) < 3:
            raise InputError("Odd one out needs at least three different words.")
        x = unit(self.matrix[rows])
        cosines = x @ unit(x.mean(0))
        return [(self.words[rows[i]], float(cosines[i])) for i in np.argsort(cosines)]

    def to_stored(self) -> Stored:
        labels = {name: list(column) for name, column in self.labels.items()}
        return Stored("word-vectors", {"words": list(self.words), "labels": labels}, {"matrix": self.matrix})

    @classmethod
    def from_stored(cls, stored: Stored) -> Self:
        words = tuple(map(str, stored.settings["words"]))
        labels = {name: tuple(map(str, column)) for name, column in stored.settings["labels"].items()}
        matrix = stored.arrays["matrix"].astype(np.float32, copy=False)
        if matrix.ndim != 2 or any(len(column) != len(matrix) for column in (words, *labels.values())):
            raise ValueError("one row a word")
        return cls(words, matrix, labels)
