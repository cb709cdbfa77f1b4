"""The Transformer encoder-decoder (Vaswani et al., 2017), with its vocabularies."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy, linear

from nlpviz.nn.batched_search import NextTokenOfMany
from nlpviz.nn.pairs import Batch, Numbered, padded
from nlpviz.nn.seq2seq import Seq2Seq, log_probabilities
from nlpviz.text.subwords import PAD, START, Subwords
from nlpviz.textbook.positional_encoding import sinusoids
from nlpviz.textbook.search import LogProbabilities, Prefix
from nlpviz.textbook.self_attention import KeysValues, causal_mask
from nlpviz.textbook.transformer_block import Block, BlockStep, Options
from nlpviz.transformer.reader import Keep


class Transformer(Seq2Seq):
    kind = "transformer"
    length_penalty = 1.0

    def __init__(
        self,
        source: str,
        target: str,
        *,
        width: int,
        heads: int,
        hidden: int,
        layers: int,
        positions: bool = True,
        longest: int = 0,
    ) -> None:
        """`source` and `target` are `Subwords.json`. Even a short source may get `longest` pieces of output."""
        sizes = {"width": width, "heads": heads, "hidden": hidden, "layers": layers}
        super().__init__(source=source, target=target, **sizes, positions=positions, longest=longest)
        self.width, self.heads, self.layers, self.positions = width, heads, layers, positions
        self.source, self.target, self.longest = Subwords(source), Subwords(target), min(longest, 200)
        self.source_embedding = nn.Embedding(len(self.source), width)
        self.target_embedding = nn.Embedding(len(self.target), width)
        for embedding in (self.source_embedding, self.target_embedding):
            nn.init.normal_(embedding.weight, std=width**-0.5)
        self.encoder = nn.ModuleList(Block(width, heads, hidden) for _ in range(layers))
        self.decoder = nn.ModuleList(Block(width, heads, hidden, cross=True) for _ in range(layers))
        self.encoder_norm, self.decoder_norm = nn.LayerNorm(width), nn.LayerNorm(width)

    def embed(self, embedding: nn.Embedding, ids: Tensor, start: int = 0) -> tuple[Tensor, Tensor]:
        """The two terms of a stack's input: √d E[token], and P[t]."""
        P = sinusoids(ids.shape[1], self.width, start)
        return embedding(ids) * self.width**0.5, P if self.positions else torch.zeros_like(P)

    def encode(self, source: Tensor, keep: Keep | None = None) -> tuple[Tensor, list[BlockStep]]:
        """The memory that the decoder reads, (batch, T_x, d), and each block's working."""
        x, mask, steps = torch.add(*self.embed(self.source_embedding, source)), padding_mask(source), []
        for n, block in enumerate(self.encoder):
            steps.append(block(x, Options(mask, keep["encoder"][n] if keep else None)))
            x = steps[-1].feed_forward.output
        return self.encoder_norm(x), steps

    def decode(
        self,
        previous: Tensor,
        memory: Tensor,
        source: Tensor,
        keep: Keep | None = None,
        past: Sequence[Sequence[KeysValues]] = (),
    ) -> list[BlockStep]:
        """Each block's working on the pieces `previous`; or, given the `past`, on the newest piece alone."""
        start, steps = previous.shape[1] - 1 if past else 0, []
        y = torch.add(*self.embed(self.target_embedding, previous[:, start:], start))
        mask, memory_mask = None if past else causal_mask(previous.shape[1]), padding_mask(source)
        for n, block in enumerate(self.decoder):
            own_keep, cross_keep = (keep["decoder"][n], keep["cross"][n]) if keep else (None, None)
            own_past, cross_past = past[n] if past else (None, None)
            own, cross = Options(mask, own_keep, own_past), Options(memory_mask, cross_keep, cross_past)
            steps.append(block(y, own, memory, cross))
            y = steps[-1].feed_forward.output
        return steps

    def logits(self, y: Tensor) -> Tensor:
        return linear(self.decoder_norm(y), self.target_embedding.weight)  # tied weights

    def forward(self, source: Tensor, previous: Tensor) -> Tensor:
        """Scores for every next piece, (batch, T_y, V)."""
        return self.logits(self.decode(previous, self.encode(source)[0], source)[-1].feed_forward.output)

    def loss(self, batch: Batch, smoothing: float = 0.0) -> Tensor:
        logits = self(batch.source, batch.previous).flatten(0, 1)
        return cross_entropy(logits, batch.target.flatten(), ignore_index=PAD, label_smoothing=smoothing)

    def output_limit(self, source: Sequence[int]) -> int:
        return max(len(source) * 3 // 2 + 8, self.longest)

    @torch.inference_mode()
    def next_token_of_many(self, sources: Numbered, keep: Keep | None = None) -> NextTokenOfMany:
        """Each call goes on from the keys and values of the one before, if that asked about the parents."""
        source = padded(sources)
        memory, _ = self.encode(source, keep)
        steps: list[BlockStep] = []
        row_of: dict[tuple[int, Prefix], int] = {}

        @torch.inference_mode()
        def next_token(inputs: Sequence[int], prefixes: Sequence[Prefix]) -> LogProbabilities:
            nonlocal steps, row_of
            asked, rows = list(zip(inputs, prefixes, strict=True)), torch.tensor(inputs)
            parents = [row_of.get((i, y[:-1]), -1) if y else -1 for i, y in asked]
            past = [] if -1 in parents else [_past(step, torch.tensor(parents)) for step in steps]
            previous = torch.tensor([(START, *y) for y in prefixes])
            steps = self.decode(previous, memory.index_select(0, rows), source[rows], keep, past)
            row_of = {each: row for row, each in enumerate(asked)}
            return log_probabilities(self.logits(steps[-1].feed_forward.output[:, -1])).numpy()

        return next_token


def _past(step: BlockStep, rows: Tensor) -> list[KeysValues]:
    """The keys and values of a block's self-attention and of its cross attention, for these rows."""
    heads = (each.heads for each in (step.attention, step.cross) if each)
    return [(h.k.index_select(0, rows), h.v.index_select(0, rows)) for h in heads]


def padding_mask(ids: Tensor) -> Tensor:
    """Nothing attends to padding. Shape (batch, 1, 1, key)."""
    return torch.where(ids == PAD, -torch.inf, 0.0)[:, None, None]
