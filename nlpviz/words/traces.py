"""Results as data."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nlpviz.core.plotted import Plotted
from nlpviz.words.corpus import Corpus
from nlpviz.words.settings import Settings, State
from nlpviz.words.vectors import Vectors

Array = NDArray[Any]


@dataclass(frozen=True, eq=False)
class AnalogyScores(Plotted):
    name: str
    categories: Array  # (question,)
    covered: Array  # (question,): all four words are known. The rest have one entry a covered question.
    questions: Array  # (covered, 4) words
    guesses: Array
    right: Array
    ranks: Array  # of the expected word among the answers

    @property
    def accuracy(self) -> float:
        return float(self.right.mean())

    @property
    def coverage(self) -> float:
        return float(self.covered.mean())

    def by_category(self) -> dict[str, tuple[int, int, int]]:
        """Category -> how many questions are right, covered and asked."""
        answered = self.categories[self.covered]
        return {
            name: (
                int(self.right[answered == name].sum()),
                int((answered == name).sum()),
                int((self.categories == name).sum()),
            )
            for name in dict.fromkeys(self.categories.tolist())
        }

    def worst(self, k: int = 50, category: str = "") -> Array:
        """The mistakes whose expected word ranks lowest, one for each such word."""
        wrong = np.flatnonzero(~self.right & ((self.categories[self.covered] == category) | (not category)))
        wrong = wrong[np.argsort(-self.ranks[wrong], kind="stable")]
        firsts = np.unique(self.questions[wrong, 3], return_index=True)[1]
        return wrong[np.sort(firsts)[:k]]


@dataclass(frozen=True, eq=False)
class SimilarityScores(Plotted):
    name: str
    asked: int
    pairs: Array  # (covered, 2) words
    human: Array
    cosines: Array
    human_ranks: Array
    cosine_ranks: Array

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


@dataclass(frozen=True, eq=False)
class History:
    """Some words' vectors at each report of a training run."""

    words: tuple[str, ...]
    epochs: tuple[float, ...]
    losses: tuple[float, ...]
    snapshots: tuple[Array, ...]  # each (word, d)

    def after(self, epoch: float, loss: float, snapshot: Array) -> "History":
        return History(self.words, (*self.epochs, epoch), (*self.losses, loss), (*self.snapshots, snapshot))


@dataclass(frozen=True, eq=False)
class Run(Plotted):
    settings: Settings
    corpus: Corpus
    state: State  # the last
    vectors: Vectors
    history: History
    seconds: float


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
class GloveFit(Plotted):  # each field is (pair,)
    centres: Array
    contexts: Array
    counts: Array  # X_ij
    weights: Array  # f(X_ij)
    dots: Array  # v_i·u_j
    biases: Array  # b_i + b̃_j

    @property
    def losses(self) -> Array:
        return np.asarray(self.weights * (self.dots + self.biases - np.log(self.counts)) ** 2 / 2)


@dataclass(frozen=True, eq=False)
class TfIdf(Plotted):
    documents: tuple[str, ...]
    terms: tuple[str, ...]
    counts: Any  # sparse (document, term)
    df: Array  # (term,): how many documents hold it
    idf: Array  # (term,)
    lengths: Array  # (document,): of tf × idf, before it is scaled to 1
    weights: Any  # sparse (document, term)
    sublinear: bool

    @cached_property
    def columns(self) -> dict[str, int]:
        return {term: column for column, term in enumerate(self.terms)}

    def titles(self, rows: Iterable[int], width: int = 34) -> tuple[str, ...]:
        """Each document's number, and how it starts."""
        starts = ((row, " ".join(self.documents[row][: 4 * width].split())) for row in rows)
        return tuple(f"{row + 1}. {start[:width]}{'…' * (len(start) > width)}" for row, start in starts)

    def similarities(self, rows: Array) -> Array:
        """The cosines among some documents: their vectors have length 1."""
        return np.asarray((self.weights[rows] @ self.weights[rows].T).toarray())


@dataclass(frozen=True, eq=False)
class Search(Plotted):
    rows: Array  # the best documents, in order
    titles: tuple[str, ...]
    terms: tuple[str, ...]
    parts: Array  # (document, term): a row sums to the document's cosine with the query
    unknown: tuple[str, ...]


@dataclass(frozen=True, eq=False)
class Update:
    rows: Array  # the rows of U that take part; the next three have one entry each
    scores: Array  # u_w·v_c
    predictions: Array  # ŷ_w
    targets: Array  # t_w
    loss: float
    observed: Array  # u_o
    expected: Array  # Σ ŷ_w u_w
    context_steps: Array  # (row, d): -∂J/∂u_w


@dataclass(frozen=True, eq=False)
class Microscope(Plotted):
    words: tuple[str, ...]
    ids: Array  # the text
    centre: int  # positions in the text
    context: int
    window: int
    alpha: float
    U: Array
    V: Array
    updates: tuple[Update, Update]  # these three hold the full softmax, then negative sampling
    matrices: tuple[tuple[Array, Array], tuple[Array, Array]]  # U and V after the step
    after: tuple[Update, Update]  # the same pair, scored again


@dataclass(frozen=True, eq=False)
class Projection(Plotted):
    method: str
    words: tuple[str, ...]
    points: Array  # (word, 2 or 3)
    axes: tuple[str, ...]
    kept: Array  # (word,): the share of its k nearest shown words that are also nearest on the map
    k: int


@dataclass(frozen=True, eq=False)
class Parallelogram(Plotted):
    given: tuple[str, ...]  # a, b, c
    answers: list[tuple[str, float]]
    points: Array  # (3 + answer, 2)
    target: Array  # b - a + c
    unbarred: tuple[str, float]  # the nearest word when a, b and c may answer too


@dataclass(frozen=True, eq=False)
class Paths(Plotted):
    words: tuple[str, ...]
    epochs: tuple[float, ...]
    losses: tuple[float, ...]
    points: Array  # (snapshot, word, 2)


@dataclass(frozen=True, eq=False)
class Sliding(Plotted):
    words: tuple[str, ...]
    ids: Array  # the text
    windows: tuple[tuple[int, tuple[int, ...]], ...]  # each step's centre and context positions
    matrices: Array  # (step, word, word): the counts so far
