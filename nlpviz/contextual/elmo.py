"""ELMo (Peters and others, 2018): a word's vector is a mix of a two-way language model's layers."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

from nlpviz.contextual.characters import CharacterEncoder, spell
from nlpviz.nn.training import StoredModule

UNKNOWN, START, END = "<unk>", "<s>", "</s>"


class Direction(nn.Module):
    """Two LSTM layers that read from the first word of their input to the last."""

    def __init__(self, dim: int, skip: bool) -> None:
        super().__init__()
        self.skip = skip
        self.first = nn.LSTM(dim, dim)
        self.second = nn.LSTM(dim, dim)

    def forward(self, x: Tensor) -> Tensor:
        """From x (time, batch, dim): x, h_1 and h_2, as (layer, time, batch, dim)."""
        h_1 = self.first(x)[0]
        h_2 = self.second(h_1 + x)[0] if self.skip else self.second(h_1)[0] + h_1
        return torch.stack([x, h_1, h_2])

    def output(self, h: Tensor) -> Tensor:
        """From those layers: what the softmax reads, as (time, batch, dim)."""
        return h[1] + h[2] if self.skip else h[2]


class Elmo(StoredModule):
    """A forward and a backward language model that share only their input and their softmax.

    Any string can go in, since it is read by its letters. Only `words`, in lower case, can be
    predicted; `words[0]` stands for all others.

    The softmax reads the sum of both LSTMs' outputs. With `skip`, layer 2 is the second LSTM's own
    output, and so is free to hold other things than layer 1. Without it, layer 2 is that sum.
    """

    kind = "elmo"

    def __init__(
        self,
        *,
        words: Sequence[str],
        dim: int = 192,
        softmax_dim: int = 128,
        filters: Sequence[int] = (64, 128, 96, 96),
        skip: bool = False,
    ) -> None:
        super().__init__(
            words=list(words), dim=dim, softmax_dim=softmax_dim, filters=list(filters), skip=skip
        )
        self.words = tuple(words)
        self.numbers = {word: number for number, word in enumerate(words)}
        self.characters = CharacterEncoder(dim, filters)
        self.rightward, self.leftward = Direction(dim, skip), Direction(dim, skip)
        self.narrow = nn.Linear(dim, softmax_dim)
        self.softmax = nn.Embedding(len(words), softmax_dim)  # one row u_w a word
        self.bias = nn.Parameter(torch.zeros(len(words)))
        nn.init.normal_(self.softmax.weight, std=0.05)

    def ids(self, words: Sequence[str]) -> Tensor:
        """Each word's row of the softmax."""
        return torch.tensor([self.numbers.get(word.lower(), 0) for word in words])

    def forward(self, x: Tensor) -> tuple[Tensor, Tensor]:
        """From word vectors (time, batch, dim): h→ and h←, each (layer, time, batch, dim)."""
        return self.rightward(x), self.leftward(x.flip(0)).flip(1)

    def read(self, sentences: Sequence[Sequence[str]]) -> tuple[Tensor, Tensor]:
        """The same for sentences of one length; <s> and </s> are added round each."""
        flat = [word for words in sentences for word in (START, *words, END)]
        distinct = {word: number for number, word in enumerate(dict.fromkeys(flat))}
        x = self.characters(spell(list(distinct)))[[distinct[word] for word in flat]]
        return self.forward(x.unflatten(0, (len(sentences), -1)).transpose(0, 1))

    def contexts(self, rightward: Tensor, leftward: Tensor) -> Tensor:
        """What each direction knows when it predicts word k: (direction, word, batch, dim)."""
        # Word k comes from h→ at k - 1 and from h← at k + 1, so neither has read it.
        before, after = self.rightward.output(rightward)[:-2], self.leftward.output(leftward)[2:]
        contexts: Tensor = self.narrow(torch.stack([before, after]))
        return contexts

    def log_probabilities(self, contexts: Tensor) -> Tensor:
        """The softmax over every word."""
        return (contexts @ self.softmax.weight.T + self.bias).log_softmax(-1)


def layers(rightward: Tensor, leftward: Tensor) -> Tensor:
    """h_{k,j} = [h→_{k,j}; h←_{k,j}] for each real word, as (layer, word, batch, 2 dim)."""
    return torch.cat([rightward, leftward], -1)[:, 1:-1]
