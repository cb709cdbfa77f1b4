"""A parser on BiLSTM features (Kiperwasser and Goldberg, 2016), which is its own tagger too.

Each word also guesses its head among all the words (Dozat and Manning, 2017). Those guesses warn
a greedy parser of what it cannot see: that s₁ still has a dependant far along the buffer, say.
"""

from collections.abc import Sequence
from functools import cache
from sys import intern
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import embedding_bag

from nlpviz.syntax.actions import Floats, Integers, Scorer
from nlpviz.syntax.encoder import Encoder
from nlpviz.syntax.lemmas import Lemmatiser, Rules
from nlpviz.syntax.parser import Parser, Sentences
from nlpviz.syntax.splitter import Splitter
from nlpviz.syntax.trees import Tree
from nlpviz.textbook.arc_standard import ROOT, Configuration

PLACES = ("s₂", "s₁", "b₁")


class Encoded(NamedTuple):
    tags: Tensor  # (position, sentence, tag) scores
    heads: Tensor  # (sentence, dependant, head) log probabilities
    parts: Tensor  # (position, sentence, place, hidden): a word's part of W [s₂, s₁, b₁] + b
    guesses: Floats  # (3, sentence, word, position), from `_guesses`


def places(configurations: Sequence[Configuration]) -> Integers:
    """(configuration, place): the words at s₂, s₁ and b₁. ROOT stands in at an empty place."""
    words: list[int] = []
    for stack, buffer, _ in configurations:
        words += stack[-2] if len(stack) > 1 else ROOT, stack[-1], buffer[0] if buffer else ROOT
    return np.array(words).reshape(-1, 3)


class BiLSTMParser(Parser):
    kind = "bilstm-parser"

    def __init__(
        self,
        *,
        clues: list[str],  # the spelling features, under the name that saved parsers have
        words: list[str],
        tags: list[str],  # each is a part of speech, a space, and its features
        lemmas: Rules,
        vector_size: int,
        units: int,
        layers: int,
        splitter: Splitter | None = None,  # how its treebank cuts text into words
        learnt: str = "",  # the fingerprints of its training sentences
        **labels: Any,
    ) -> None:
        sizes: dict[str, Any] = {"vector_size": vector_size, "units": units, "layers": layers}
        super().__init__(clues=clues, words=words, tags=tags, lemmas=lemmas, **sizes, **labels)
        if splitter:
            self.settings["splitter"] = splitter
        if learnt:
            self.settings["learnt"] = learnt
        self.encoder = Encoder(clues, words, **sizes)
        self.lemmatiser = Lemmatiser(lemmas, self.encoder.word_number)
        self.tagger = nn.Linear(2 * units, len(tags))
        self.roles = nn.Linear(2 * units, 2 * 64)  # a word as a dependant, and as a head
        self.distance = nn.Parameter(torch.zeros(33))  # a score for a head from 16 words before to 16 after
        self.hidden = nn.Linear(2 * units, len(PLACES) * units)  # W
        self.warnings = nn.Linear(12, units, bias=False)  # V, under the name that saved parsers have
        self.output = nn.Linear(units, len(self.actions))  # U

    def encode(self, numbers: Tensor, lengths: Tensor, generator: torch.Generator | None = None) -> Encoded:
        h = self.encoder(numbers, lengths, generator)
        t = torch.arange(len(h))
        dependant, head = self.roles(h).transpose(0, 1).chunk(2, -1)
        e = (dependant @ head.mT).float() / 8 + 3 * self.distance[(t - t[:, None]).clamp(-16, 16)]
        is_word = t <= lengths[:, None]
        cannot_be_head = ~is_word[:, None] | (t == t[:, None])  # padding, and the dependant itself
        heads = e.masked_fill(cannot_be_head, -1e4).log_softmax(-1)
        p = heads.detach().exp() * (is_word & (t > 0))[..., None]
        parts = self.hidden(h).float().unflatten(-1, (len(PLACES), -1))
        return Encoded(self.tagger(h), heads, parts, _guesses(p))

    def forward(self, encoded: Encoded, rows: Integers, words: Integers) -> Tensor:
        """(configuration, action) scores: U relu(W [s₂, s₁, b₁] + V g + b)."""
        # Row n is sentence `rows[n]` with `words[n]` at the three places. Their parts sum to W [s₂, s₁, b₁] + b.
        at = np.ravel_multi_index((words, rows[:, None], range(len(PLACES))), encoded.parts.shape[:3])
        z = embedding_bag(torch.from_numpy(at), encoded.parts.flatten(0, 2), mode="sum")
        s2, s1, b1 = words.T
        head_at, head_from, dependants_from = encoded.guesses
        g = np.column_stack(
            [
                head_at[rows, s2, s1],  # is s₁ the head of s₂?
                head_at[rows, s1, s2],  # is s₂ the head of s₁?
                head_from[rows, s2, b1],  # is the head of s₂, or of s₁, still in the buffer?
                head_from[rows, s1, b1],
                dependants_from[rows, s2, b1],  # how many of their dependants are?
                dependants_from[rows, s1, b1],
            ]
        )
        g = np.hstack([2 * np.minimum(g, 1), np.log(g + 1e-3) / 2])  # each as it is, and as a logarithm
        return self.output((z + self.warnings(torch.from_numpy(g))).relu())

    def tag(self, sentences: Sentences) -> tuple[list[Tree], Scorer]:
        lengths = torch.tensor([len(words) for words in sentences])
        encoded = self.encode(self.encoder.numbers(sentences), lengths)

        def score(rows: list[int], configurations: list[Configuration]) -> Floats:
            return self.forward(encoded, np.array(rows), places(configurations)).numpy()

        best = encoded.tags[1:].numpy().argmax(-1).T.tolist()
        analyse = cache(self._analyse)
        trees = []
        for words, tags in zip(sentences, best, strict=True):
            classes, features, lemmas = map(list, zip(*map(analyse, words, tags), strict=True))
            trees.append(Tree(list(words), [], [], classes, features, lemmas))
        return trees, score

    def looks_at(self, c: Configuration) -> dict[str, int]:
        words = [c.stack[-2:-1], c.stack[-1:], c.buffer[:1]]
        return {place: word[0] for place, word in zip(PLACES, words, strict=True) if word}

    def _analyse(self, word: str, number: int) -> tuple[str, str, str]:
        """The part of speech, features and lemma of a word with that tag."""
        tag = self.settings["tags"][number]
        part_of_speech, _, features = tag.partition(" ")
        lemma = self.lemmatiser.lemma(word, tag)
        return (
            intern(part_of_speech),
            intern(features),
            word if lemma == word else lemma,
        )  # shared, for memory


def _guesses(p: Tensor) -> Floats:
    """From p[d, h] = P(h is the head of d), three tables over a word i and a position j.

    P(j is the head of i); P(the head of i is at j or later); how many dependants of i are.
    """
    later = torch.stack([p, p.mT]).flip(-1).cumsum(-1).flip(-1)
    later[..., ROOT] = 0  # the buffer is empty
    return torch.cat([p[None], later]).numpy()
