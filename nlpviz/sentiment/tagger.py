"""Opinion mining as tagging, with deep bidirectional networks (after Irsoy and Cardie, 2014).

Four taggers of nearly equal size read the same word vectors, so only their shapes differ.
"""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Generator, Tensor, nn

from nlpviz.core.errors import InputError
from nlpviz.io import models
from nlpviz.nn.batches import by_length
from nlpviz.sentiment.foreign import unknown_share
from nlpviz.sentiment.layers import DeepLSTM, WordReader, passages
from nlpviz.sentiment.spans import TAGS, to_spans
from nlpviz.sentiment.traces import Floats, Opinions, ShapeScores
from nlpviz.text.tokenisers import sst_words

SHAPES = {  # units, layers, directions
    "one direction, shallow": (64, 1, 1),
    "one direction, deep": (32, 3, 1),
    "two directions, shallow": (42, 1, 2),
    "two directions, deep": (20, 3, 2),
}
DROPOUT, WORD_DROPOUT = 0.1, 0.05


class OpinionTaggers(WordReader):
    kind = "opinion-taggers"

    def __init__(self, words: Sequence[str], dim: int, compact: bool = False) -> None:
        super().__init__(words, dim, compact)
        stacks = [DeepLSTM(dim, *shape) for shape in SHAPES.values()]
        self.rnns = nn.ModuleList(stacks)
        self.outputs = nn.ModuleList(nn.Linear(stack.width, len(TAGS)) for stack in stacks)

    def forward(self, ids: Tensor, random: Generator | None = None) -> Tensor:
        """Scores as (batch, time, shape, tag)."""
        x = self.embed(ids, WORD_DROPOUT, random)
        # The output reads the sum of the layers, so the gradient reaches a deep tagger's first one directly.
        taggers = zip(self.rnns, self.outputs, strict=True)
        return torch.stack([output(sum(rnn(x, DROPOUT, random))) for rnn, output in taggers], 2)

    def loss(self, ids: Tensor, tags: Tensor, random: Generator) -> Tensor:
        z = self(ids, random)
        return nn.functional.cross_entropy(z.flatten(0, 2), tags.flatten().repeat_interleave(len(SHAPES)))

    @torch.no_grad()
    def probabilities(self, sentences: Sequence[Sequence[str]]) -> list[Floats]:
        """P(tag) for each sentence, as (time, shape, tag)."""
        found: dict[int, Floats] = {}
        for batch in by_length([len(words) for words in sentences], tokens=8000, padding=False):
            ids = torch.from_numpy(np.array([self.vocabulary.encode(sentences[i]) for i in batch]))
            found.update(zip(batch, self(ids).softmax(-1).numpy(), strict=True))
        return [found[i] for i in range(len(sentences))]

    def opinions(self, text: str, shape: str = "two directions, deep") -> Opinions:
        """The opinion spans of a text, by the tagger of one of the SHAPES."""
        if shape not in SHAPES:
            raise InputError(f"The shape must be one of: {'; '.join(SHAPES)}.")
        if not (tokens := sst_words(text)):
            raise InputError("The text has no words to read.")
        p = np.concatenate(self.probabilities([tokens[part] for part in passages(tokens)]))
        p = p[:, list(SHAPES).index(shape)]
        unknown = unknown_share(tokens, self.vocabulary)
        return Opinions(tuple(tokens), tuple(to_spans(p.argmax(-1))), p, shape, unknown)

    def card_scores(self) -> ShapeScores:
        """Each shape's precision, recall and F1, from the bundled taggers' card."""
        return ShapeScores(models.card("opinions")["scores"])
