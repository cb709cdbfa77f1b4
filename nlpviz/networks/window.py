"""The window classifier (Collobert et al., 2011): a word's tag from its own vector and its neighbours'."""

from collections.abc import Sequence
from typing import NamedTuple
from zlib import crc32

import numpy as np
import torch
from torch import Tensor, nn

from nlpviz.core.errors import InputError
from nlpviz.io.models import load
from nlpviz.networks.entities import entities
from nlpviz.networks.spelling import SPELLINGS, spelling_rows
from nlpviz.networks.traces import Entity, WindowPass
from nlpviz.networks.viterbi import best_legal_tags
from nlpviz.nn.training import StoredModule
from nlpviz.textbook.cosine import unit
from nlpviz.words.vectors import Vectors

PADDING, UNKNOWN = 0, 1  # the first two rows of L
SPELLING_DIMENSIONS = {"none": 0, "capitals": 8, "affixes": 32}
WINDOWS_AT_ONCE = 2048


class Windows(NamedTuple):
    """Sentences ready for the network. Each distinct word is looked up once; word 0 is the padding."""

    rows: Tensor  # (distinct word,) its row of L
    spellings: Tensor  # (distinct word, feature)
    words: Tensor  # (window, position) distinct words


class Layers(NamedTuple):
    z: Tensor
    a: Tensor
    s: Tensor


class WindowClassifier(StoredModule):
    """`words` names the rows of L. Given their fingerprint as `bundled`, L borrows the bundled vectors."""

    kind = "window-classifier"
    L: Tensor

    def __init__(
        self,
        *,
        tags: Sequence[str],
        words: Sequence[str],
        dimensions: int,
        radius: int,
        hidden: int,
        spelling: str,
        loss: str,
        retrained: Sequence[int],
        bundled: int | None = None,
    ) -> None:
        super().__init__(
            tags=tags, words=words, dimensions=dimensions, radius=radius, hidden=hidden,
            spelling=spelling, loss=loss, retrained=retrained, bundled=bundled,
        )  # fmt: skip
        self.tags, self.radius, self.spelling = tuple(tags), radius, spelling
        if bundled is None:
            self.register_buffer("L", torch.zeros(2 + len(words), dimensions))
        else:
            if fingerprint(vectors := load("vectors")) != bundled:
                raise InputError("The bundled vectors have changed: run “nlpviz train ner”.")
            words = vectors.words
            self.register_buffer("L", lookup_table(vectors), persistent=False)
        self.vocabulary = Vectors(tuple(words), self.L[2:].numpy())

        # Retraining learns a shift for some rows of L, which is the same as moving them, and cheaper.
        moving = torch.tensor([PADDING, UNKNOWN, *retrained])
        self.shift_of = torch.zeros(len(self.L), dtype=torch.long).index_put(
            (moving,), torch.arange(len(moving)) + 1
        )
        self.shift = nn.Embedding.from_pretrained(
            torch.zeros(1 + len(moving), dimensions), False, padding_idx=0
        )
        self.letters = nn.Parameter(0.1 * torch.randn(SPELLINGS[spelling][1], SPELLING_DIMENSIONS[spelling]))

        inputs = (2 * radius + 1) * (dimensions + SPELLING_DIMENSIONS[spelling])
        self.hidden = nn.Linear(inputs, hidden) if hidden else None  # W, b
        self.output = nn.Linear(hidden or inputs, len(tags))  # Uᵀ, c

    def forward(self, x: Tensor) -> Layers:
        z = self.hidden(x) if self.hidden else x  # z = Wx + b
        a = z.tanh() if self.hidden else x  # a = f(z)
        return Layers(z, a, self.output(a))  # s = Uᵀa + c

    def vectors(self, rows: Tensor) -> Tensor:
        return self.L[rows] + self.shift(self.shift_of[rows])

    def embed(self, rows: Tensor, spellings: Tensor) -> Tensor:
        """Each word's vector, followed by the sum of its spelling features' vectors."""
        if self.spelling == "none":
            return self.vectors(rows)
        return torch.cat(
            [self.vectors(rows), nn.functional.embedding_bag(spellings, self.letters, mode="sum")], -1
        )

    def windows(self, sentences: Sequence[Sequence[str]]) -> Windows:
        """One window for each word of each sentence."""
        numbers: dict[str, int] = {}
        stream = [0] * self.radius
        for sentence in sentences:
            if isinstance(sentence, str):
                raise InputError("Give each sentence as a list of words, not as one string.")
            stream += [numbers.setdefault(word, len(numbers) + 1) for word in sentence] + [0] * self.radius
        found = map(self.vocabulary.find, numbers)
        rows = torch.tensor([PADDING, *(UNKNOWN if row is None else row + 2 for row in found)])
        spellings = torch.tensor(
            [spelling_rows(word, self.spelling) for word in ("", *numbers)], dtype=torch.long
        )
        text = torch.tensor(stream, dtype=torch.long)
        return Windows(rows, spellings, text[text.nonzero() + torch.arange(-self.radius, self.radius + 1)])

    @torch.no_grad()
    def scores(self, windows: Windows) -> Tensor:
        """(window, tag)"""
        table = self.embed(windows.rows, windows.spellings)
        return torch.cat([self(table[part].flatten(1)).s for part in windows.words.split(WINDOWS_AT_ONCE)])

    def tag(self, sentences: Sequence[Sequence[str]]) -> list[list[str]]:
        """IOB2 tags for each list of words."""
        lengths = np.array([len(sentence) for sentence in sentences], np.int64)
        best = iter(
            best_legal_tags(self.scores(self.windows(sentences)).numpy(), lengths, self.tags).tolist()
        )
        return [[self.tags[next(best)] for _ in sentence] for sentence in sentences]

    def entities(self, sentences: Sequence[Sequence[str]]) -> list[list[Entity]]:
        """The entities of each list of words, as (start, end, kind). `end` is one past the last word."""
        return [entities(tags) for tags in self.tag(sentences)]

    @torch.no_grad()
    def look(self, sentence: Sequence[str], position: int) -> WindowPass:
        """Everything that the network computes for one word, counted from 0."""
        if not 0 <= position < len(sentence):
            raise InputError(
                f"There is no word {position} in a sentence of {len(sentence)} words, counted from 0."
            )
        rows, spellings, words = self.windows([sentence])
        window = words[position]
        x = self.embed(rows[window], spellings[window]).flatten()
        z, a, s = self(x)
        W, b = (
            (self.hidden.weight, self.hidden.bias)
            if self.hidden
            else (torch.zeros(0, len(x)), torch.zeros(0))
        )
        arrays = {
            "x": x,
            "W": W,
            "b": b,
            "z": z,
            "a": a,
            "U": self.output.weight.T,
            "c": self.output.bias,
            "s": s,
        }
        around = range(position - self.radius, position + self.radius + 1)
        return WindowPass(
            words=tuple(sentence[i] if 0 <= i < len(sentence) else "" for i in around),
            known=tuple((rows[window] > UNKNOWN).tolist()),
            dimensions=self.L.shape[1],
            tags=self.tags,
            loss=self.settings["loss"],
            y=s.softmax(0).numpy(),
            **{name: array.detach().numpy().copy() for name, array in arrays.items()},
        )


def lookup_table(vectors: Vectors) -> Tensor:
    """L: two rows of zeros, then the vectors, centred and scaled so that any set trains alike."""
    x = unit(vectors.matrix)
    centred = x - x.mean(0)
    return nn.functional.pad(torch.from_numpy(centred / (2 * centred.std() + 1e-9)), (0, 0, 2, 0))


def fingerprint(vectors: Vectors) -> int:
    return crc32(vectors.matrix[:100].tobytes())
