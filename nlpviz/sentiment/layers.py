"""What the classifier and the taggers share: word vectors, LSTMs stacked on them, and how texts are fed in."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, Self

import numpy as np
import torch
from torch import Generator, Tensor, nn

from nlpviz.io.store import Stored
from nlpviz.nn.batches import shuffled_by_length
from nlpviz.nn.lstm import BiLSTM, variational_dropout
from nlpviz.nn.training import StoredModule
from nlpviz.text.vocabulary import Vocabulary

PASSAGE = 60  # tokens: about the treebank's longest sentence


class DeepLSTM(nn.Module):
    """Each layer reads the states of the one below, in one direction or in both."""

    def __init__(self, dim: int, units: int, layers: int, directions: int) -> None:
        super().__init__()
        self.width = directions * units
        self.layers = nn.ModuleList(
            BiLSTM(nn.LSTM(size, units), nn.LSTM(size, units) if directions == 2 else None)
            for size in [dim] + [self.width] * (layers - 1)
        )

    def forward(self, x: Tensor, rate: float = 0.0, random: Generator | None = None) -> list[Tensor]:
        """Each layer's states [forward h_t ; backward h_t], as (batch, time, direction × unit)."""
        x, states = x.transpose(0, 1).contiguous(), []
        for layer in self.layers:
            x = layer(variational_dropout(x, rate, random))
            states.append(x.transpose(0, 1))
        return states


class WordReader(StoredModule):
    """A network with a table of word vectors. A `compact` one stores a byte for each of their numbers."""

    def __init__(self, words: Sequence[str], dim: int, compact: bool, **settings: Any) -> None:
        super().__init__(words=list(words), dim=dim, compact=compact, **settings)
        self.vocabulary = Vocabulary(tuple(words))
        self.embedding = nn.Embedding.from_pretrained(torch.zeros(len(words), dim), freeze=False)

    def embed(self, ids: Tensor, rate: float = 0.0, random: Generator | None = None) -> Tensor:
        """In training some words turn into <unk>, so that the network learns to read past a gap."""
        if random is not None:
            lost = torch.rand(ids.shape, generator=random) < rate
            ids = ids.masked_fill(lost, self.vocabulary.unknown)
        x: Tensor = self.embedding(ids)
        return x

    def stored_name(self, name: str) -> str:
        """Files name the two directions as torch's own bidirectional LSTM does."""
        if ".backwards." in name:
            return name.replace(".backwards.", ".") + "_reverse"
        return name.replace(".forwards.", ".")

    def to_stored(self) -> Stored:
        stored = super().to_stored()
        if not self.settings["compact"]:
            return stored
        E = stored.arrays["embedding.weight"]
        step = np.abs(E).max(1, keepdims=True).clip(min=0.01) / 127
        table = {"embedding.weight": np.rint(E / step).astype(np.int8), "embedding.step": step}
        return replace(stored, arrays=stored.arrays | table)

    @classmethod
    def from_stored(cls, stored: Stored) -> Self:
        E = stored.arrays["embedding.weight"] * stored.arrays.get("embedding.step", 1)
        return super().from_stored(replace(stored, arrays=stored.arrays | {"embedding.weight": E}))


def shuffled_batches(
    rows: Sequence[np.ndarray], targets: Sequence[Any], tokens: int, seed: int
) -> Iterator[tuple[Tensor, Tensor]]:
    """Batches of (ids, targets) without end."""
    lengths, random = [len(row) for row in rows], np.random.default_rng(seed)
    for batch in shuffled_by_length(lengths, tokens=tokens, random=random, padding=False):
        ids, t = (np.array([column[i] for i in batch]) for column in (rows, targets))
        yield torch.from_numpy(ids), torch.from_numpy(t)


def passages(tokens: list[str]) -> list[slice]:
    """A long review in stretches no longer than those that the networks learned from, cut at sentence ends."""
    found, start = [], 0
    while start < len(tokens):
        end = min(start + PASSAGE, len(tokens))
        if end < len(tokens):
            end = next((i for i in range(end, start, -1) if tokens[i - 1] in (".", "!", "?")), end)
        found.append(slice(start, end))
        start = end
    return found
