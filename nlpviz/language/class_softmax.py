"""Class-based softmax (Goodman, 2001): choose a class, then a word inside it.

P(w | h) = P(class(w) | h) P(w | class(w), h)
"""

from collections.abc import Sequence

import torch
from torch import Tensor, nn
from torch.nn import functional as F


class ClassSoftmax(nn.Module):
    """Words are numbered class by class, so a class is a slice of the word vectors."""

    def __init__(self, dim: int, sizes: Sequence[int]) -> None:
        super().__init__()
        self.sizes = list(sizes)
        self.to_class = nn.Linear(dim, len(sizes))
        self.bias = nn.Parameter(torch.zeros(sum(sizes)))
        self.class_of = torch.arange(len(sizes)).repeat_interleave(torch.tensor(self.sizes))
        self.place = torch.cat([torch.arange(size) for size in sizes])  # each word's number within its class

    @torch.autocast("cpu", enabled=False)  # bfloat16 would compile a kernel for every new shape
    def forward(self, h: Tensor, vectors: Tensor, target: Tensor) -> Tensor:
        """log P(target | h) for h of shape (token, dim), touching only each target's class."""
        c, order = self.class_of[target].sort()
        h, place = h[order].float(), self.place[target[order]]
        counts = c.bincount(minlength=len(self.sizes)).tolist()
        weights = zip(vectors.split(self.sizes), self.bias.split(self.sizes), strict=True)
        by_class = zip(h.split(counts), place.split(counts), weights, strict=True)
        within = [F.cross_entropy(F.linear(x, W, b), t, reduction="none") for x, t, (W, b) in by_class]
        loss = F.cross_entropy(self.to_class(h), c, reduction="none") + torch.cat(within)
        return -loss[order.argsort()]

    def both_steps(self, h: Tensor, vectors: Tensor) -> tuple[Tensor, Tensor]:
        """log P(class | h) as (token, class) and log P(word | its class, h) as (token, word)."""
        scores = F.linear(h, vectors, self.bias).split(self.sizes, -1)
        return self.to_class(h).log_softmax(-1), torch.cat([z.log_softmax(-1) for z in scores], -1)

    def every_word(self, h: Tensor, vectors: Tensor) -> Tensor:
        """log P(word | h) as (token, word)."""
        classes, within = self.both_steps(h, vectors)
        return classes[..., self.class_of] + within
