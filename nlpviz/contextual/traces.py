"""What contextual models made of a sentence, as plain arrays with their labels."""

from collections import Counter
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

    @property
    def normalised_layers(self) -> Floats:
        """Each word's vector in each layer, brought to mean 0 and spread 1."""
        h = self.layers
        return (h - h.mean(-1, keepdims=True)) / (h.std(-1, keepdims=True) + 1e-8)

    def mix(
        self, weights: Sequence[float] = (0, 0, 0), gamma: float = 1.0, normalise: bool = False
    ) -> Floats:
        """ELMo_k = γ Σ_j s_j h_{k,j} with s = softmax(weights), as (word, dimension).

        The layers differ greatly in size. With `normalise` they are first brought to one size.
        """
        return gamma * np.tensordot(softmax(weights), self.normalised_layers if normalise else self.layers, 1)

    def mix_table(
        self, weights: Sequence[float] = (0, 0, 0), gamma: float = 1.0, normalise: bool = False
    ) -> dict[str, Sequence]:
        """Every word with its mixed vector, as columns."""
        columns = self.mix(weights, gamma, normalise).T.round(5).tolist()
        return {"word": self.words} | {f"dimension {d}": column for d, column in enumerate(columns)}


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


def in_turns(uses: Sequence[Use]) -> list[int]:
    """The uses' numbers: the first of each group, then the second of each, and so on."""
    ranks = _ranks(uses)
    return sorted(range(len(uses)), key=ranks.__getitem__)


def _ranks(uses: Sequence[Use]) -> list[int]:
    """Each use's number within its group, from 1."""
    seen, ranks = Counter[int](), []
    for use in uses:
        seen[use.group] += 1
        ranks.append(seen[use.group])
    return ranks


@dataclass(frozen=True, eq=False)
class Placed:
    """One model's vectors for every use of a word, layer by layer."""

    similarity: Floats  # cosines, as (layer, use, use)
    points: Floats  # (layer, use, 2)
    separation: Floats | None  # for each layer, the groups' silhouette: 0 is mixed, 1 is far apart
    agreement: Floats | None = None  # for each layer, the share of uses whose nearest use is of their group


@dataclass(frozen=True, eq=False)
class Senses(Plotted):
    word: str
    uses: tuple[Use, ...]
    models: Mapping[str, Placed]
    note: str = ""  # what was left out

    @property
    def group_numbers(self) -> list[int]:
        """Each use's group, with the groups that have a use numbered 0, 1, 2 and so on."""
        return np.unique([use.group for use in self.uses], return_inverse=True)[1].tolist()

    @property
    def names(self) -> list[str]:
        """A1, A2, B1 and so on, with letters for the sense; or 1, 2, 3 if there is one group."""
        numbers = self.group_numbers
        letters = [chr(ord("A") + g % 26) * (1 + g // 26) if max(numbers) else "" for g in numbers]
        return [f"{letter}{rank}" for letter, rank in zip(letters, _ranks(self.uses), strict=True)]

    def table(self, chosen: Sequence[int] | None = None) -> dict[str, list]:
        """A row for each use, or each chosen one, with its numbers under every model and layer."""
        rows, all_names = list(range(len(self.uses)) if chosen is None else chosen), self.names
        names = [all_names[i] for i in rows]
        table: dict[str, list] = {"use": names, "sentence": [self.uses[i].sentence for i in rows]}
        for model, placed in self.models.items():
            for j, similarity in enumerate(placed.similarity):
                columns = {f"cosine with {all_names[i]}": similarity[i, rows] for i in rows}
                columns |= {"map x": placed.points[j, rows, 0], "map y": placed.points[j, rows, 1]}
                if placed.separation is not None and placed.agreement is not None:
                    columns["senses apart"] = np.full(len(rows), placed.separation[j])
                    columns["nearest has the same sense"] = np.full(len(rows), placed.agreement[j])
                table |= {f"{model} layer {j}: {title}": column.tolist() for title, column in columns.items()}
        return table
