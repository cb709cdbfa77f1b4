"""Reading with the project's own Transformer."""

from collections.abc import Sequence
from typing import get_args

import torch

from nlpviz.text.subwords import END, PAD, SPACE, SPECIALS, START, UNKNOWN, Subwords
from nlpviz.textbook.greedy_search import greedy_search
from nlpviz.textbook.self_attention import Heads
from nlpviz.textbook.transformer_block import BlockStep
from nlpviz.transformer.labels import with_words
from nlpviz.transformer.network import Transformer
from nlpviz.transformer.reader import BlockTensors, Keep, Prepared, Run, decoder_axes, left_out
from nlpviz.transformer.traces import Design, Kind, Task, Token

MAX_PIECES = 128  # several times the longest sentences that it was trained on


class OwnReader:
    task: Task | None = "translate"
    numbers: tuple[int, ...] = ()
    group = 1
    mask_id: int | None = UNKNOWN

    def __init__(self, model: Transformer) -> None:
        self.model, self.depth = model, model.layers
        self.shapes: dict[Kind, tuple[int, int]] = dict.fromkeys(get_args(Kind), (model.layers, model.heads))

    def prepare(self, text: str, pair: str = "") -> Prepared:
        model = self.model
        source, notes = _cut(model.source, text, "text")
        if pair.strip():
            target, more = _cut(model.target, pair, "output")
            notes += more
        else:
            target = self._greedy(source)
        if unknown := source.count(UNKNOWN):
            notes += (f"<unk> stands for characters that the model has never seen ({unknown} here).",)
        inputs = {"source": torch.tensor([source]), "previous": torch.tensor([[START, *target[:-1]]])}
        (start,) = _tokens(model.target, [START])
        axes = decoder_axes(_tokens(model.source, source), start, _tokens(model.target, target))
        return Prepared(inputs, axes, model.target.decode(target), notes)

    def steps(self, prepared: Prepared, keep: Keep | None = None) -> tuple[list[BlockStep], list[BlockStep]]:
        """The working of the encoder's blocks and of the decoder's."""
        source = prepared.inputs["source"]
        memory, encoder = self.model.encode(source, keep)
        return encoder, self.model.decode(prepared.inputs["previous"], memory, source, keep)

    def run(self, prepared: Prepared, position: int | None = None, keep: Keep | None = None) -> Run:
        encoder, decoder = self.steps(prepared, keep)
        heads: dict[Kind, list[Heads]] = {
            "encoder": [step.attention.heads for step in encoder],
            "decoder": [step.attention.heads for step in decoder],
            "cross": [step.cross.heads for step in decoder if step.cross],
        }
        states = [] if position is None else [step.feed_forward.output[0, position] for step in decoder]
        weights = {kind: [layer.weights for layer in layers] for kind, layers in heads.items()}
        return Run(weights, heads, [self.model.logits(y) for y in states])

    def write(self, prepared: Prepared, keep: Keep | None = None) -> str:
        return self.model.target.decode(self._greedy(prepared.inputs["source"][0].tolist(), keep))

    def label(self, token: int) -> str:
        return self.model.target.labels([token])[0]

    def block_tensors(self, prepared: Prepared, stack: Kind, layer: int) -> BlockTensors:
        model, decoder = self.model, stack == "decoder"
        table, ids = (model.target_embedding, "previous") if decoder else (model.source_embedding, "source")
        E, P = model.embed(table, prepared.inputs[ids])
        encoder_steps, decoder_steps = self.steps(prepared)
        step = (decoder_steps if decoder else encoder_steps)[layer]
        design = Design("sinusoids" if model.positions else "none", scaled_embeddings=True)
        terms = {"embedding": E, "position": P} if model.positions else {"embedding": E}
        return BlockTensors(design, terms, step)

    def _greedy(self, source: list[int], keep: Keep | None = None) -> list[int]:
        next_token, limit = self.model.next_token_of_many([source], keep), self.model.output_limit(source)
        return list(greedy_search(lambda y: next_token([0], y), end=END, max_length=limit).best.tokens)


def _cut(subwords: Subwords, text: str, what: str) -> tuple[list[int], tuple[str, ...]]:
    ids = subwords.encode([text])[0]
    kept = ids[:-1][: MAX_PIECES - 1]
    return [*kept, END], left_out(len(kept) + 1, len(ids), subwords.decode(ids[len(kept) :]), what)


def _tokens(subwords: Subwords, ids: Sequence[int]) -> tuple[Token, ...]:
    labels, tokens = subwords.labels(ids), []
    for t, (i, label) in enumerate(zip(ids, labels, strict=True)):
        piece, before = subwords.pieces[i], subwords.pieces[ids[t - 1]] if t else ""
        joined = (piece[0].isalnum() or piece[0] == "'") and (before[-1:].isalnum() or before[-1:] == "'")
        if not joined and before != SPECIALS[UNKNOWN] and piece[0].isalnum():
            label = piece  # it starts a word, though no space comes before it
        tokens.append(Token(label, piece.lstrip(SPACE) or label, joined, special=i in (PAD, START, END)))
    return with_words(tokens)
