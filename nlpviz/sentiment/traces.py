"""What the sentiment models give back."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from nlpviz.core.plotted import Plotted
from nlpviz.io.tables import Columns, unused_name

if TYPE_CHECKING:
    import pyarrow as pa

Floats = NDArray[np.floating]
CLASSES = ("negative", "positive")
WEAK = 0.6  # a verdict or a span with less probability than this is called weak


@dataclass(frozen=True, eq=False)
class Verdict(Plotted):
    """One text's verdict and its reasons. Scores are log-odds z, so that P(positive) = σ(z)."""

    tokens: tuple[str, ...]
    unknown: NDArray[np.bool_]  # (token,): read as <unk>
    z: float
    so_far: Floats  # (token,): P(positive) if the text stopped after this token
    occlusion: Floats  # (token,): z minus z with this token hidden
    gradient: Floats  # (token,): ∂z/∂x_t · (x_t - the vector of <unk>)
    states: Floats  # (layer, direction, token, unit)
    passages: int
    unknown_share: float = 0.0  # of the words

    @property
    def probability(self) -> float:
        return float(1 / (1 + np.exp(-self.z)))


class Span(NamedTuple):
    start: int
    end: int  # one past the last word
    positive: bool

    @property
    def polarity(self) -> str:
        return CLASSES[self.positive]


@dataclass(frozen=True)
class Opinions(Plotted):
    tokens: tuple[str, ...]
    spans: tuple[Span, ...]
    probabilities: Floats  # (token, tag)
    shape: str  # of the tagger
    unknown_share: float = 0.0  # of the words


@dataclass(frozen=True)
class ShapeScores(Plotted):
    """The bundled opinion taggers' test scores, in percent."""

    scores: dict[str, float]  # by "shape: measure"


class Agreement(NamedTuple):
    precision: float
    recall: float

    @property
    def f1(self) -> float:
        return 2 * self.precision * self.recall / (self.precision + self.recall or 1)


class Neighbour(NamedTuple):
    word: str
    cosine: float
    z: float  # the classifier's score for the word alone


@dataclass(frozen=True)
class Drift(Plotted):
    """Pairs of words before and after the task has moved their vectors."""

    pairs: tuple[tuple[str, str], ...]
    cosines: Floats  # (before or after, pair)
    places: Floats  # (before or after, pair, word of the pair): along the direction of sentiment
    neighbours: tuple[tuple[Neighbour, ...], ...]  # of the first word: before, after
    reach: float = 0.0  # the farthest place of any common word, which gives all pairs one scale


@dataclass(frozen=True)
class Reviews:
    """A text for each row of a file. A label is 1 (positive), 0 (negative), or NaN where it is missing or neutral."""

    texts: tuple[str, ...]
    labels: Floats
    reading: str  # how the file was understood
    cells: "pa.Table | None" = None  # the file's own columns, a row for each text
    numbers: NDArray[np.int64] | None = None  # of the texts' rows in the file


@dataclass(frozen=True)
class Scored(Plotted):
    reviews: Reviews
    probabilities: Floats  # (text,); NaN for a row with no text
    unknown_share: float = 0.0  # of the first texts' words

    @cached_property
    def confusion(self) -> NDArray[np.intp]:
        """Counts as (label, verdict), negative first."""
        known = ~np.isnan(self.reviews.labels + self.probabilities)
        cells = 2 * self.reviews.labels[known].astype(int) + (self.probabilities[known] > 0.5)
        return np.bincount(cells, minlength=4).reshape(2, 2)

    @property
    def accuracy(self) -> float:
        return float(self.confusion.trace() / max(self.confusion.sum(), 1))

    @property
    def baseline(self) -> float:
        """The accuracy of always giving the commoner label."""
        return float(self.confusion.sum(1).max() / max(self.confusion.sum(), 1))

    def worst_first(self, cell: tuple[str, str] | None = None) -> NDArray[np.intp]:
        """The texts' rows, from the worst mistake down. `cell` keeps those of one (label, verdict)."""
        p, labels = self.probabilities, self.reviews.labels
        rows = np.argsort(-np.nan_to_num(abs(p - labels)), kind="stable")
        rows = rows[~np.isnan(p[rows])]
        if cell is None:
            return rows
        label, verdict = map(CLASSES.index, cell)
        return rows[(labels[rows] == label) & ((p[rows] > 0.5) == verdict)]

    def columns(self, rows: NDArray[np.intp] | None = None) -> Columns:
        """These texts with their scores; or else every row of the file, in order, with its own columns first."""
        chosen = np.arange(len(self.probabilities)) if rows is None else rows
        p, labels = self.probabilities[chosen].tolist(), self.reviews.labels[chosen].tolist()
        scores: dict[str, list[Any]] = {
            "P(positive)": [None if math.isnan(each) else round(each, 4) for each in p],
            "verdict": ["" if math.isnan(each) else CLASSES[each > 0.5] for each in p],
            "label": ["" if math.isnan(label) else CLASSES[int(label)] for label in labels],
        }
        cells, numbers = self.reviews.cells, self.reviews.numbers
        if rows is not None or cells is None or numbers is None:
            return {"text": [self.reviews.texts[i] for i in chosen], **scores}
        columns = cells.to_pydict()
        if any(sides := scores.pop("label")):
            scores["label counts as"] = sides
        for name, values in scores.items():
            # The file may be an earlier download, with this column.
            columns[unused_name(name, columns)] = values
        if cells.num_columns > 1:
            return columns
        # In a file of one column, an empty row is a text that is missing.
        place = dict(zip(numbers.tolist(), range(len(numbers)), strict=True))
        every = [place.get(number) for number in range(numbers[0], numbers[-1] + 1)]
        return {name: [None if i is None else values[i] for i in every] for name, values in columns.items()}


@dataclass(frozen=True)
class Adapted(Plotted):
    """A classifier trained further, and the held-out texts as scored before and after."""

    model: Any
    before: Scored
    after: Scored
    curves: dict[str, list[tuple[int, float]]]
    diverged: str | None  # the reason, if training blew up
