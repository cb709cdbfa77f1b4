"""What contextual models made of a sentence, as plain arrays with their labels."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.special import softmax

from nlpviz.core.plotted import Plotted
from nlpviz.textbook.cosine import unit

Floats = NDArray[Any]
Guesses = tuple[tuple[str, float], ...]  # words with their probabilities or cosines, best first


def cosines(x: Floats) -> Floats:
    """Between all rows of x."""
    return unit(x) @ unit(x).swapaxes(-1, -2)


@dataclass(frozen=True, eq=False)
class ElmoTrace(Plotted):
    """One sentence. Direction 0 is forward, and 1 is backward."""

    words: tuple[str, ...]
    known: tuple[bool, ...]  # a word that the softmax lacks is scored as <unk>
    log_p: Floats  # (direction, word): log₂ p(t_k | the words on one side)
    guesses: tuple[tuple[Guesses, ...], ...]  # by direction, then by word
    layers: Floats  # h_{k,j} as (layer, word, dimension)

    @property
    def log_likelihood(self) -> float:
        """What ELMo is trained to raise: the sum over both directions and all words, in bits."""
        return float(self.log_p.sum())

    def mix(self, weights: Sequence[float] = (0, 0, 0), gamma: float = 1.0) -> Floats:
        """ELMo_k = γ Σ_j s_j h_{k,j} with s = softmax(weights), as (word, dimension)."""
        return gamma * np.tensordot(softmax(weights), self.layers, 1)


@dataclass(frozen=True, eq=False)
class Spelling(Plotted):
    word: str
    known: bool  # to the softmax
    neighbours: Guesses  # by the cosine of the vectors that the letters alone give
    pieces: tuple[tuple[str, int], ...]  # stretches of letters, with how many filters fire most on each


@dataclass(frozen=True)
class Blank(Plotted):
    before: str
    after: str
    guesses: Mapping[str, Guesses]  # by who guesses


@dataclass(frozen=True)
class Use:
    """The word at `sentence[start:end]`."""

    sentence: str
    start: int
    end: int
    group: int = 0  # the sense that the user says it has

    def snippet(self, length: int) -> str:
        """At most so many characters round the word; words, or else characters, go from the longer side first."""
        before, after = self.sentence[: self.start], self.sentence[self.end :]
        while len(before + after) > max(length - (self.end - self.start), 2):
            if len(before) > len(after):
                before = "…" + (before.partition(" ")[2] if " " in before else before[2:])
            else:
                after = (after.rpartition(" ")[0] if " " in after else after[:-2]) + "…"
        return (before + self.sentence[self.start : self.end] + after)[:length]


@dataclass(frozen=True, eq=False)
class Placed:
    """One model's vectors for every use of a word, layer by layer."""

    similarity: Floats  # cosines, as (layer, use, use)
    points: Floats  # (layer, use, 2)
    separation: Floats | None  # for each layer, the groups' silhouette: 0 is mixed, 1 is far apart


@dataclass(frozen=True, eq=False)
class Senses(Plotted):
    word: str
    uses: tuple[Use, ...]
    models: Mapping[str, Placed]
    note: str = ""  # what was left out
