"""Searches and samples with their words."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from nlpviz.core.plotted import Plotted
from nlpviz.text.subwords import in_a_row
from nlpviz.textbook.search import Prefix, Search


@dataclass(frozen=True)
class Decoding(Plotted):
    """A search with its words."""

    method: str  # greedy, sampling, beam or exhaustive
    search: Search
    labels: Mapping[int, str]  # of every token that the search recorded
    outputs: Mapping[Prefix, str]  # the text of every finished hypothesis
    end: int
    length_penalty: float  # the α that ranked the finished hypotheses
    space: int  # how many outputs there are in all
    note: str = ""  # what part of the input the model read, if not all
    greedy: "Decoding | None" = None  # greedy search on the same input, for comparison
    begins: bool = False  # whether the output is a text of its own, and not the rest of the input

    def pieces(self, branch: Prefix) -> list[str]:
        """The label of each token of a branch."""
        labels = [self.labels[token] for token in branch]
        return list(in_a_row(labels)) if self.begins else [*labels[:1], *in_a_row(labels)[1:]]

    @property
    def text(self) -> str:
        return self.outputs[self.search.best.tokens]

    @property
    def log_p(self) -> float:
        return self.search.best.log_p

    @property
    def is_cut(self) -> bool:
        """Whether the length limit stopped the output before the model ended it."""
        return self.search.best.tokens[-1] != self.end

    @property
    def branches(self) -> dict[Prefix, float]:
        """The log p of every prefix that the search recorded."""
        return {(): 0.0} | {y.tokens: y.log_p for step in self.search.steps for group in step for y in group}


@dataclass(frozen=True)
class Decodings(Plotted):
    """The four searches on one input."""

    greedy: Decoding
    sampling: Decoding
    beam: Decoding
    exhaustive: Decoding

    @property
    def all(self) -> tuple[Decoding, ...]:
        return self.greedy, self.sampling, self.beam, self.exhaustive


class Draw(NamedTuple):
    """One step of sampling, over the likeliest tokens and the one that was drawn."""

    labels: tuple[str, ...]
    p: tuple[float, ...]  # the model's probabilities
    q: tuple[float, ...]  # after temperature, top-k and top-p
    drawn: int  # a position in `labels`
    choices: int  # how many tokens of the whole vocabulary could be drawn


@dataclass(frozen=True)
class Samples(Plotted):
    texts: tuple[str, ...]
    log_p: tuple[float, ...]
    draws: tuple[Draw, ...]  # of the first sample
    note: str = ""
    cut: tuple[bool, ...] = ()  # for each sample, whether the length limit stopped it
