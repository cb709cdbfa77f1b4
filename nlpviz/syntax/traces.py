"""What the parsers did, as data."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self, overload

import numpy as np
from numpy.typing import NDArray

from nlpviz.core.plotted import Plotted
from nlpviz.io.store import Stored
from nlpviz.syntax.system import MOVES, Arc, Configuration, initial
from nlpviz.syntax.trees import Tree


class Step(NamedTuple):
    """An action, and the stack, buffer and arcs after it."""

    action: str  # SHIFT, LEFT-ARC, RIGHT-ARC or SWAP
    label: str  # of the new arc; empty if there is none
    stack: tuple[int, ...]
    buffer: tuple[int, ...]
    arcs: tuple[Arc, ...]


@dataclass(frozen=True)
class Derivation(Sequence[Step], Plotted):
    """The steps that build a tree from its words."""

    tree: Tree
    steps: tuple[Step, ...]

    def __len__(self) -> int:
        return len(self.steps)

    @overload
    def __getitem__(self, index: int) -> Step: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[Step, ...]: ...
    def __getitem__(self, index: int | slice) -> Step | tuple[Step, ...]:
        return self.steps[index]

    def after(self, count: int) -> Configuration:
        """The configuration once `count` steps are made."""
        return Configuration(*self.steps[count - 1][2:]) if count else initial(len(self.tree))


@dataclass(frozen=True)
class Decisions(Derivation):
    """A derivation by a model, with what it saw and believed before each step."""

    actions: list[tuple[str, str]]  # each move and label that the model can choose
    probabilities: NDArray[np.float32]  # (step, action); 0 where illegal
    looked_at: tuple[dict[str, int], ...]  # for each step: a place, such as "s₁" -> the word there
    evidence: tuple[list[tuple[str, float]], ...]  # for each step: features and their weights
    forced: frozenset[int]  # the steps, counted from 1, that the user chose

    @cached_property
    def moves(self) -> NDArray[np.int64]:
        """(action,): its move's place in `MOVES`."""
        return np.array([MOVES.index(move) for move, _ in self.actions])

    def move_probabilities(self) -> NDArray[np.float32]:
        """(step, move), summed over labels."""
        return self.probabilities @ np.equal.outer(self.moves, range(len(MOVES)))


class Accuracy(NamedTuple):
    """Counts of words. By the CoNLL 2018 rules, punctuation counts and label subtypes do not."""

    words: int
    right_heads: int
    right_arcs: int  # head and label

    @property
    def uas(self) -> float:
        return 100 * self.right_heads / self.words

    @property
    def las(self) -> float:
        return 100 * self.right_arcs / self.words


@dataclass(frozen=True)
class Comparison(Plotted):
    """A derivation held against the gold tree."""

    derivation: Derivation
    gold: Tree
    accuracy: Accuracy
    wrong_heads: frozenset[int]
    wrong_labels: frozenset[int]  # words whose head is right
    first_wrong_step: int | None  # counted from 1
    reason: str  # what that step lost


@dataclass(frozen=True)
class Readings(Plotted):
    """Every attachment of a chain of prepositional phrases, likeliest first."""

    trees: list[Tree]
    shares: list[float]  # the parser's probabilities, scaled to sum to 1
    sites: list[int]  # the verb and noun that the chain follows
    phrases: list[int]  # the noun of each phrase


@dataclass(frozen=True)
class Census(Plotted):
    """Counts over the arcs of a treebank. Arcs from ROOT and to punctuation are left out."""

    sentences: int
    words: int
    non_projective: int
    distances: Counter[int]  # dependant's position minus head's -> arcs
    valency: dict[str, Counter[int]]  # a head's tag -> its number of dependants -> words
    between: Counter[str]  # tag -> arcs that pass over at least one such word
    tags: Counter[str]  # tag -> words
    pairs: Counter[tuple[str, str, str]]  # the commonest: head, label, dependant -> arcs

    def to_stored(self) -> Stored:
        settings = vars(self) | {"pairs": [[*pair, count] for pair, count in self.pairs.items()]}
        return Stored("treebank-counts", settings, {})

    @classmethod
    def from_stored(cls, stored: Stored) -> Self:
        def numbered(counts: dict[str, int]) -> Counter[int]:  # JSON's keys are strings
            return Counter({int(number): count for number, count in counts.items()})

        s = stored.settings
        return cls(
            s["sentences"],
            s["words"],
            s["non_projective"],
            numbered(s["distances"]),
            {tag: numbered(counts) for tag, counts in s["valency"].items()},
            Counter(s["between"]),
            Counter(s["tags"]),
            Counter({(head, label, dependant): count for head, label, dependant, count in s["pairs"]}),
        )


class Entity(NamedTuple):
    first: int  # words, counted from 1
    last: int
    kind: str  # such as PER, LOC or ORG


@dataclass(frozen=True)
class Analysis:
    """One sentence at every level below discourse. Each list has an item for each word."""

    tree: Tree
    sounds: list[tuple[str, ...]]  # ARPAbet phones; none if the dictionary lacks the word
    entities: list[Entity]
    neighbours: list[tuple[str, ...]]  # of content words that have a vector


@dataclass(frozen=True)
class Levels(Plotted):
    sentences: list[Analysis]
    topic: NDArray[np.float32]  # (sentence, sentence) cosines; NaN with no known content word
    # What several sentences mention -> each (sentence from 0, word from 1) that does so
    chains: dict[str, list[tuple[int, int]]]
