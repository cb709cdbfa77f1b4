"""What language models give back: probabilities with their working."""

import heapq
from dataclasses import dataclass
from operator import itemgetter

import numpy as np
from numpy.typing import NDArray

from nlpviz.core.plotted import Plotted

Floats = NDArray[np.floating]
Counts = NDArray[np.integer]


@dataclass(frozen=True, eq=False)
class Surprise(Plotted):
    """How unexpected each token of a text was."""

    tokens: tuple[str, ...]  # as written, with </s> after each line
    unknown: NDArray[np.bool_]  # (token,): scored as <unk>
    bits: Floats  # (token,): -log2 P(token | the tokens before it)

    @property
    def total_bits(self) -> float:
        """-log2 of the whole text's probability."""
        return float(self.bits.sum(dtype=np.float64))

    @property
    def cross_entropy(self) -> float:
        """J, in bits a token."""
        return self.total_bits / len(self.bits)

    @property
    def perplexity(self) -> float:
        return float(2.0**self.cross_entropy)


class NextWords(dict[str, float], Plotted):
    """Every word of the vocabulary, mapped to its probability of coming next."""

    def likeliest(self, k: int = 10) -> list[tuple[str, float]]:
        return heapq.nlargest(k, self.items(), key=itemgetter(1))


@dataclass(frozen=True)
class Level:
    """One order's part in a probability: P = own + weight × the level below."""

    history: tuple[str, ...]
    count: int  # of the history followed by the word
    used: int  # the count that the formula takes: for Kneser-Ney's lower orders, of left neighbours
    total: int  # `used`, summed over every word after this history
    followers: int  # distinct words seen after this history
    discount: float
    own: float
    weight: float  # λ
    probability: float


@dataclass(frozen=True)
class BackOff(Plotted):
    """Where an n-gram model's probability for one word comes from."""

    word: str
    smoothing: str
    k: float
    vocabulary_size: int
    levels: tuple[Level, ...]  # longest history first; 1 / V lies under the last

    @property
    def probability(self) -> float:
        return self.levels[0].probability

    @property
    def shares(self) -> Floats:
        """What each level adds to the probability, then what the uniform floor adds."""
        own = [level.own for level in self.levels] + [1 / self.vocabulary_size]
        return np.cumprod([1.0] + [level.weight for level in self.levels]) * np.array(own)


@dataclass(frozen=True)
class Sparsity(Plotted):
    """How counting fares as n grows. Each array has one entry for each n from 1."""

    distinct: Counts  # rows of the table
    once: Counts  # of those, seen a single time
    megabytes: Floats  # all tables up to this order
    unseen: Floats  # share of the held-out n-grams that the table lacks
    perplexity: Floats  # on the held-out text
    tokens: int
    held_out: int


@dataclass(frozen=True)
class TwoSteps(Plotted):
    """A class-based softmax's choice of the next word."""

    words: tuple[str, ...]
    class_of: Counts  # (word,)
    classes: Floats  # (class,): P(class | history)
    within: Floats  # (word,): P(word | its class, history)

    @property
    def probabilities(self) -> Floats:
        return self.classes[self.class_of] * self.within

    def members(self, c: int) -> Counts:
        """The words of a class, commonest first."""
        return np.flatnonzero(self.class_of == c)


@dataclass(frozen=True)
class Saving(Plotted):
    """The cost of scoring the same words with one softmax and with two."""

    tokens: int
    flat_scores: int  # dot products a token
    class_scores: float
    flat_seconds: float  # forward and backward
    class_seconds: float


@dataclass(frozen=True)
class Mixture(Plotted):
    """A pointer sentinel's choice of the next word."""

    tokens: tuple[str, ...]  # the window, as written
    attention: Floats  # (token,): sums to 1 - gate
    gate: float
    words: tuple[str, ...]
    vocabulary: Floats  # (word,): P_vocabulary
    copied: Floats  # (word,): the attention, summed by word

    @property
    def probabilities(self) -> Floats:
        return self.gate * self.vocabulary + self.copied
