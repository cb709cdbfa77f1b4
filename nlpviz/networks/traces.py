"""What the flow graph and the window classifier computed, as plain data."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal, NamedTuple

import numpy as np

from nlpviz.core.plotted import Plotted
from nlpviz.textbook.backpropagation import Flow

if TYPE_CHECKING:
    from nlpviz.networks.graph import Graph


class Fault(NamedTuple):
    """Where the arithmetic stopped, and why."""

    node: int
    reason: str


class Step(NamedTuple):
    direction: Literal["feed", "forward", "seed", "backward"]
    node: int


@dataclass(frozen=True)
class Backprop(Plotted):
    """One forward and one backward pass. A value or gradient that was never computed is NaN."""

    graph: "Graph"
    values: np.ndarray  # (node,)
    gradients: np.ndarray  # (node,) ∂output/∂node
    flows: tuple[Flow, ...]
    steps: tuple[Step, ...]
    fault: Fault | None


@dataclass(frozen=True)
class GradientCheck(Plotted):
    """Backpropagation beside (f(x + h) - f(x - h)) / 2h, for each input and each step size h."""

    inputs: tuple[str, ...]
    analytic: np.ndarray  # (input,)
    sizes: np.ndarray  # (size,)
    numeric: np.ndarray  # (input, size); NaN where a nudge leaves the function's domain
    errors: np.ndarray  # (input, size) absolute, or relative where the gradient is larger than 1

    def column(self, h: float) -> int:
        """Which of the step sizes is nearest to h."""
        return int(np.abs(np.log(self.sizes / h)).argmin())


@dataclass(frozen=True)
class Descent(Plotted):
    """Gradient descent on a graph's variables. Pass t runs on the values after t updates."""

    variables: tuple[str, ...]
    rate: float
    passes: tuple[Backprop, ...]


class Entity(NamedTuple):
    start: int
    end: int  # one past its last word
    kind: str


@dataclass(frozen=True)
class Tagged(Plotted):
    """Sentences, and an IOB2 tag for each of their words."""

    sentences: tuple[tuple[str, ...], ...]
    tags: tuple[tuple[str, ...], ...]

    def __getitem__(self, part: slice) -> "Tagged":
        return Tagged(self.sentences[part], self.tags[part])

    def at(self, places: Sequence[int]) -> "Tagged":
        """The sentences at these places."""
        return Tagged(tuple(self.sentences[i] for i in places), tuple(self.tags[i] for i in places))

    def __add__(self, other: "Tagged") -> "Tagged":
        return Tagged(self.sentences + other.sentences, self.tags + other.tags)

    def to_conll(self) -> str:
        """A word and its tag on each line, and an empty line after each sentence."""
        return "".join(
            "".join(f"{word}\t{tag}\n" for word, tag in zip(words, tags, strict=True)) + "\n"
            for words, tags in zip(self.sentences, self.tags, strict=True)
        )


@dataclass(frozen=True)
class WindowPass(Plotted):
    """The forward pass for one word. Without a hidden layer W and b are empty, and a is x."""

    words: tuple[str, ...]  # the window; "" is padding
    known: tuple[bool, ...]  # whether each has a vector
    dimensions: int  # how many of a word's numbers are its vector; the rest describe its spelling
    tags: tuple[str, ...]
    loss: str
    x: np.ndarray  # (input,) the words' numbers, end to end
    W: np.ndarray  # (hidden, input)
    b: np.ndarray
    z: np.ndarray  # (hidden,)
    a: np.ndarray
    U: np.ndarray  # (hidden, tag)
    c: np.ndarray  # (tag,) the scores' bias
    s: np.ndarray  # (tag,)
    y: np.ndarray  # (tag,) ŷ = softmax(s)


@dataclass(frozen=True)
class WindowGradients(Plotted):
    """The backward pass of one window, towards one target tag."""

    forward: WindowPass
    t: np.ndarray  # (tag,) the target, one-hot
    loss: float
    error: np.ndarray  # (tag,) ∂J/∂s
    dU: np.ndarray
    delta: np.ndarray  # (hidden,) ∂J/∂z, which is also ∂J/∂b
    dW: np.ndarray
    dx: np.ndarray


class Mistake(NamedTuple):
    sentence: int
    cause: str  # "missed", "spurious", "wrong type" or "wrong boundary"
    gold: Entity | None
    predicted: Entity | None


@dataclass(frozen=True)
class EntityScores(Plotted):
    """Percentages for each kind of entity, then for all together. Only an exact span and kind is right."""

    kinds: tuple[str, ...]
    precision: np.ndarray
    recall: np.ndarray
    f1: np.ndarray
    support: np.ndarray  # gold entities
    true_positives: np.ndarray  # predicted entities that are right
    false_positives: np.ndarray
    mistakes: tuple[Mistake, ...]
    gold: Tagged = field(repr=False)
    predicted: Tagged = field(repr=False)
    seen: int = 0  # how many of the sentences the tagger had learnt from
    unseen_f1: float | None = None  # on the others, if some were seen and the others have entities

    @property
    def false_negatives(self) -> np.ndarray:
        return self.support - self.true_positives

    def counts(self, k: int = -1) -> str:
        """The numbers behind one kind's scores, or behind those of all."""
        return (
            f"TP {self.true_positives[k]:,}, FP {self.false_positives[k]:,}, FN {self.false_negatives[k]:,}"
        )

    def mistake_table(self, mistakes: Sequence[Mistake] | None = None) -> dict[str, list]:
        """A row for each mistake, or for each of these."""

        def phrase(sentence: int, entity: Entity | None) -> str:
            words = self.gold.sentences[sentence]
            return f"{' '.join(words[entity.start : entity.end])} ({entity.kind})" if entity else ""

        listed = self.mistakes if mistakes is None else mistakes
        return {
            "mistake": [m.cause for m in listed],
            "gold": [phrase(m.sentence, m.gold) for m in listed],
            "predicted": [phrase(m.sentence, m.predicted) for m in listed],
            "sentence": [m.sentence + 1 for m in listed],
        }

    def mistakes_by(self, cause: str) -> list[Mistake]:
        """Those with one cause, or "all"."""
        return [mistake for mistake in self.mistakes if cause in ("all", mistake.cause)]


@dataclass(frozen=True)
class History(Plotted):
    """How a tagger's training went."""

    curves: dict[str, list[tuple[int, float]]]  # (step, value)
    scores: EntityScores | None  # at the end, on all of the held-out text


@dataclass(frozen=True)
class VectorScores(Plotted):
    """The same tagger's held-out scores with each set of word vectors."""

    scores: dict[str, EntityScores]
    coverage: dict[str, float]  # the share of the held-out words that have a vector


@dataclass(frozen=True)
class Drift(Plotted):
    """A word and its nearest neighbours, before and after their vectors were retrained."""

    words: tuple[str, ...]
    seen: np.ndarray  # (word,) whether the training data had it
    before: np.ndarray  # (word, 2)
    after: np.ndarray
    cosines: np.ndarray  # (word, [before, after]) with the first word


@dataclass(frozen=True)
class Retraining:
    """A tagger's held-out scores with its vectors frozen and retrained, and the names that moved furthest."""

    frozen: EntityScores
    retrained: EntityScores
    drifts: dict[str, Drift]
