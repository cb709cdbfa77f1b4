"""The feed-forward parser of Chen and Manning (2014).

Dense vectors of 18 words, their tags and 12 arc labels replace millions of indicator features.
The six words of the stack and buffer add their morphological features, which the paper's tags imply.
Cubing the hidden layer multiplies any three inputs, so nobody has to choose the conjunctions.
"""

from typing import Any

import torch
from torch import Tensor, nn

from nlpviz.syntax.context import ATOMS, ContextParser


class FeedForwardParser(ContextParser):
    kind = "feedforward-parser"

    def __init__(self, *, word_size: int, tag_size: int, units: int, **settings: Any) -> None:
        super().__init__(word_size=word_size, tag_size=tag_size, units=units, **settings)
        sizes = {kind: word_size if kind == "word" else tag_size for kind in self.names}
        self.columns = {
            kind: [i for i, atom in enumerate(ATOMS) if atom.endswith(f".{kind}")] for kind in sizes
        }
        self.embeddings = nn.ModuleDict(
            {kind: nn.Embedding(len(self.names[kind]), size) for kind, size in sizes.items()}
        )
        for weight in self.embeddings.parameters():
            nn.init.normal_(weight, std=0.1)
        self.hidden = nn.Linear(sum(sizes[kind] * len(at) for kind, at in self.columns.items()), units)
        self.output = nn.Linear(units, len(self.actions))

    def forward(self, atoms: Tensor, generator: torch.Generator | None = None) -> Tensor:
        """(configuration, action) scores: U (W [x_words, x_tags, x_labels] + b)³."""
        x = [self.embeddings[kind](atoms[:, at]).flatten(1) for kind, at in self.columns.items()]
        h = self.hidden(torch.cat(x, -1)) ** 3
        if generator is not None:  # dropout
            h = 2 * h * (torch.rand(h.shape, generator=generator) >= 0.5)
        return self.output(h)
