"""The entity tagger: the textbook's window classifier, with its word vectors and its spelling vectors."""

import re
from collections.abc import Sequence
from zlib import crc32

import numpy as np
import torch
from torch import Tensor, nn

import nlpviz
from nlpviz.core.errors import InputError
from nlpviz.networks.entities import best_legal_tags, entities
from nlpviz.networks.traces import Entity, History, Tagged, WindowGradients, WindowPass
from nlpviz.nn.training import StoredModule
from nlpviz.textbook.cosine import unit
from nlpviz.textbook.window_classifier import LOSSES, Weights, backward, forward

PADDING, UNKNOWN, FIRST_WORD = 0, 1, 2  # rows of L, the table of word vectors
# For each choice of spelling: a word's number of features, the rows that they are hashed into, and a row's length.
SPELLINGS = {"none": (0, 1, 0), "capitals": (1, 256, 8), "affixes": (10, 16_384, 32)}
REPEATS = re.compile(r"(.)\1\1+")
WINDOWS_AT_ONCE = 2048


class WindowClassifier(StoredModule):
    """`words` names the rows of L. Given their fingerprint as `bundled`, L borrows the bundled vectors."""

    kind = "window-classifier"
    L: Tensor
    history: History | None = None  # of its training; a saved model has none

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
        learnt: str = "",  # the fingerprints of its training sentences
    ) -> None:
        super().__init__(
            tags=tags, words=words, dimensions=dimensions, radius=radius, hidden=hidden,
            spelling=spelling, loss=loss, retrained=retrained, bundled=bundled, learnt=learnt,
        )  # fmt: skip
        self.tags, self.radius, self.spelling = tuple(tags), radius, spelling
        if bundled is None:
            self.register_buffer("L", torch.zeros(FIRST_WORD + len(words), dimensions))
        else:
            if fingerprint(vectors := nlpviz.load("vectors")) != bundled:
                raise InputError("The bundled vectors have changed: run “nlpviz train ner”.")
            words = vectors.words
            self.register_buffer("L", lookup_table(vectors), persistent=False)
        self.vocabulary = nlpviz.Vectors(tuple(words), self.L[FIRST_WORD:].numpy())

        # Retraining learns a shift for some rows of L, which is the same as moving them, and cheaper.
        moving = torch.tensor([PADDING, UNKNOWN, *retrained])
        self.shift_of = torch.zeros(len(self.L), dtype=torch.long)  # shift 0 stays zero, for the other rows
        self.shift_of[moving] = 1 + torch.arange(len(moving))
        shifts = torch.zeros(1 + len(moving), dimensions)
        self.shift = nn.Embedding.from_pretrained(shifts, freeze=False, padding_idx=0)
        _, hashed, spelt = SPELLINGS[spelling]
        self.letters = nn.Parameter(0.1 * torch.randn(hashed, spelt))

        inputs = (2 * radius + 1) * (dimensions + spelt)
        self.hidden = nn.Linear(inputs, hidden) if hidden else None  # W, b
        self.output = nn.Linear(hidden or inputs, len(tags))  # Uᵀ, c

    def weights(self) -> Weights:
        U, c = self.output.weight.T, self.output.bias
        if self.hidden is None:
            return Weights(torch.zeros(0, len(U)), torch.zeros(0), U, c)
        return Weights(self.hidden.weight, self.hidden.bias, U, c)

    def vectors(self, rows: Tensor) -> Tensor:
        return self.L[rows] + self.shift(self.shift_of[rows])

    def embed(self, rows: Tensor, spellings: Tensor) -> Tensor:
        """Each word's vector, followed by the sum of its spelling features' vectors."""
        if self.spelling == "none":
            return self.vectors(rows)
        spelt = nn.functional.embedding_bag(spellings, self.letters, mode="sum")
        return torch.cat([self.vectors(rows), spelt], -1)

    def windows(self, sentences: Sequence[Sequence[str]]) -> tuple[Tensor, Tensor, Tensor]:
        """Each distinct word's row of L and its spelling features; and a window of such words round each word."""
        numbers: dict[str, int] = {}  # of the distinct words; 0 is the padding
        stream = [0] * self.radius
        for sentence in sentences:
            if isinstance(sentence, str):
                raise InputError("Give each sentence as a list of words, not as one string.")
            stream += [numbers.setdefault(word, len(numbers) + 1) for word in sentence] + [0] * self.radius
        found = map(self.vocabulary.find, numbers)
        rows = torch.tensor([PADDING, *(UNKNOWN if row is None else FIRST_WORD + row for row in found)])
        features = [spelling_rows(word, self.spelling) for word in ("", *numbers)]
        text, spellings = (torch.tensor(each, dtype=torch.long) for each in (stream, features))
        centres, offsets = text.nonzero(), torch.arange(-self.radius, self.radius + 1)
        return rows, spellings, text[centres + offsets]  # (distinct,), (distinct, feature), (word, position)

    @torch.no_grad()
    def tag(self, sentences: Sequence[Sequence[str]]) -> list[list[str]]:
        """IOB2 tags for each list of words."""
        rows, spellings, words = self.windows(sentences)
        table, scores = self.embed(rows, spellings), []
        for part in words.split(WINDOWS_AT_ONCE):
            _, _, s = forward(table[part].flatten(1), self.weights())
            scores.append(s)
        return best_legal_tags(torch.cat(scores).numpy(), [len(each) for each in sentences], self.tags)

    def tagged(self, sentences: Sequence[Sequence[str]]) -> Tagged:
        """The words together with their tags, to plot or to save."""
        return Tagged(tuple(map(tuple, sentences)), tuple(map(tuple, self.tag(sentences))))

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
        (z,), (a,), (s,) = forward(x[None], self.weights())
        arrays = {"x": x, "z": z, "a": a, "s": s, "y": s.softmax(0), **self.weights()._asdict()}
        around = range(position - self.radius, position + self.radius + 1)
        return WindowPass(
            words=tuple(sentence[i] if 0 <= i < len(sentence) else "" for i in around),
            known=tuple((rows[window] > UNKNOWN).tolist()),
            dimensions=self.L.shape[1],
            tags=self.tags,
            loss=self.settings["loss"],
            **{name: array.detach().numpy().copy() for name, array in arrays.items()},
        )

    @torch.no_grad()
    def gradients(self, sentence: Sequence[str], position: int, target: str) -> WindowGradients:
        """One word's backward pass, if its right tag is `target`."""
        if target not in self.tags:
            raise InputError(f"“{target}” is not one of the tags {', '.join(self.tags)}.")
        window = self.look(sentence, position)
        one_hot = np.eye(len(self.tags))[self.tags.index(target)]
        x, a, s, t = (torch.tensor(row[None]).double() for row in (window.x, window.a, window.s, one_hot))
        (J,), (e,) = LOSSES[window.loss](s, t)
        (dW, delta, dU, _), (dx,) = backward(x, a, e[None], Weights(*(w.double() for w in self.weights())))
        return WindowGradients(window, one_hot, float(J), *(each.numpy() for each in (e, dU, delta, dW, dx)))


def shape(word: str) -> str:
    """McCain is XxXxx, NASA is XX and 1999 is dd."""
    classes = "".join("X" if c.isupper() else "x" if c.isalpha() else "d" if c.isdigit() else c for c in word)
    return REPEATS.sub(r"\1\1", classes)[:6]


def spelling_rows(word: str, spelling: str) -> list[int]:
    """The rows of the spelling table that add up to this word's spelling vector. Many names have no other."""
    count, rows, _ = SPELLINGS[spelling]
    lower = word.lower()
    case = "XX" if word.isupper() else "Xx" if word[:1].isupper() else "xx" if word.islower() else "--"
    prefixes, suffixes = (lower[:2], lower[:3], lower[:4]), (lower[-2:], lower[-3:], lower[-4:])
    features = (case, shape(word), lower, *prefixes, *suffixes, word[:1])[:count]
    return [crc32(f"{k} {feature}".encode(errors="replace")) % rows for k, feature in enumerate(features)]


def lookup_table(vectors: "nlpviz.Vectors") -> Tensor:
    """L: two rows of zeros, then the vectors, centred and scaled so that any set trains alike."""
    x = unit(vectors.matrix)
    centred = x - x.mean(0)
    return nn.functional.pad(torch.from_numpy(centred / (2 * centred.std() + 1e-9)), (0, 0, FIRST_WORD, 0))


def fingerprint(vectors: "nlpviz.Vectors") -> int:
    return crc32(vectors.matrix[:100].tobytes())
