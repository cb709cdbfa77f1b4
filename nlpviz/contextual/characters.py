"""A word's vector from its spelling: convolutions, max-pooling and a highway (Kim et al., 2016)."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor, nn

LETTERS = 16  # bytes kept of a word, with its two edge marks
WIDTHS = (2, 3, 4, 5)  # of the filters, in bytes


def spell(words: Sequence[str]) -> Tensor:
    """UTF-8 bytes between the edge marks 1 and 2, as (word, LETTERS), padded with 0.

    A long word keeps its start and its end, which says most about its grammar.
    """
    half = LETTERS // 2
    marked = (b"\1" + word.encode(errors="replace") + b"\2" for word in words)
    rows = (b[:half] + b[half:][-half:] for b in marked)
    flat = bytearray(b"".join(row.ljust(LETTERS, b"\0") for row in rows))
    return torch.from_numpy(np.frombuffer(flat, np.uint8).reshape(-1, LETTERS))


class CharacterEncoder(nn.Module):
    def __init__(self, dim: int, filters: Sequence[int], letter_dim: int = 16) -> None:
        """`filters` says how many there are of each width."""
        super().__init__()
        width = sum(filters)
        self.embedding = nn.Embedding(256, letter_dim)
        self.filters = nn.ModuleList(
            nn.Linear(w * letter_dim, n) for w, n in zip(WIDTHS, filters, strict=True)
        )
        self.highway = nn.Linear(width, 2 * width)
        self.projection = nn.Linear(width, dim)
        self.norm = nn.LayerNorm(dim)

    def responses(self, letters: Tensor) -> list[Tensor]:
        """Slide each filter along each word: for each width, (word, position, filter)."""
        e = self.embedding(letters.long())
        windows = (e.flatten(1).unfold(1, w * e.shape[-1], e.shape[-1]) for w in WIDTHS)
        return [f(window.contiguous()) for f, window in zip(self.filters, windows, strict=True)]

    def forward(self, letters: Tensor) -> Tensor:
        """From letters (word, LETTERS): x (word, dim)."""
        y = torch.cat([r.amax(1) for r in self.responses(letters)], -1).relu()
        z_t, z_g = self.highway(y).chunk(2, -1)
        t = (z_t - 1).sigmoid()  # starts mostly shut, so y passes through
        x: Tensor = self.norm(self.projection(t * z_g.relu() + (1 - t) * y))
        return x
