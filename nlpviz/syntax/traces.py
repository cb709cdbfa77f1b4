"""What the parsers did, as data."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, overload

import numpy as np
from numpy.typing import NDArray

from nlpviz.core.plotted import Plotted
from nlpviz.syntax.trees import Tree
from nlpviz.textbook.arc_standard import MOVES, Action, Configuration, Step, initial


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
        if not count:
            return initial(len(self.tree))
        step = self.steps[count - 1]
        return Configuration(step.stack, step.buffer, step.arcs)


@dataclass(frozen=True)
class Decisions(Derivation):
    """A derivation by a model, with what it saw and believed before each step."""

    actions: list[Action]  # each move and label that the model can choose
    probabilities: NDArray[np.float32]  # (step, action); 0 where illegal
    looked_at: list[dict[str, int]]  # for each step: a place, such as "s₁" -> the word there
    evidence: list[list[tuple[str, float]]]  # for each step: features and their weights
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
class Game(Plotted):
    """A person's moves towards the gold tree."""

    gold: Tree
    moves: list[str]
    now: Configuration
    wrong: frozenset[int]  # the words that were given a wrong head
    first_mistake: tuple[int, str] | None  # the step, counted from 1, and why
    hint: str | None  # a move that leads on to the gold tree, if one is known


@dataclass(frozen=True)
class Evaluation(Plotted):
    """A parser's trees for a treebank. Each list has an item for each sentence that was parsed."""

    numbers: list[int]  # the sentence's place in the treebank, counted from 1
    gold: list[Tree]
    parsed: list[Tree]
    scores: list[Accuracy]

    @cached_property
    def accuracy(self) -> Accuracy:
        return Accuracy(*map(sum, zip(*self.scores, strict=True)))

    @cached_property
    def worst(self) -> list[int]:
        """Places in the lists, from the most wrong arcs to the fewest."""
        return sorted(range(len(self.scores)), key=lambda i: self.scores[i].right_arcs - self.scores[i].words)

    def table(self, places: Sequence[int] | None = None) -> dict[str, list]:
        """A row for each sentence, or for those at these places in the lists."""
        places = range(len(self.scores)) if places is None else places
        return {
            "Tree": [self.numbers[i] for i in places],
            "Wrong arcs": [self.scores[i].words - self.scores[i].right_arcs for i in places],
            "Wrong heads": [self.scores[i].words - self.scores[i].right_heads for i in places],
            "Words": [self.scores[i].words for i in places],
            "Sentence": [self.gold[i].text for i in places],
        }


@dataclass(frozen=True)
class Readings(Plotted):
    """Every attachment of a chain of prepositional phrases, likeliest first."""

    trees: list[Tree]
    shares: list[float]  # the parser's probabilities, scaled to sum to 1
    sites: list[int]  # the verb and noun that the chain follows
    phrases: list[int]  # the noun of each phrase


class Entity(NamedTuple):
    first: int  # words, counted from 1
    last: int
    kind: str  # such as PER, LOC or ORG


@dataclass(frozen=True)
class Analysis:
    """One sentence at every level below discourse. The first lists have an item for each word."""

    tree: Tree
    sounds: list[tuple[str, ...]]  # ARPAbet phones; none if the dictionary lacks the word
    entities: list[Entity]
    neighbours: list[tuple[str, ...]]  # of content words that have a vector
    content: list[str]  # the content words that have a vector, which make up its topic


@dataclass(frozen=True)
class Levels(Plotted):
    sentences: list[Analysis]
    topic: NDArray[np.float32]  # (sentence, sentence) cosines; NaN with no known content word
    # What several sentences mention -> each (sentence from 0, word from 1) that does so
    chains: dict[str, list[tuple[int, int]]]

    def tie_table(self) -> dict[str, list]:
        """A row for each sentence: the names and nouns that it shares, and its cosine with each other."""
        shared: list[dict[str, None]] = [{} for _ in self.sentences]
        for name, places in self.chains.items():
            for s, _ in places:
                shared[s][name] = None
        return {
            "sentence": list(range(1, len(shared) + 1)),
            "text": [each.tree.text for each in self.sentences],
            "shared names and nouns": [", ".join(names) for names in shared],
            **{f"cosine with {s}": row.tolist() for s, row in enumerate(self.topic, 1)},
        }
