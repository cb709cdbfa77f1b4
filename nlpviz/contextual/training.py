"""Training a small ELMo, so that its second layer holds a word's sense.

To guess the next word, an LSTM mostly needs the last two words and how far into the sentence it is. A small
model with only that loss holds little else, and so sorts a word's uses by their place. The paper's model has
room and text enough (a billion words) to learn meanings as well. This one gets help from two more losses:

- spelling: a word's letters must give its static vector, so that "cash" and "loan" start out alike;
- topic: layer 2 must give the sum of the static vectors of the sentence's other words. It has to remember
  those that it has read and predict the rest, and neither depends on the word's place.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import cosine_similarity, cross_entropy, embedding, normalize, pad

from nlpviz.contextual.characters import spell
from nlpviz.contextual.elmo import END, START, UNKNOWN, Elmo
from nlpviz.contextual.probe import static_features
from nlpviz.core.progress import Report, ignore
from nlpviz.nn.batches import shuffled_by_length
from nlpviz.nn.training import fit, seeded

if TYPE_CHECKING:
    from nlpviz.words.vectors import Vectors

VOCABULARY, FILTERS, BATCH_WORDS, RATE = 10_000, (64, 128, 192, 256), 3072, 0.005
SPELLING_WEIGHT, TOPIC_WEIGHT = 4, 0.17
TOPIC_SCALE = 2  # so that a topic's numbers suit an LSTM's range of -1 to 1


class Corpus:
    """Sentences as one stream of numbers, a number for each distinct string, and tables by that number."""

    def __init__(self, sentences: Iterable[list[str]], vectors: "Vectors") -> None:
        numbers: dict[str, int] = defaultdict(count().__next__)
        rows = [[numbers[word] for word in (START, *sentence, END)] for sentence in sentences]
        self.lengths = [len(row) for row in rows]
        self.stream = torch.tensor([number for row in rows for number in row])
        self.strings = list(numbers)
        self.letters = spell(self.strings)
        self.counts = self.stream.bincount()
        self.counts[[numbers[START], numbers[END]]] = 0  # they are read, but never predicted
        lower: Counter[str] = Counter()
        for string, n in zip(self.strings, self.counts.tolist(), strict=True):
            lower[string.lower()] += n
        self.commonest = [word for word, n in lower.most_common(VOCABULARY - 1) if n]

        self.static = normalize(static_features(vectors, [self.strings])[:, 0])  # zeros where there is none
        self.has_vector = self.static.any(1)
        # Common words say little about the topic, and get little weight (Arora and others, 2017).
        p = torch.tensor([lower[string.lower()] for string in self.strings]) / self.counts.sum()
        weight = self.has_vector * 3e-4 / (3e-4 + p)
        mean = (weight * self.counts) @ self.static / (weight * self.counts).sum()
        self.topic = weight[:, None] * (self.static - mean)

    def batches(self) -> Iterator[Tensor]:
        """Sentences of one length as (time, batch), shuffled anew for each pass."""
        starts = torch.tensor([0, *self.lengths]).cumsum(0)
        random = np.random.default_rng(0)
        words = [length - 2 for length in self.lengths]
        for rows in shuffled_by_length(words, tokens=BATCH_WORDS, random=random, padding=False):
            time = torch.arange(self.lengths[rows[0]])
            yield self.stream[starts[rows] + time[:, None]]


def untrained(corpus: Corpus) -> Elmo:
    with seeded(0):
        model = Elmo(words=[UNKNOWN, *corpus.commonest], filters=FILTERS, skip=True)
    for direction in (model.rightward, model.leftward):  # layer 2 starts slow: it writes little, keeps much
        b_input, b_forget, _, _ = direction.second.get_parameter("bias_hh_l0").data.chunk(4)
        b_input.fill_(-2.5)
        b_forget.fill_(2.5)
    return model


def spelling_loss(x: Tensor, static: Tensor) -> Tensor:
    """1 - cosine, over the words that have a static vector. The rest of x's dimensions stay free."""
    cosines = cosine_similarity(x[:, : static.shape[1]].float(), static)
    return 1 - cosines.sum() / static.any(1).sum().clamp(min=1)


@torch.autocast("cpu", enabled=False)
def topics(vectors: Tensor, x: Tensor) -> Tensor:
    """For each word, the sum of its sentence's other `vectors`. All three are (word, batch, dim).

    A ridge regression takes away what the word's own input x foretells. That is the same for all of a word's
    senses, and would make any two uses at a sentence's start alike, since h→ there has read nothing else.
    """
    X, Y = x.detach().float().flatten(0, 1), (vectors.sum(0) - vectors).flatten(0, 1)
    W = torch.linalg.inv(X.T @ X + 10 * torch.eye(X.shape[1])) @ (X.T @ Y)
    return (Y - X @ W).view_as(vectors)


optimise = partial(fit, learning_rate=RATE, optimiser="muon", weight_decay=0.02, bfloat16=True)  # both stages


def learn_spellings(model: Elmo, corpus: Corpus, steps: int, report: Report = ignore) -> None:
    """Train the convolutions alone. Rare words come up far more often here than in running text."""
    chances = corpus.counts.sqrt() * corpus.has_vector
    drawn = torch.multinomial(chances, steps * 1024, True, generator=torch.Generator().manual_seed(0))

    def loss(words: Tensor) -> Tensor:
        return spelling_loss(model.characters(corpus.letters[words]), corpus.static[words])

    optimise(model.characters, drawn.split(1024), loss, steps=steps, report=report)


def learn_language(
    model: Elmo, corpus: Corpus, steps: int, report: Report = ignore, checkpoint: Path | None = None
) -> None:
    """Train every weight: the two language models' loss, plus the spelling loss and the topic loss."""
    rows = model.ids(corpus.strings)
    p = rows.bincount(corpus.counts.double()).clamp(min=1) / corpus.counts.sum()
    log_q = (1 - (1 - p) ** BATCH_WORDS).log().float()  # the chance that a batch holds the word
    model.bias.data = p.log().float()

    def loss(sentences: Tensor) -> Tensor:
        distinct, where = sentences.unique(return_inverse=True)
        x = model.characters(corpus.letters[distinct])
        rightward, leftward = model(embedding(where, x))

        # A sampled softmax (Jean and others, 2015): each word competes with the batch's words alone.
        candidates, target = rows[sentences[1:-1]].unique(return_inverse=True)
        logits = model.contexts(rightward, leftward) @ model.softmax(candidates).T
        logits = logits + (model.bias - log_q)[candidates]
        language = cross_entropy(logits.flatten(0, 2), target.flatten().repeat(2))

        h_2 = torch.stack([rightward[2, 1:-1], leftward[2, 1:-1]]).float()
        y = TOPIC_SCALE * topics(corpus.topic[sentences[1:-1]], rightward[0, 1:-1])
        y = pad(y, (0, h_2.shape[-1] - y.shape[-1]))  # the other units are asked to stay near 0
        topic = (h_2 - y).square().sum(-1).mean()
        return language + TOPIC_WEIGHT * topic + SPELLING_WEIGHT * spelling_loss(x, corpus.static[distinct])

    optimise(model, corpus.batches(), loss, steps=steps, evaluations=20, checkpoint=checkpoint, report=report)
