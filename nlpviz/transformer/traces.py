"""What a Transformer did with a text, as arrays and labels."""

import io
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from nlpviz.core.plotted import Plotted

Floats = NDArray[np.float32]
Kind = Literal["encoder", "decoder", "cross"]
Task = Literal["masked", "next", "translate"]  # what a model was trained to predict
Head = tuple[Kind, int, int]  # kind, layer and head, the last two counted from 0


@dataclass(frozen=True)
class Token:
    label: str  # a piece that continues a word starts with ## or ·
    word: str  # the whole word that it belongs to, as typed
    continues: bool = False
    special: bool = False  # added by the tokeniser, as [CLS] is
    sentence: int = 0  # 1 in the second text of a pair


@dataclass(frozen=True)
class LayerWorking:
    """What one layer's weights were computed from."""

    q: Floats  # (head, query, d_k)
    k: Floats  # (head, key, d_k)
    v: Floats  # (head, key, d_v)
    scale: float
    bias: Floats | None  # (head, query, key)
    allowed: NDArray[np.bool_]  # (query, key)


@dataclass(frozen=True)
class AttentionMap(Plotted):
    """Every head of one kind of attention."""

    kind: Kind
    queries: tuple[Token, ...]
    keys: tuple[Token, ...]
    weights: Floats  # (layer, head, query, key)
    working: tuple[LayerWorking, ...] = ()  # empty where q and k could not be seen
    rolled_out: bool = False  # if so, each layer has one matrix in place of its heads
    numbers: tuple[int, ...] = ()  # where only some layers have attention: which, counted from 1
    group: int = 1  # this many heads in a row share their keys and values

    def sharing(self, head: int) -> range:
        """The heads that have the same keys and values as this one."""
        first = head - head % self.group
        return range(first, first + self.group)


@dataclass(frozen=True)
class Attention(Plotted):
    """A model's attention over a text. `tokens` and `weights` are those of its first map."""

    model: str  # its name; "" for one of your own
    maps: dict[Kind, AttentionMap]
    task: Task | None = None
    output: str = ""  # what an encoder-decoder's decoder read
    notes: tuple[str, ...] = ()  # what was left out or cannot be shown, and why

    @property
    def first(self) -> AttentionMap:
        return next(iter(self.maps.values()))

    @property
    def tokens(self) -> list[str]:
        return [token.label for token in self.first.queries]

    @property
    def weights(self) -> Floats:
        return self.first.weights


@dataclass(frozen=True)
class CellWorking(Plotted):
    """One weight, from its query and key to the head's output."""

    query: str
    keys: tuple[str, ...]
    key: int
    q: Floats  # (d_k,)
    k: Floats  # (d_k,)
    dots: Floats  # q · k for every key
    scale: float
    bias: Floats | None  # (key,)
    allowed: NDArray[np.bool_]  # (key,)
    scores: Floats  # e, -inf where masked
    weights: Floats  # α = softmax(e)
    weighted_values: Floats  # α v, (key, d_v); its sum over keys is the context c
    sharing: range = range(1)  # the heads that have these keys and values


@dataclass(frozen=True, eq=False)
class OneQuery(Plotted):
    """One head's work for one query."""

    q: NDArray[np.float64]  # (d_k,)
    k: NDArray[np.float64]  # (key, d_k)
    v: NDArray[np.float64]  # (key, d_v)
    position: int | None  # of the query, if it is a decoder's
    scores: NDArray[np.float64]  # e, -inf where masked
    weights: NDArray[np.float64]  # α
    output: NDArray[np.float64]  # c, (d_v,)


@dataclass(frozen=True, eq=False)
class PositionalEncoding(Plotted):
    values: NDArray[np.float32]  # P, (position, dimension)


@dataclass(frozen=True)
class HeadScores(Plotted):
    """How strongly every head shows one behaviour."""

    behaviour: str
    unit: str
    scores: Floats  # (layer, head)
    chance: float  # the score of a head that spreads its weight evenly
    lowest_first: bool = False
    ideal: float = 1.0  # the score of a head that does nothing else
    numbers: tuple[int, ...] = ()  # as in AttentionMap
    cell: tuple[int, int] | None = None  # for one word to another: the best head's strongest (query, key)

    @property
    def is_weak(self) -> bool:
        """Whether even the best head gets less than a quarter of the way from chance to the ideal."""
        best = float(self.scores[self.ranked()[0]])
        if self.behaviour == "high entropy":  # whose ideal is even weights
            return best <= 0.75 * self.chance
        return self.ideal == self.chance or (best - self.chance) / (self.ideal - self.chance) < 0.25

    def ranked(self) -> list[tuple[int, int]]:
        """(layer, head) pairs, the strongest first."""
        order = np.argsort(self.scores if self.lowest_first else -self.scores, None, "stable")
        return [divmod(int(index), self.scores.shape[1]) for index in order]


@dataclass(frozen=True)
class LayerPredictions(Plotted):
    """The likeliest tokens for one position, read out after each layer."""

    context: tuple[str, ...]  # the tokens that the model sees, with a blank for the one to predict
    layers: tuple[int, ...]  # counted from 1
    tokens: tuple[tuple[str, ...], ...]  # (layer, rank)
    probabilities: Floats  # (layer, rank)


@dataclass(frozen=True)
class Silencing(Plotted):
    """One prediction with all heads, and with some silenced."""

    context: tuple[str, ...]
    probabilities: Floats  # of every token, with all heads
    effects: dict[Kind, Floats]  # (layer, head): first-order change in the favourite's log-odds
    output_before: str  # an encoder-decoder's whole output
    silenced: tuple[Head, ...]
    candidates: tuple[str, ...]  # the likeliest tokens, before and after
    before: Floats  # (candidate,)
    after: Floats
    output_after: str = ""


@dataclass(frozen=True)
class Design:
    """The choices in which one Transformer's block differs from another's."""

    positions: Literal["sinusoids", "learned", "bias", "rotation", "none"]
    norm_first: bool = True  # before each sublayer, or else after each residual sum
    rms: bool = False  # the norm only rescales, and takes no mean away
    activation: str = "ReLU"
    gated: bool = False  # each hidden unit is multiplied by a second, linear one
    scaled_embeddings: bool = False  # by √d
    normed_embeddings: bool = False  # before the first block
    normed_queries: bool = False  # and keys, within each head


@dataclass(frozen=True)
class Stage:
    """One tensor on the way through a block."""

    part: str  # where in the block it is computed
    name: str
    equation: str
    reason: str
    values: Floats  # (token, column)
    tokens: tuple[str, ...]
    columns: str = "dimension"  # what a column is
    groups: int = 1  # the columns fall into this many heads
    shared_by: int = 1  # each of those serves this many heads of queries


@dataclass(frozen=True)
class BlockWalk(Plotted):
    stack: Kind
    layer: int  # counted from 0
    design: Design
    stages: tuple[Stage, ...]
    notes: tuple[str, ...] = ()

    def to_npz(self) -> bytes:
        """Every stage's whole tensor, for `numpy.load`, under its step's number and name."""
        file = io.BytesIO()
        arrays: dict[str, Any] = {f"{n} {stage.name}": stage.values for n, stage in enumerate(self.stages, 1)}
        np.savez(file, tokens=self.stages[0].tokens, **arrays)
        return file.getvalue()


@dataclass(frozen=True)
class TinyRun:
    """One tiny Transformer after its training."""

    name: str
    model: Any  # a `network.Transformer`
    curve: Floats  # (point, 2): the step, and the share of unseen next characters that it got right
    outputs: tuple[str, ...]  # its answer to each held-out source
    right: tuple[bool, ...]  # whether each of those is wholly right

    @property
    def exact(self) -> float:
        """The share of its answers that are wholly right."""
        return sum(self.right) / len(self.right)


@dataclass(frozen=True)
class PositionComparison(Plotted):
    held_out: tuple[tuple[str, str], ...]
    runs: tuple[TinyRun, ...]  # with positions, then without
    notes: tuple[str, ...] = ()  # which pairs were left out

    @property
    def model(self) -> Any:
        """The Transformer that was given positions."""
        return self.runs[0].model
