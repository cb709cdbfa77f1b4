"""Results as data."""

from __future__ import annotations

import contextlib
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from nlpviz.core.errors import InputError
from nlpviz.core.plotted import Plotted
from nlpviz.io.tables import Columns
from nlpviz.textbook import cooccurrence
from nlpviz.textbook.cosine import length, unit
from nlpviz.textbook.skip_gram import Update
from nlpviz.words.projection import pca, turned

if TYPE_CHECKING:
    from nlpviz.words.questions import Pairs
    from nlpviz.words.vectors import Vectors

Array = NDArray[Any]
Ranking = list[tuple[str, float]]  # words with their cosines


@dataclass(frozen=True, eq=False)
class AnalogyScores(Plotted):
    name: str
    categories: Array  # (question,)
    covered: Array  # (question,): all four words are known. The rest have one entry a covered question.
    questions: Array  # (covered, 4) words
    guesses: Array
    right: Array
    ranks: Array  # of the expected word among the answers
    every: Sequence[Sequence[str]]  # (question, 4) words
    vocabulary: int  # how many words may answer

    @property
    def accuracy(self) -> float:
        return float(self.right.mean())

    @property
    def coverage(self) -> float:
        return float(self.covered.mean())

    def by_category(self) -> dict[str, tuple[int, int, int]]:
        """Category -> how many questions are right, covered and asked."""
        answered = self.categories[self.covered]
        right, covered, asked = map(Counter, (answered[self.right], answered, self.categories))
        return {str(name): (right[name], covered[name], asked[name]) for name in asked}

    def worst(self, k: int = 50, category: str = "") -> Array:
        """The mistakes whose expected word ranks lowest, one for each such word."""
        wrong = np.flatnonzero(~self.right & ((self.categories[self.covered] == category) | (not category)))
        wrong = wrong[np.argsort(-self.ranks[wrong], kind="stable")]
        firsts = np.unique(self.questions[wrong, 3], return_index=True)[1]
        return wrong[np.sort(firsts)[:k]]

    def to_columns(self) -> Columns:
        """One row for each question of the test, in its order. Those that were not asked have no answer."""
        answers = {"answer given": self.guesses, "right": self.right, "rank of d": self.ranks}
        words = {name: [question[i] for question in self.every] for i, name in enumerate("abcd")}
        return {"category": self.categories.tolist(), **words, **_spread(answers, self.covered)}


@dataclass(frozen=True, eq=False)
class SimilarityScores(Plotted):
    name: str
    test: Pairs
    covered: Array  # (pair,): both words are known. The rest have one entry a covered pair.
    pairs: Array  # (covered, 2) words
    human: Array
    cosines: Array
    human_ranks: Array
    cosine_ranks: Array

    @property
    def asked(self) -> int:
        return len(self.covered)

    @property
    def spearman(self) -> float:
        return float(np.corrcoef(self.human_ranks, self.cosine_ranks)[0, 1])

    @property
    def pearson(self) -> float:
        return float(np.corrcoef(self.human, self.cosines)[0, 1])

    @property
    def coverage(self) -> float:
        return len(self.pairs) / self.asked

    def worst(self, k: int = 50) -> Array:
        """The pairs that people and cosines rank most differently."""
        return np.argsort(-abs(self.human_ranks - self.cosine_ranks), kind="stable")[:k]

    def to_columns(self) -> Columns:
        """One row for each pair of the test, in its order. A pair with an unknown word has no cosine."""
        words, others = zip(*self.test.pairs, strict=True)
        given = {"word": words, "other word": others, "people's score": self.test.scores}
        return {**given, **_spread({"cosine": self.cosines}, self.covered)}


def _spread(columns: Mapping[str, Array], covered: Array) -> Columns:
    """The columns with an empty cell for each question that is not covered."""
    spread = {name: np.full(len(covered), "", object) for name in columns}
    for name, values in columns.items():
        spread[name][covered] = values
    return spread


@dataclass(frozen=True, eq=False)
class History(Plotted):
    """Some words' vectors at each report of a training run."""

    words: tuple[str, ...]
    epochs: tuple[float, ...]
    losses: tuple[float, ...]
    snapshots: tuple[Array, ...]  # each (word, d)

    def after(self, epoch: float, loss: float, snapshot: Array) -> History:
        return History(self.words, (*self.epochs, epoch), (*self.losses, loss), (*self.snapshots, snapshot))

    def paths(self, words: Sequence[str]) -> Array:
        """(snapshot, word, 2): the words on a plane that turns a little at a time towards their PCA.

        Fresh PCAs would flip and swap their axes. No picture here depends on a later snapshot, so the map
        that is drawn during training is the one that is scrubbed through afterwards.
        """
        rows, frames, basis = [self.words.index(word) for word in words], [], None
        for snapshot in self.snapshots:
            x = unit(snapshot[rows].astype(np.float32))
            x -= x.mean(0)
            if basis is None:
                basis = pca(x)[0]
            basis = turned(np.linalg.qr(x.T @ (x @ basis))[0], basis)  # one step of the power method
            frames.append(x @ basis)
        return np.array(frames)


@dataclass(frozen=True, eq=False)
class Race(Plotted):
    measure: str
    curves: Mapping[str, tuple[list[float], list[float]]]  # method -> seconds, quality
    cases: int = 0  # the questions, pairs or words that every method is scored on
    dim: int = 0  # of every method's vectors


@dataclass(frozen=True, eq=False)
class VectorSets(Plotted):
    sets: Mapping[str, Vectors]  # of the same words, by title


@dataclass(frozen=True, eq=False)
class Factors(Plotted):
    vectors: Vectors
    spectrum: Array  # the largest singular values, falling
    energy: float  # the sum of all the squared singular values
    filled: float  # the share of X that is not zero

    @property
    def kept(self) -> Array:
        """The share of ‖X‖² in the first 1, 2, ... dimensions."""
        return np.minimum(np.cumsum(self.spectrum.astype(float) ** 2) / self.energy, 1)


@dataclass(frozen=True, eq=False)
class GloveFit(Plotted):
    curve: tuple[Array, Array]  # x and f(x), to twice the count of full weight. The other fields are (pair,).
    centres: Array
    contexts: Array
    counts: Array  # X_ij
    weights: Array  # f(X_ij)
    dots: Array  # v_i·u_j
    biases: Array  # b_i + b̃_j
    losses: Array
    total: int  # pairs in the corpus


@dataclass(frozen=True, eq=False)
class Matches(Plotted):
    rows: Array  # the best documents, in order
    titles: list[str]
    terms: tuple[str, ...]
    parts: Array  # (document, term): a row sums to the document's cosine with the query
    unknown: tuple[str, ...]
    cosines: Array  # of all the documents
    share: float  # of the query's squared weight that lies on terms of the best document

    def to_columns(self) -> Columns:
        """Every document's cosine with the query."""
        return {"document": range(1, len(self.cosines) + 1), "cosine": self.cosines}


@dataclass(frozen=True, eq=False)
class WindowCounts(Plotted):
    words: tuple[str, ...]
    ids: Array  # the text
    windows: tuple[tuple[int, list[int]], ...]  # each step's centre and context positions
    sums: tuple[list[float], ...]  # each step's new X[centre, context], for each of those contexts

    def changes(self, step: int) -> dict[tuple[int, int], float]:
        """The cells that a step adds to, with their new values."""
        centre, contexts = self.windows[step]
        cells = ((int(self.ids[centre]), int(self.ids[at])) for at in contexts)
        return dict(zip(cells, self.sums[step], strict=True))

    def cells(self, steps: int | None = None) -> dict[tuple[int, int], float]:
        """The cells that are not zero after so many steps, or at the end."""
        return {cell: x for step in range(len(self.sums))[:steps] for cell, x in self.changes(step).items()}

    def totals(self) -> Array:
        """(word,): the sum of each row. The matrix is symmetric, so these are the columns' sums too."""
        cells = self.cells()
        return np.bincount([i for i, _ in cells], list(cells.values()), len(self.words))

    def ppmi(self) -> dict[tuple[int, int], float]:
        """The PPMI of each cell whose count is not zero."""
        cells, totals = self.cells(), self.totals()
        a, b = totals[np.array(list(cells))].T
        values = cooccurrence.ppmi(np.array(list(cells.values())), a, b, totals.sum())
        return dict(zip(cells, values.tolist(), strict=True))

    @cached_property
    def matrices(self) -> Array:
        """(step, word, word): the counts so far. It is large for a long text, where `cells` is not."""
        matrices = np.zeros((len(self.windows), len(self.words), len(self.words)))
        for step in range(len(matrices)):
            for (i, j), x in self.changes(step).items():
                matrices[step:, i, j] = x
        return matrices


class Step(NamedTuple):
    update: Update
    U: Array  # these three are after the step
    V: Array
    loss: float


@dataclass(frozen=True, eq=False)
class OneUpdate(Plotted):
    words: tuple[str, ...]
    ids: Array  # the text
    centre: int  # positions in the text
    context: int
    window: int
    alpha: float
    U: Array
    V: Array
    softmax: Step
    sampled: Step


@dataclass(frozen=True, eq=False)
class Angle(Plotted):
    words: tuple[str, str]
    vectors: Array  # (2, d)

    @property
    def products(self) -> Array:
        """(d,): the terms of the dot product."""
        return np.prod(self.vectors, 0)

    @property
    def lengths(self) -> Array:
        return length(self.vectors)

    @property
    def cosine(self) -> float:
        a, b = unit(self.vectors)
        return float(np.clip(a @ b, -1, 1))

    @property
    def degrees(self) -> float:
        return float(np.degrees(np.arccos(self.cosine)))


@dataclass(frozen=True, eq=False)
class WordGroup(Plotted):
    words: tuple[str, ...]
    rows: list[int]  # where each word's one-hot vector has its 1
    size: int  # of the vocabulary
    directions: Array  # (word, d), of length 1

    def fits(self) -> Ranking:
        """Each word's cosine with the mean of them all, the least fitting first."""
        if len(self.rows) < 3:
            raise InputError("Odd one out needs at least three different words.")
        cosines = self.directions @ unit(self.directions.mean(0))
        return [(self.words[i], float(cosines[i])) for i in np.argsort(cosines)]


@dataclass(frozen=True, eq=False)
class Projection(Plotted):
    method: str
    vectors: Vectors
    group: WordGroup  # the words on the map
    points: Array  # (word, 2 or 3)
    axes: tuple[str, ...]
    kept: Array  # (word,): the share of its k nearest shown words that are also nearest on the map
    k: int

    def clusters(self, k: int) -> list[str]:
        """Each word's cluster, by k-means in the full space. A cluster is named after its commonest word."""
        from scipy.cluster.vq import kmeans, vq

        x = self.group.directions
        numbers = vq(x, kmeans(x, min(k, len(x)), iter=5, rng=0)[0])[0]
        names = {numbers[i]: self.group.words[i] for i in np.argsort(self.group.rows)[::-1]}
        if len(set(names.values())) < len(names):  # several rows may have one label
            names = {n: f"{name} ({n + 1})" for n, name in names.items()}
        return [f"like {names[n]}" for n in numbers]

    def silhouette(self, groups: Sequence[str]) -> float:
        """How far apart the groups stand, by cosine: near 1 if they are distinct, and near 0 if they merge."""
        x, (_, own, sizes) = self.group.directions, np.unique(groups, return_inverse=True, return_counts=True)
        if len(sizes) < 2:
            return 0.0
        is_member = own[:, None] == np.arange(len(sizes))
        distances = sizes - x @ (x.T @ is_member)  # (word, group): the sum of 1 - cos over its members
        a = distances[is_member] / np.maximum(sizes[own] - 1, 1)  # the mean distance to its own group
        b = np.where(is_member, np.inf, distances / sizes).min(1)  # and to the nearest other
        return float(np.mean((sizes[own] > 1) * (b - a) / np.maximum(np.maximum(a, b), 1e-6)))

    def labels(self, column: str) -> list[str] | Array:
        """Each word's label in a column of the vectors' labels. Many different numbers stay numbers."""
        labels = [self.vectors.labels[column][row] for row in self.group.rows]
        if len(set(labels)) > 7:
            with contextlib.suppress(ValueError):
                return np.array([label or "nan" for label in labels], float)
        return labels


@dataclass(frozen=True, eq=False)
class Neighbourhoods(Plotted):
    near: tuple[list[str], list[str]]  # a word's nearest in each of two sets, of the words that both know
    maps: tuple[Projection, Projection]  # of the word, and then all those


@dataclass(frozen=True, eq=False)
class Parallelogram(Plotted):
    given: tuple[str, ...]  # a, b, c
    answers: Ranking
    points: Array  # (3 + answer, 2)
    target: Array  # b - a + c
    nearest: tuple[str, float]  # the answer if a, b and c may answer too
    chance: float  # the best cosine that random vectors would give
    alone: str  # b or c, if the answer is also its nearest other word
    is_flat: bool = False  # the vectors have two dimensions, and `points` are their own coordinates
