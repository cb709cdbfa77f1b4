"""What a search asks of a model, and the working that it gives back."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from nlpviz.plotting import Plotted

Prefix = tuple[int, ...]  # the tokens written so far; the model adds its own start or prompt
LogProbabilities = NDArray[np.floating]
# Maps n prefixes to log p(next token | prefix), in nats, of shape (n, vocabulary).
# A search asks about a prefix only after its parent, so a model can keep its states.
NextToken = Callable[[Sequence[Prefix]], LogProbabilities]


class Hypothesis(NamedTuple):
    tokens: Prefix = ()
    log_p: float = 0.0  # Σ_t log p(y_t | y_<t, x)

    def extended(self, token: int, log_p: float) -> "Hypothesis":
        return Hypothesis((*self.tokens, int(token)), self.log_p + float(log_p))

    def score(self, length_penalty: float) -> float:
        """log p / T_y^α. With α = 0 short outputs win; α = 1 is the mean for each token."""
        return self.log_p / float(max(len(self.tokens), 1) ** length_penalty)


class Step(NamedTuple):
    """What became of the branches that one round of a search looked at."""

    kept: tuple[Hypothesis, ...] = ()
    finished: tuple[Hypothesis, ...] = ()  # by the end token or the length limit
    pruned: tuple[Hypothesis, ...] = ()  # the best few that were dropped


@dataclass(frozen=True)
class Search:
    best: Hypothesis
    steps: tuple[Step, ...]
    calls: int  # how many next-token distributions the model computed
    complete: bool = True  # False if the search ran out of its budget

    @property
    def finished(self) -> list[Hypothesis]:
        return [hypothesis for step in self.steps for hypothesis in step.finished]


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

    @property
    def text(self) -> str:
        return self.outputs[self.search.best.tokens]

    @property
    def log_p(self) -> float:
        return self.search.best.log_p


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
