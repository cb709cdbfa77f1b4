"""A recurrent language model: read a word, update the state, predict the next word."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

from nlpviz.core.progress import Progress, Report, ignore
from nlpviz.language.class_softmax import ClassSoftmax
from nlpviz.language.model import LanguageModel
from nlpviz.language.pointer import Pointer, PointerOutput, copy_distribution, mix_target
from nlpviz.language.traces import Floats
from nlpviz.nn.lstm import variational_dropout
from nlpviz.nn.training import StoredModule
from nlpviz.text.vocabulary import Ids, Vocabulary
from nlpviz.textbook.search import NextToken, Prefix

STRETCH = 512  # tokens read at once; the state carries over, so this only bounds memory


class State(NamedTuple):  # the first axis of each field is the batch
    h: Tensor
    c: Tensor  # stays zero in a vanilla RNN
    keys: Tensor  # the pointer's window; empty without one
    words: Tensor


class ForwardPass(NamedTuple):
    output: Tensor  # (batch, time, dim): compared with each word's vector
    pointer: PointerOutput | None
    state: State


class WordModel(StoredModule, LanguageModel):
    """One table of word vectors serves as both input and output (Press and Wolf, 2017)."""

    kind = "word-language-model"

    def __init__(
        self,
        words: Sequence[str],
        class_sizes: Sequence[int],
        cell: str = "lstm",
        dim: int = 192,
        units: int = 256,
        window: int = 0,
        dropout: float = 0.0,
    ) -> None:
        sizes = {"class_sizes": list(class_sizes), "dim": dim, "units": units, "window": window}
        super().__init__(words=list(words), cell=cell, dropout=dropout, **sizes)
        self.vocabulary = Vocabulary(tuple(words))
        self.embedding = nn.Embedding(len(words), dim)
        self.rnn = {"lstm": nn.LSTM, "rnn": nn.RNN}[cell](dim, units, batch_first=True)
        self.project = nn.Linear(units, dim)
        self.softmax = ClassSoftmax(dim, class_sizes)
        self.pointer = Pointer(units, window) if window else None
        self.dropout = dropout

    def blank(self, batch: int = 1) -> State:
        h = torch.zeros(batch, self.rnn.hidden_size)
        key = self.pointer.key.out_features if self.pointer else 0
        return State(h, h, torch.zeros(batch, 0, key), torch.zeros(batch, 0, dtype=torch.long))

    def forward(self, words: Tensor, state: State, generator: torch.Generator | None = None) -> ForwardPass:
        """Read `words`, of shape (batch, time). Training passes a generator, for dropout."""

        def drop(x: Tensor) -> Tensor:
            return variational_dropout(x.transpose(0, 1), self.dropout, generator).transpose(0, 1)

        x = drop(self.embedding(words))
        if isinstance(self.rnn, nn.LSTM):
            h, (_, (c,)) = self.rnn(x, (state.h[None], state.c[None]))
        else:
            h, c = self.rnn(x, state.h[None])[0], state.c
        after = state._replace(h=h[:, -1].float(), c=c.float())
        output = self.project(drop(h))
        if self.pointer is None:
            return ForwardPass(output, None, after)
        pointer = self.pointer(torch.cat([state.h[:, None], h], 1), words, state.keys, state.words)
        kept = slice(-self.pointer.window, None)
        after = after._replace(keys=pointer.keys[:, kept], words=pointer.words[:, kept])
        return ForwardPass(output, pointer, after)

    def score(self, result: ForwardPass, target: Tensor) -> Tensor:
        """ln P(target), as (batch, time)."""
        alone = self.softmax(result.output.flatten(0, 1), self.embedding.weight, target.flatten())
        alone = alone.view_as(target)
        return mix_target(result.pointer, alone, target) if result.pointer else alone

    def predict(self, result: ForwardPass) -> Tensor:
        """ln P(next word) after the last word read, as (batch, word)."""
        log_p = self.softmax.every_word(result.output[:, -1], self.embedding.weight)
        if result.pointer is None:
            return log_p
        copied = copy_distribution(result.pointer, len(self.vocabulary))
        return (result.pointer.gate[:, -1:] * log_p.exp() + copied).log()

    def _stream(self, ids: Ids) -> Tensor:
        """A text starts as every line of the training text does: after an END."""
        return torch.from_numpy(np.append(self.vocabulary.end, ids))[None]

    @torch.inference_mode()
    def read(self, ids: Ids) -> ForwardPass:
        """The forward pass over the last stretch of `ids`."""
        state = self.blank()
        for words in self._stream(ids).split(STRETCH, 1):
            result: ForwardPass = self(words, state)
            state = result.state
        return result

    @torch.inference_mode()
    def log_probabilities(self, ids: Ids, report: Report = ignore) -> Floats:
        stream, state, parts = self._stream(ids), self.blank(), []
        for t in range(0, len(ids), STRETCH):
            report(Progress(t / len(ids), f"Token {t:,} of {len(ids):,}"))
            words = stream[:, t : t + STRETCH + 1]
            result = self(words[:, :-1], state)
            state = result.state
            parts.append(self.score(result, words[:, 1:])[0])
        return torch.cat(parts).numpy()

    def continuing(self, ids: Ids) -> NextToken:
        start = self.read(ids)
        states: dict[Prefix, State] = {(): start.state}

        @torch.inference_mode()
        def next_token(prefixes: Sequence[Prefix]) -> Floats:
            log_p = torch.empty(len(prefixes), len(self.vocabulary))
            for length in set(map(len, prefixes)):  # equal lengths have equal windows
                rows = [i for i, prefix in enumerate(prefixes) if len(prefix) == length]
                log_p[rows] = self.predict(step([prefixes[i] for i in rows]) if length else start)
            return log_p.numpy()

        def step(prefixes: Sequence[Prefix]) -> ForwardPass:
            parents = zip(*(states[prefix[:-1]] for prefix in prefixes), strict=True)
            last = torch.tensor([prefix[-1:] for prefix in prefixes])
            result: ForwardPass = self(last, State(*map(torch.cat, parents)))
            for i, prefix in enumerate(prefixes):
                states[prefix] = State(*(field[i : i + 1] for field in result.state))
            return result

        return next_token
