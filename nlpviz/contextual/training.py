"""Training a small ELMo as two language models, so that its second layer comes to hold a word's sense.

To guess the next word, an LSTM mostly needs the last two words and how far into the sentence it is. A small
model, trained plainly, holds little else, and so sorts a word's uses by their place. The paper's model has
room and text enough (a billion words) to learn meanings as well. Three methods help this one:

- It reads passages of several sentences. There the topic helps to guess words for far longer.
- Layer 2 pays for every change of its output, so it keeps only what stays useful, and leaves the rest to layer 1.
- It does not start from random weights. Its input and its softmax start from static word vectors, and layer 2
  starts as a slowly fading sum of its input. The long stage of training leaves that layer and the input alone.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import cosine_similarity, cross_entropy, embedding, normalize

from nlpviz.contextual.characters import spell
from nlpviz.contextual.elmo import END, START, UNKNOWN, Elmo
from nlpviz.contextual.probe import static_features
from nlpviz.core.progress import Report, ignore, part
from nlpviz.nn.batches import shuffled_by_length
from nlpviz.nn.training import fit, seeded

if TYPE_CHECKING:
    from nlpviz.words.vectors import Vectors

VOCABULARY, FILTERS, PASSAGE, BATCH_WORDS = 10_000, (64, 128, 192, 256), 50, 3072
RATE, FINE_RATE = 0.005, 0.0005
SIZE_PENALTY, CHANGE_PENALTY = 0.003, 3.0


def passages(sentences: Iterable[list[str]]) -> Iterator[list[str]]:
    """Runs of whole sentences, each between <s> and </s>. A run ends once it has `PASSAGE` tokens."""
    passage: list[str] = []
    for sentence in sentences:
        passage += [START, *sentence, END]
        if len(passage) >= PASSAGE:
            yield passage
            passage = []
    if passage:
        yield passage


class Corpus:
    """Passages as one stream of numbers, a number for each distinct string, and tables by that number."""

    def __init__(self, sentences: Iterable[list[str]], vectors: "Vectors") -> None:
        numbers: dict[str, int] = defaultdict(count().__next__)
        rows = [[numbers[word] for word in passage] for passage in passages(sentences)]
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

        # Static vectors share a large mean. It is taken away, or a sum of them would count the words.
        static, common = (
            normalize(static_features(vectors, [w])[:, 0]) for w in (self.strings, self.commonest)
        )
        mean = common[common.any(1)].mean(0)
        self.static = (static - mean) * static.any(1, keepdim=True)  # zeros where there is no vector
        self.static_commonest = (common - mean) * common.any(1, keepdim=True)

    def batches(self) -> Iterator[Tensor]:
        """Passages of one length as (time, batch), shuffled anew for each pass."""
        starts = torch.tensor([0, *self.lengths]).cumsum(0)
        random = np.random.default_rng(0)
        for rows in shuffled_by_length(self.lengths, tokens=BATCH_WORDS, random=random, padding=False):
            time = torch.arange(self.lengths[rows[0]])
            yield self.stream[starts[rows] + time[:, None]]


@torch.no_grad()
def untrained(corpus: Corpus) -> Elmo:
    """At the start, layer 2 sums the words read so far, and the softmax favours words that are like that sum."""
    with seeded(0):
        model = Elmo(words=[UNKNOWN, *corpus.commonest], filters=FILTERS, skip=True)
    model.characters.norm.weight.fill_(0.5)  # so that x does not saturate the gates
    identity = torch.eye(*model.narrow.weight.shape)  # keeps the dimensions that hold a static vector
    for direction in (model.rightward, model.leftward):
        for weight in direction.second.parameters():
            weight.zero_()
        _, _, W_candidate, _ = direction.second.get_parameter("weight_ih_l0").chunk(4)
        W_candidate[: len(identity)] = 0.5 * identity
        b_input, b_forget, _, b_output = direction.second.get_parameter("bias_ih_l0").chunk(4)
        b_input.fill_(-2)  # writes 12% of a word
        b_forget.fill_(4)  # keeps 98% at each step
        b_output.fill_(2)  # shows 88%
    model.narrow.weight.copy_(identity)
    model.narrow.bias.zero_()
    model.softmax.weight[1:] = 3 * corpus.static_commonest
    model.bias.copy_(frequencies(model, corpus).log())
    return model


def frequencies(model: Elmo, corpus: Corpus) -> Tensor:
    """Each row of the softmax's share of the corpus."""
    counts = model.ids(corpus.strings).bincount(corpus.counts.double()).clamp(min=1)
    return counts / corpus.counts.sum()


def spelling_loss(x: Tensor, static: Tensor) -> Tensor:
    """1 - cosine. The rest of x's dimensions stay free."""
    return 1 - cosine_similarity(x[:, : static.shape[1]].float(), static).mean()


def activation_penalty(h: Tensor) -> Tensor:
    """α ‖h_t‖² + β ‖h_t - h_{t-1}‖², averaged over h (time, ..., unit) (Merity, McCann and Socher, 2017)."""
    size, change = h.square().sum(-1).mean(), h.diff(dim=0).square().sum(-1).mean()
    return SIZE_PENALTY * size + CHANGE_PENALTY * change


def language_loss(
    model: Elmo, corpus: Corpus, read: Callable[[Tensor], Tensor]
) -> Callable[[Tensor], Tensor]:
    """The loss of a batch of passages. `read` gives the vectors x of the corpus's strings, by their numbers."""
    rows = model.ids(corpus.strings)
    in_a_batch = 1 - (1 - frequencies(model, corpus)) ** BATCH_WORDS
    log_q = in_a_batch.log().float()

    def loss(batch: Tensor) -> Tensor:
        distinct, where = batch.unique(return_inverse=True)
        rightward, leftward = model(embedding(where, read(distinct)))
        words = batch[1:-1]
        predicted = corpus.counts[words] > 0

        # A sampled softmax (Jean and others, 2015): each word competes with the batch's words alone.
        candidates, target = rows[words[predicted]].unique(return_inverse=True)
        logits = model.contexts(rightward, leftward)[:, predicted] @ model.softmax(candidates).T
        logits = logits + (model.bias - log_q)[candidates]  # (direction, word, candidate)
        language = cross_entropy(logits.flatten(0, 1), target.repeat(2))
        return language + activation_penalty(torch.stack([rightward[2], leftward[2]], 1).float())

    return loss


optimise = partial(fit, optimiser="muon", weight_decay=0.02, bfloat16=True)  # for every stage


def learn_spellings(model: Elmo, corpus: Corpus, steps: int, report: Report = ignore) -> None:
    """Fit the convolutions to the static vectors. Rare words come up far more often here than in running text."""
    chances = corpus.counts.sqrt() * corpus.static.any(1)
    drawn = torch.multinomial(chances, steps * 1024, True, generator=torch.Generator().manual_seed(0))

    def loss(words: Tensor) -> Tensor:
        return spelling_loss(model.characters(corpus.letters[words]), corpus.static[words])

    optimise(model.characters, drawn.split(1024), loss, steps=steps, learning_rate=RATE, report=report)


def learn_language(
    model: Elmo,
    corpus: Corpus,
    steps: tuple[int, int, int],
    report: Report = ignore,
    checkpoint: Path | None = None,
) -> None:
    """Train the two language models in three stages, of so many steps each.

    The convolutions and layer 2 are held still in the long, middle stage. At the full rate for that long, the
    convolutions would forget the rare words, and layer 2 would drift from the topic.
    """
    with torch.no_grad():
        x = torch.cat([model.characters(some) for some in corpus.letters.split(1024)])
    with_fixed_x = language_loss(model, corpus, lambda strings: x[strings])
    from_letters = language_loss(model, corpus, lambda strings: model.characters(corpus.letters[strings]))
    stages = [(with_fixed_x, True, RATE), (with_fixed_x, False, RATE), (from_letters, True, FINE_RATE)]
    batches = corpus.batches()
    for n, (loss, layer_2_learns, rate) in enumerate(stages):
        for direction in (model.rightward, model.leftward):
            direction.second.requires_grad_(layer_2_learns)
        stage = part(report, sum(steps[:n]) / sum(steps), sum(steps[: n + 1]) / sum(steps))
        optimise(
            model, batches, loss, steps=steps[n], learning_rate=rate, checkpoint=checkpoint, report=stage
        )
