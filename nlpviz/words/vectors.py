"""Word vectors, and the questions that their cosines answer."""

import difflib
import io
import unicodedata
import zipfile
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice
from typing import Self, Unpack

import numpy as np
from numpy.typing import NDArray

from nlpviz.core.errors import InputError
from nlpviz.core.plotted import Plotted
from nlpviz.core.progress import Progress, Report, ignore
from nlpviz.io.files import Source
from nlpviz.io.reader import TableOptions
from nlpviz.io.store import Stored
from nlpviz.io.user_tables import Column
from nlpviz.textbook.cosine import analogy, length, unit
from nlpviz.words.labels import labelled
from nlpviz.words.projection import flatten, neighbours_kept
from nlpviz.words.traces import Angle, Parallelogram, Projection, Ranking, WordGroup

Floats = NDArray[np.float32]
Word = str | int  # a word, or its row: several rows may have one label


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
    numbered: int = 0  # how many rows a file without words had; the words are then the rows' numbers

    def __repr__(self) -> str:
        return f"Vectors({len(self):,} words, {self.dim} dimensions)"

    def __len__(self) -> int:
        return len(self.words)

    def __contains__(self, word: str) -> bool:
        return self.find(word) is not None

    def __getitem__(self, word: Word) -> Floats:
        return self.matrix[self.row(word)]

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

    @cached_property
    def chance(self) -> float:
        """The cosine that a word's nearest neighbour would have, half the time, if all vectors were random."""
        from scipy.special import betaincinv

        half = max(self.dim - 1, 1) / 2  # (1 + cos) / 2 follows the distribution Beta(half, half)
        return float(2 * betaincinv(half, half, 0.5 ** (1 / max(len(self) - 1, 1))) - 1)

    def find(self, word: str) -> int | None:
        """The row of the word as typed, or else in any case."""
        return self.index[word] if word in self.index else self.caseless.get(plain(word.strip()))

    def row(self, word: Word) -> int:
        if not isinstance(word, str):
            return range(len(self))[word]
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
            for known in islice(reversed(self.caseless), 500_000)  # the commonest first
            if abs(len(known) - len(word)) <= 2 and (known[:1] == word[:1] or known[-2:] == word[-2:])
        )
        close = difflib.get_close_matches(word, islice(alike, 20_000), k, 0.7)
        return [self.words[self.caseless[near]] for near in close]

    def similarity(self, a: str, b: str) -> float:
        """cos(a, b) = a·b / |a||b|"""
        return float(unit(self[a]) @ unit(self[b]))

    def angle(self, a: str, b: str) -> Angle:
        """The cosine of two words, with its working."""
        rows = [self.row(a), self.row(b)]
        if not self.matrix[rows].any(1).all():
            raise InputError("A vector of zeros has no direction, so it has no cosine.")
        return Angle((self.words[rows[0]], self.words[rows[1]]), self.matrix[rows])

    def nearest_rows(self, vector: Floats, k: int, without: Sequence[int] = ()) -> dict[int, float]:
        """The k rows, other than `without`, that have the largest cosine with this vector; and each cosine."""
        if k < 1:
            raise InputError(f"k is {k}, and must be at least 1.")
        cosines = self.matrix @ unit(vector) / self.lengths
        rows = [row for row in largest(cosines, k + len(without)).tolist() if row not in without]
        return {row: float(cosines[row]) for row in rows[:k]}

    def nearest(self, vector: Floats, k: int = 10, *, without: Sequence[int] = ()) -> Ranking:
        return [(self.words[row], cosine) for row, cosine in self.nearest_rows(vector, k, without).items()]

    def neighbours(self, word: Word, k: int = 10) -> Ranking:
        return self.nearest(self[word], k, without=[self.row(word)])

    def neighbourhood(self, word: Word, k: int) -> list[int]:
        """The k rows nearest to a word, its own among them."""
        return list(self.nearest_rows(self[word], k))

    def analogy(self, a: str, b: str, c: str, k: int = 10) -> Ranking:
        """a is to b as c is to what? The words nearest to b - a + c, other than those three."""
        rows = [self.row(word) for word in (a, b, c)]
        return self.nearest(analogy(*self.matrix[rows]), k, without=rows)

    def parallelogram(self, a: str, b: str, c: str, k: int = 8) -> Parallelogram:
        """An analogy in the plane through a, b and c, where b - a + c lies too, so the four corners are exact."""
        rows = [self.row(word) for word in (a, b, c)]
        x_a, x_b, x_c = unit(self.matrix[rows])
        target = analogy(*self.matrix[rows])
        if not (found := self.nearest_rows(target, k, rows)):
            raise InputError("These vectors have no other word to answer with.")
        given = tuple(self.words[row] for row in rows)
        answers = [(self.words[row], cosine) for row, cosine in found.items()]
        Q, R = np.linalg.qr(np.stack([x_b - x_a, x_c - x_a], 1))
        basis = np.pad(Q * np.where(R.diagonal() < 0, -1, 1), ((0, 0), (0, 2 - Q.shape[1])))
        x, is_flat = unit(self.matrix[[*rows, *found]]), self.dim == 2
        points = x if is_flat else (x - x_a) @ basis
        corner = points[1] - points[0] + points[2]
        best, nearest = next(iter(found)), self.nearest(target, 1)[0]
        alone = next(
            (given[i] for i in (2, 1) if best in self.nearest_rows(self.matrix[rows[i]], 1, rows)), ""
        )
        return Parallelogram(given, answers, points, corner, nearest, self.chance, alone, is_flat)

    def group(self, words: Iterable[Word]) -> WordGroup:
        """Some words, each once, to compare with each other."""
        rows = list(dict.fromkeys(map(self.row, words)))
        return WordGroup(tuple(self.words[row] for row in rows), rows, len(self), unit(self.matrix[rows]))

    def odd_one_out(self, words: Sequence[str]) -> Ranking:
        """Each word's cosine with the mean of them all, the least fitting first."""
        return self.group(words).fits()

    def project(
        self,
        words: Iterable[Word],
        method: str = "PCA",
        *,
        also: Word | None = None,
        dims: int = 2,
        seed: int = 0,
        reach: int = 15,
        report: Report = ignore,
    ) -> Projection:
        """A map of these words, and `also` one more. `reach` is t-SNE's perplexity, or UMAP's neighbours."""
        group = self.group(words if also is None else [*words, also])
        report(Progress(0.1, f"{len(group.rows):,} words by {method}"))
        points, axes = flatten(group.directions, method, dims, seed, reach, report)
        return Projection(method, self, group, points, axes, *neighbours_kept(group.directions, points))

    def project_onto(self, axes: Sequence[Sequence[Sequence[str]]], words: Iterable[Word]) -> Projection:
        """The words' cosines with two axes. An axis is a list of word pairs: the mean of their differences."""
        group = self.group(words)
        if len(group.rows) < 2:
            raise InputError("A map needs at least 2 words.")
        directions = np.array([sum(unit(self[b]) - unit(self[a]) for a, b in pairs) for pairs in axes])
        if not directions.any(1).all():
            raise InputError("An axis has no direction: its two ends are the same.")
        names = tuple(f"{a}  ←  cosine  →  {b}" for (a, b), *_ in axes)
        points = group.directions @ unit(directions).T
        return Projection("Own axes", self, group, points, names, *neighbours_kept(group.directions, points))

    def pair_agreement(self, pairs: Sequence[Sequence[str]]) -> float:
        """The mean cosine between the differences of two or more pairs: 1 if all point the same way."""
        steps = unit(np.array([unit(self[b]) - unit(self[a]) for a, b in pairs]))
        return float((steps @ steps.T)[np.triu_indices(len(steps), 1)].mean())

    def with_labels(
        self, path: Source, *, names: Column | bool | None = None, **options: Unpack[TableOptions]
    ) -> "Vectors":
        """With the columns of a file as labels. `names` is its column of words, or False for none.

        Rows are matched to the vectors by their words. If either side has none, there is one row a vector.
        """
        vectors = labelled(self, path, names, **options)
        vectors.find("")  # indexes the words now, and not at the first question
        return vectors

    def to_word2vec(self) -> bytes:
        """A file in word2vec's text format. Spaces in a word become underscores, as its readers need."""
        words = ("_".join(word.split()) or "_" for word in self.words)
        lines = (f"{word} {line}\n" for word, line in zip(words, self._lines(" "), strict=True))
        return f"{len(self)} {self.dim}\n{''.join(lines)}".encode()

    def to_projector(self) -> bytes:
        """A zip of the Embedding Projector's two files, vectors.tsv and metadata.tsv."""
        columns = {"word": self.words, **self.labels}
        rows = [*([columns] if len(columns) > 1 else []), *zip(*columns.values(), strict=True)]
        metadata = ["\t".join(" ".join(cell.split()) for cell in row) for row in rows]
        packed = io.BytesIO()
        with zipfile.ZipFile(packed, "w") as archive:  # a ZipInfo has a fixed date, so the bytes repeat
            for name, lines in (("vectors.tsv", self._lines("\t")), ("metadata.tsv", metadata)):
                archive.writestr(zipfile.ZipInfo(name), "\n".join(lines) + "\n", zipfile.ZIP_DEFLATED, 1)
        return packed.getvalue()

    def _lines(self, separator: str) -> list[str]:
        row = separator.join(["%.9g"] * self.dim)  # nine digits give a float32 back exactly
        return [row % tuple(vector.tolist()) for vector in self.matrix]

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


def numbered(matrix: Floats, is_read: NDArray[np.bool_] | None = None) -> Vectors:
    """Vectors without words. Each has its row's number in the file, where `is_read` marks the rows that were kept."""
    is_read = np.ones(len(matrix), bool) if is_read is None else is_read
    return Vectors(tuple(map(str, (np.flatnonzero(is_read) + 1).tolist())), matrix, numbered=len(is_read))
