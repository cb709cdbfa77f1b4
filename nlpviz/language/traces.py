"""What language models give back: probabilities with their working."""

import heapq
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from operator import itemgetter

import numpy as np
from numpy.typing import NDArray

from nlpviz.core.errors import InputError
from nlpviz.core.plotted import Plotted
from nlpviz.textbook.ngram_smoothing import Counts as Counts
from nlpviz.textbook.ngram_smoothing import Floats as Floats


def check_position(tokens: Sequence[str], at: int) -> int:
    if not 0 <= at < len(tokens):
        raise InputError(f"There is no token {at}: the text has {len(tokens):,}, counted from 0.")
    return at


@dataclass(frozen=True, eq=False)
class Surprise(Plotted):
    """How unexpected each token of a text was."""

    tokens: tuple[str, ...]  # as written, with </s> after each line
    unknown: NDArray[np.bool_]  # (token,): scored as <unk>
    bits: Floats  # (token,): -log2 P(token | the tokens before it)
    spelling: Floats  # (token,): the further bits that an unknown word takes to spell; 0 for any other
    characters: int  # in the text that was scored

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

    @property
    def spelt_bits(self) -> float:
        """`total_bits` with each unknown word spelt out, so that no word comes cheap by being unknown."""
        return self.total_bits + float(self.spelling.sum())

    @property
    def bits_per_character(self) -> float:
        """Unlike the perplexity, this compares between models with different vocabularies."""
        return self.spelt_bits / self.characters

    def table(self, part: slice = slice(None)) -> dict[str, Sequence]:
        """Columns for `write_file`."""
        return {
            "token": self.tokens[part],
            "bits": self.bits[part].tolist(),
            "unknown": self.unknown[part].tolist(),
            "spelling bits": self.spelling[part].tolist(),
        }

    def before(self, at: int, most: int) -> Sequence[str]:
        """Up to `most` of the tokens that come before token `at`."""
        return self.tokens[max(check_position(self.tokens, at) - most, 0) : at]


class NextWords(dict[str, float], Plotted):
    """Every word of the vocabulary, mapped to its probability of coming next."""

    def likeliest(self, k: int = 10) -> list[tuple[str, float]]:
        return heapq.nlargest(k, self.items(), key=itemgetter(1))

    def table(self) -> dict[str, Sequence]:
        """Columns for `write_file`, likeliest word first."""
        words = sorted(self, key=self.__getitem__, reverse=True)
        return {"word": words, "probability": [self[word] for word in words]}


@dataclass(frozen=True)
class Expectation(Plotted):
    """What a model expected in place of one token of a text."""

    text: Surprise
    at: int
    words: NextWords


@dataclass(frozen=True)
class Samples(Plotted):
    prefix: str
    texts: tuple[Surprise, ...]
    first_word: Mapping[float, NextWords]  # by temperature: 1, and the one that they were drawn at


@dataclass(frozen=True)
class Wordings(Plotted):
    ranked: tuple[Surprise, ...]  # likeliest first


@dataclass(frozen=True)
class ModelScores(Plotted):
    """One text as several models score it."""

    texts: Mapping[str, Surprise]  # by the model's name, fewest bits first

    @property
    def tokens(self) -> tuple[str, ...]:
        return next(iter(self.texts.values())).tokens

    def table(self, part: slice = slice(None)) -> dict[str, Sequence]:
        """Columns for `write_file`: each model's bits for each token, with the spelling of an unknown one."""
        bits = {name: (text.bits[part] + text.spelling[part]).tolist() for name, text in self.texts.items()}
        return {"token": self.tokens[part], **bits}


@dataclass(frozen=True)
class Level:
    """One order's part in a probability: P = own + weight × the level below."""

    history: tuple[str, ...]
    count: int  # of the history followed by the word
    used: int  # the count that the formula takes: for Kneser-Ney's lower orders, the continuation count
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
    text: Surprise | None = None  # a scored text, if the word is its token `at`
    at: int = 0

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
    text: tuple[str, ...]
    at: int  # the token of the text that is predicted; one past its end for the next word

    @property
    def probabilities(self) -> Floats:
        return self.classes[self.class_of] * self.within

    def members(self, c: int) -> Counts:
        """The words of a class, commonest first."""
        return np.flatnonzero(self.class_of == c)


@dataclass(frozen=True)
class SoftmaxCost(Plotted):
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
    text: tuple[str, ...]
    at: int  # as in TwoSteps

    @property
    def probabilities(self) -> Floats:
        return self.gate * self.vocabulary + self.copied
