"""What the views ask of a Transformer, whether it is the project's own or a hub model."""

from collections.abc import Mapping
from typing import NamedTuple, Protocol

from torch import Tensor

from nlpviz.textbook.self_attention import Heads
from nlpviz.textbook.transformer_block import BlockStep
from nlpviz.transformer.traces import Design, Kind, Task, Token

Tokens = tuple[Token, ...]
Axes = dict[Kind, tuple[Tokens, Tokens]]  # the queries and the keys of each kind of attention
Keep = Mapping[Kind, Tensor]  # (layer, head) for each kind of attention: 1 keeps a head, 0 silences it


class Prepared(NamedTuple):
    """A text as a model takes it."""

    inputs: dict[str, Tensor]
    axes: Axes
    output: str = ""  # the text that an encoder-decoder's decoder reads
    notes: tuple[str, ...] = ()


class Run(NamedTuple):
    weights: dict[Kind, list[Tensor]]  # for each layer, (1, head, query, key)
    heads: dict[Kind, list[Heads]]  # empty where the architecture is unknown
    logits: list[Tensor]  # (V,) at the position asked for: after each layer, or only the last


class BlockTensors(NamedTuple):
    """What one block computes. Where the norm comes last, a sublayer's `normed` is that of its sum."""

    design: Design
    terms: dict[str, Tensor]  # that add up to the stack's input: embedding, and any position and segment
    step: BlockStep


class Reader(Protocol):
    task: Task | None
    shapes: dict[Kind, tuple[int, int]]  # (layers, heads) of each kind; empty if they cannot be reached
    numbers: tuple[int, ...]  # as in AttentionMap
    group: int  # as in AttentionMap
    mask_id: int | None  # the token that hides a word from a masked model

    @property
    def depth(self) -> int:
        """How many layers come before the output layer."""

    def prepare(self, text: str, pair: str = "") -> Prepared:
        """`pair` is a second sentence for an encoder, or the output that a decoder should read."""

    def run(self, prepared: Prepared, position: int | None = None, keep: Keep | None = None) -> Run:
        """One forward pass. With a `position`, it also predicts the token there."""

    def write(self, prepared: Prepared, keep: Keep | None = None) -> str:
        """An encoder-decoder's greedy output."""

    def block_tensors(self, prepared: Prepared, stack: Kind, layer: int) -> BlockTensors:
        """The tensors of one block of the encoder or the decoder."""

    def label(self, token: int) -> str: ...


def left_out(kept: int, total: int, rest: str, what: str) -> tuple[str, ...]:
    """The note for a text that was cut, if it was."""
    shown = f"Shown are the first {kept:,} of the {what}'s {total:,} tokens"
    return (f"{shown}; it is left out from “{rest[:40].strip()}” on.",) if kept < total else ()


def decoder_axes(source: Tokens, start: Token, target: Tokens) -> Axes:
    """A decoder position reads one token and writes the next. Cross attention names it by what it writes."""
    previous = (start, *target[:-1])
    return {"encoder": (source, source), "decoder": (previous, previous), "cross": (target, source)}
