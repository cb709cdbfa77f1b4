"""Each word in its context: its vector and spelling, read by a stack of bidirectional LSTMs."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import repeat

import numpy as np
import torch
from torch import Tensor, nn

from nlpviz.nn.lstm import BiLSTM, reverse_within, variational_dropout

NONE, ROOT_ROW = 0, 1  # the first two rows of the table of spelling features
FEATURES = 9  # for each word


def spelling_features(word: str) -> tuple[str, ...]:
    """The word, its shape, three prefixes and four suffixes, which a new word shares with old."""
    w = word.lower()
    prefixes = f"<1{w[:1]}", f"<2{w[:2]}", f"<3{w[:3]}"
    return f"={w}", f"~{shape(word)}", *prefixes, f">1{w[-1:]}", f">2{w[-2:]}", f">3{w[-3:]}", f">4{w[-4:]}"


def shape(word: str) -> str:
    """Capitals, small letters and digits, with runs cut to two: "Aaa-00" for "Apollo-13"."""
    if word.isalpha() and word.islower():
        return "aa"[: len(word)]
    s = "".join("A" if c.isupper() else "a" if c.isalpha() else "0" if c.isdigit() else c for c in word[:20])
    return s[:2] + "".join(c for a, b, c in zip(s, s[1:], s[2:], strict=False) if not a == b == c)


def common_features(words: Iterable[str], *, least: int) -> list[str]:
    counts: Counter[str] = Counter()
    for word, count in Counter(words).items():
        counts.update(dict.fromkeys(spelling_features(word), count))
    return [feature for feature, count in counts.most_common(50_000) if count >= least]


class Encoder(nn.Module):
    vectors: Tensor

    def __init__(
        self, known: list[str], words: list[str], *, vector_size: int, units: int, layers: int
    ) -> None:
        super().__init__()
        self.feature_number = {feature: i for i, feature in enumerate(known, 2)}
        self.word_number = {word: i for i, word in enumerate(words, 1)}
        # Word vectors stay as they were given, in sixteenths of a standard deviation.
        self.register_buffer("vectors", torch.zeros(len(words) + 1, vector_size, dtype=torch.int8))
        self.spelling = nn.EmbeddingBag(len(known) + 2, 64, mode="sum")
        nn.init.normal_(self.spelling.weight, std=0.05)
        sizes = [vector_size + 64] + [2 * units] * (layers - 1)
        self.layers = nn.ModuleList(BiLSTM(nn.LSTM(size, units), nn.LSTM(size, units)) for size in sizes)
        self.norms = nn.ModuleList(nn.LayerNorm(2 * units) for _ in sizes)

    def knows(self, word: str) -> bool:
        """Whether its treebank had this word often enough to learn it."""
        return f"={word.lower()}" in self.feature_number

    def number(self, word: str) -> list[int]:
        """The word's row among the vectors, then the rows of its spelling features."""
        if "’" in word and not self.knows(word):
            word = word.replace("’", "'")
        rows = map(self.feature_number.get, spelling_features(word), repeat(NONE))
        return [self.word_number.get(word.lower(), NONE), *rows]

    def numbers(self, sentences: Sequence[Sequence[str]]) -> Tensor:
        """(position, sentence, 1 + FEATURES). ROOT comes first."""
        distinct = {word: i for i, word in enumerate({w for s in sentences for w in s}, 2)}
        table = [[NONE] * (1 + FEATURES), [NONE] + [ROOT_ROW] * FEATURES, *map(self.number, distinct)]
        rows = np.zeros((max(map(len, sentences)) + 1, len(sentences)), np.int64)
        for i, words in enumerate(sentences):
            rows[: len(words) + 1, i] = [ROOT_ROW, *map(distinct.__getitem__, words)]
        return torch.from_numpy(np.array(table)[rows])

    def forward(self, numbers: Tensor, lengths: Tensor, generator: torch.Generator | None = None) -> Tensor:
        """(position, sentence, 2 × units)"""
        positions, batch, _ = numbers.shape
        if generator is not None:  # hide words and features at random, as new text will
            rate = torch.tensor([0.15, 0.35, 0.05] + [0.2] * (FEATURES - 2))  # vector, word, shape, affixes
            numbers = numbers * (torch.rand(numbers.shape, generator=generator) >= rate)
        spelling = self.spelling(numbers[..., 1:].flatten(0, 1)).view(positions, batch, -1)
        x = torch.cat([self.vectors[numbers[..., 0]] / 16, 3 * spelling], -1)

        reverse = reverse_within(lengths + 1, positions)  # ROOT and the words
        h = None
        for layer, norm in zip(self.layers, self.norms, strict=True):
            y = layer(variational_dropout(x, 0.2 if h is None else 0.33, generator), reverse)
            h = y if h is None else h + y
            x = norm(h)
        return variational_dropout(x, 0.33, generator)
