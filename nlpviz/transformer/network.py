"""The Transformer encoder-decoder (Vaswani et al., 2017), with its vocabularies."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor, nn

from nlpviz.decoding.beam import beam_search_many
from nlpviz.decoding.traces import LogProbabilities, Prefix
from nlpviz.training import StoredModule
from nlpviz.transformer.blocks import Block, BlockStep
from nlpviz.transformer.positions import sinusoids
from nlpviz.transformer.reader import Keep
from nlpviz.translation.batches import Batch, padded
from nlpviz.translation.subwords import END, PAD, START, Subwords

SENTENCES_AT_ONCE = 64


class Transformer(StoredModule):
    kind = "transformer"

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
    ) -> None:
        """`source` and `target` are the two vocabularies, as `Subwords.json`."""
        super().__init__(
            source=source,
            target=target,
            width=width,
            heads=heads,
            hidden=hidden,
            layers=layers,
            positions=positions,
        )
        self.width, self.heads, self.layers, self.positions = width, heads, layers, positions
        self.source, self.target = Subwords(source), Subwords(target)
        self.source_embedding = nn.Embedding(len(self.source), width)
        self.target_embedding = nn.Embedding(len(self.target), width)
        for embedding in (self.source_embedding, self.target_embedding):
            nn.init.normal_(embedding.weight, std=width**-0.5)
        self.encoder = nn.ModuleList(Block(width, heads, hidden, cross=False) for _ in range(layers))
        self.decoder = nn.ModuleList(Block(width, heads, hidden, cross=True) for _ in range(layers))
        self.encoder_norm, self.decoder_norm = nn.LayerNorm(width), nn.LayerNorm(width)

    def embed(self, embedding: nn.Embedding, ids: Tensor) -> tuple[Tensor, Tensor]:
        """The two terms of a stack's input: √d E[token], and PE(position)."""
        PE = sinusoids(ids.shape[1], self.width)
        return embedding(ids) * self.width**0.5, PE if self.positions else torch.zeros_like(PE)

    def encode(self, source: Tensor, keep: Keep | None = None) -> tuple[Tensor, list[BlockStep]]:
        """The memory that the decoder reads, (batch, T_x, d), and each block's working."""
        x, mask, steps = torch.add(*self.embed(self.source_embedding, source)), padding_mask(source), []
        for n, block in enumerate(self.encoder):
            steps.append(block(x, mask, keep["encoder"][n] if keep else None))
            x = steps[-1].feed_forward.output
        return self.encoder_norm(x), steps

    def decode(
        self, previous: Tensor, memory: Tensor, source: Tensor, keep: Keep | None = None
    ) -> list[BlockStep]:
        y, steps = torch.add(*self.embed(self.target_embedding, previous)), []
        mask, memory_mask = causal_mask(previous.shape[1]), padding_mask(source)
        for n, block in enumerate(self.decoder):
            own, cross = (keep["decoder"][n], keep["cross"][n]) if keep else (None, None)
            steps.append(block(y, mask, own, memory, memory_mask, cross))
            y = steps[-1].feed_forward.output
        return steps

    def logits(self, y: Tensor) -> Tensor:
        return nn.functional.linear(self.decoder_norm(y), self.target_embedding.weight)  # tied weights

    def forward(self, source: Tensor, previous: Tensor) -> Tensor:
        """Scores for every next piece, (batch, T_y, V)."""
        return self.logits(self.decode(previous, self.encode(source)[0], source)[-1].feed_forward.output)

    def loss(self, batch: Batch, smoothing: float = 0.0) -> Tensor:
        logits = self(batch.source, batch.previous).flatten(0, 1)
        return nn.functional.cross_entropy(
            logits, batch.target.flatten(), ignore_index=PAD, label_smoothing=smoothing
        )

    def translate(self, texts: Sequence[str], beam: int = 5) -> list[str]:
        sources = self.source.encode(texts)
        order = sorted(range(len(sources)), key=lambda i: len(sources[i]))
        outputs: dict[int, Prefix] = {}
        for start in range(0, len(order), SENTENCES_AT_ONCE):
            group = order[start : start + SENTENCES_AT_ONCE]
            outputs.update(zip(group, self.search([sources[i] for i in group], beam), strict=True))
        return [self.target.decode(outputs[i]) for i in range(len(sources))]

    @torch.no_grad()
    def search(self, sources: Sequence[Sequence[int]], beam: int, keep: Keep | None = None) -> list[Prefix]:
        """The best output that beam search finds for each source, as pieces."""
        source = padded(sources)
        memory, _ = self.encode(source, keep)

        def next_token(inputs: Sequence[int], prefixes: Sequence[Prefix]) -> LogProbabilities:
            rows, previous = list(inputs), padded([(START, *prefix) for prefix in prefixes])
            y = self.decode(previous, memory[rows], source[rows], keep)[-1].feed_forward.output
            return np.asarray(self.logits(y[:, -1]).log_softmax(-1))

        lengths = [len(ids) * 3 // 2 + 8 for ids in sources]
        searches = beam_search_many(next_token, end=END, max_lengths=lengths, width=beam, length_penalty=1.0)
        return [search.best.tokens for search in searches]


def padding_mask(ids: Tensor) -> Tensor:
    """Nothing attends to padding. Shape (batch, 1, 1, key)."""
    return torch.where(ids == PAD, -torch.inf, 0.0)[:, None, None]


def causal_mask(length: int) -> Tensor:
    """No position attends to a later one. Shape (query, key)."""
    return torch.full((length, length), -torch.inf).triu(1)
