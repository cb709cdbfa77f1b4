"""Probes: how well one linear layer can read a word's part of speech from a frozen vector."""

from collections.abc import Sequence
from itertools import count
from typing import TYPE_CHECKING

import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy

from nlpviz.contextual.elmo import Elmo, layers
from nlpviz.nn.batches import by_length
from nlpviz.nn.training import fit, seeded

if TYPE_CHECKING:
    from nlpviz.words.vectors import Vectors

Sentences = Sequence[Sequence[str]]


@torch.no_grad()
def elmo_features(elmo: Elmo, sentences: Sentences) -> Tensor:
    """Every word of every sentence, in order, as (word, layer, dimension)."""
    found: dict[int, Tensor] = {}
    for numbers in by_length([len(words) for words in sentences], tokens=2000, padding=False):
        h = layers(*elmo.read([sentences[n] for n in numbers]))
        found.update(zip(numbers, h.permute(2, 1, 0, 3), strict=True))
    return torch.cat([found[n] for n in range(len(sentences))])


def static_features(vectors: "Vectors", sentences: Sentences) -> Tensor:
    """The same from static vectors: one layer, with zeros for a word that they lack."""
    table = torch.cat([torch.tensor(vectors.matrix), torch.zeros(1, vectors.dim)])
    rows = (vectors.find(word) for words in sentences for word in words)
    return table[[-1 if row is None else row for row in rows]][:, None]


class Probe(nn.Module):
    """ŷ = softmax(W Σ_j s_j h_j + b). ELMo's scale γ is absorbed in W."""

    def __init__(self, features: Tensor, classes: int) -> None:
        super().__init__()
        self.mean, self.spread = features.mean(0), features.std(0) + 1e-5
        self.mix = nn.Parameter(torch.zeros(features.shape[1]))  # s = softmax(mix)
        self.linear = nn.Linear(features.shape[2], classes)

    def forward(self, h: Tensor) -> Tensor:
        return self.linear(self.mix.softmax(0) @ ((h - self.mean) / self.spread))


def train_probe(features: Tensor, tags: Tensor, steps: int = 1500) -> Probe:
    with seeded(0):
        probe = Probe(features[:20_000], int(tags.max()) + 1)
    generator = torch.Generator().manual_seed(0)
    batches = (torch.randint(len(tags), (512,), generator=generator) for _ in count())
    fit(probe, batches, lambda i: cross_entropy(probe(features[i]), tags[i]), steps=steps, learning_rate=0.02)
    return probe
