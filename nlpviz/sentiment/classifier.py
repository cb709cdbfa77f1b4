"""A deep bidirectional LSTM that gives one verdict on a text.

h_t = [forward h_t ; backward h_t]      z = U · max_t h_t + b      ŷ = σ(z)
"""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
import torch
from scipy.special import expit
from torch import Generator, Tensor, nn

from nlpviz.core.progress import Progress, Report, ignore, part
from nlpviz.nn.batches import by_length
from nlpviz.nn.lstm import variational_dropout
from nlpviz.sentiment.layers import DeepLSTM, WordReader, passages
from nlpviz.sentiment.traces import Floats
from nlpviz.text.tokenisers import sst_words
from nlpviz.text.vocabulary import Ids

DROPOUT, WORD_DROPOUT = 0.3, 0.08
NUDGE = 0.6  # the length of the adversarial change to a text's vectors
CHARACTERS_AT_ONCE = 500_000


class Classifier(WordReader):
    kind = "sentiment-classifier"

    def __init__(
        self, words: Sequence[str], dim: int, units: int = 64, layers: int = 2, compact: bool = False
    ) -> None:
        super().__init__(words, dim, compact, units=units, layers=layers)
        self.rnn = DeepLSTM(dim, units, layers, directions=2)
        self.verdict = nn.Linear(self.rnn.width, 1)

    def forward(self, x: Tensor, random: Generator | None = None) -> tuple[Tensor, list[Tensor]]:
        """z as (batch,), and each layer's states, from word vectors of shape (batch, time, dim)."""
        states = self.rnn(x, DROPOUT, random)
        top = variational_dropout(states[-1].transpose(0, 1), DROPOUT, random)  # (time, batch, unit)
        return self.verdict(top.amax(0))[:, 0], states

    def loss(self, ids: Tensor, target: Tensor, random: Generator) -> Tensor:
        """Cross-entropy after nudging the word vectors the worst way (Miyato, Dai and Goodfellow, 2017)."""
        cross_entropy = nn.functional.binary_cross_entropy_with_logits
        x, t = self.embed(ids, WORD_DROPOUT, random), target.float()
        (g,) = torch.autograd.grad(cross_entropy(self(x)[0], t), x)
        r = NUDGE * nn.functional.normalize(g.flatten(1)).view_as(g)
        return cross_entropy(self(x + r, random)[0], t)

    @torch.no_grad()
    def scores(self, rows: Sequence[Ids], report: Report = ignore) -> Floats:
        """z for each passage. An empty one scores 0: no opinion."""
        z = np.zeros(len(rows))
        batches = by_length([len(row) for row in rows], tokens=8000, padding=False)
        for done, batch in enumerate(batches):
            report(Progress(done / len(batches), "Reading"))
            z[batch] = self(self.embed(torch.from_numpy(np.array([rows[i] for i in batch]))))[0].numpy()
        return z

    def predict(self, texts: Sequence[str], report: Report = ignore) -> Floats:
        """The probability that each text is positive. A long text takes the mean z of its passages."""
        texts = [texts] if isinstance(texts, str) else list(texts)
        z = np.zeros(len(texts))
        blocks = np.cumsum(np.fromiter(map(len, texts), int, len(texts)) + 1) // CHARACTERS_AT_ONCE
        for start, end in pairwise([*np.flatnonzero(np.diff(blocks, prepend=-1)).tolist(), len(texts)]):
            report(Progress(start / len(texts), f"Text {start:,} of {len(texts):,}"))
            rows, owners, shares = [], [], []
            for i, tokens in enumerate(map(sst_words, texts[start:end]), start):
                ids, parts = self.vocabulary.encode(tokens), passages(tokens)
                for each in parts:
                    rows.append(ids[each])
                    owners.append(i)
                    shares.append(1 / len(parts))
            scores = self.scores(rows, part(report, start / len(texts), end / len(texts)))
            np.add.at(z, np.array(owners, int), scores * shares)
        return np.asarray(expit(z))
