"""Training a translator on sentence pairs, by teacher forcing."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

import numpy as np
from torch import Tensor
from torch.nn.functional import cross_entropy

from nlpviz.core.progress import Progress, Report, ignore
from nlpviz.io.tatoeba import Pair
from nlpviz.nn.pairs import Batch, Numbered, batches
from nlpviz.nn.training import History, fit, seeded
from nlpviz.text.subwords import PAD, Subwords, train_subwords
from nlpviz.translation.network import Architecture
from nlpviz.translation.translator import Translator

PAIRS_AT_ONCE = 500


def subwords_of(pairs: Sequence[Pair], sizes: tuple[int, int]) -> tuple[Subwords, Subwords]:
    sources, targets = zip(*pairs, strict=True)
    return train_subwords(sources, sizes[0]), train_subwords(targets, sizes[1])


def untrained(design: Architecture, source: Subwords, target: Subwords, seed: int = 0) -> Translator:
    with seeded(seed):
        return Translator(asdict(design), source.json, target.json)


def numbered(model: Translator, pairs: Sequence[Pair], report: Report = ignore) -> tuple[Numbered, Numbered]:
    sources, targets = [], []
    for start in range(0, len(pairs), PAIRS_AT_ONCE):
        report(Progress(0, "Splitting into pieces"))
        x, y = zip(*pairs[start : start + PAIRS_AT_ONCE], strict=True)
        sources += model.source.encode(x)
        targets += model.target.encode(y)
    return sources, targets


def loss(model: Translator, batch: Batch) -> Tensor:
    """The mean of −log p(y_t | y_<t, x) over the target pieces, in nats."""
    logits = model.network(batch.source, batch.previous).logits
    return cross_entropy(logits.flatten(0, 1), batch.target.flatten(), ignore_index=PAD)


def teach(
    model: Translator,
    pairs: Sequence[Pair],
    *,
    tokens: int,
    seed: int = 0,
    report: Report = ignore,
    **schedule: Any,
) -> History:
    """Fit the model on batches of `tokens` target pieces. `schedule` goes to `fit`."""
    stream = batches(*numbered(model, pairs, report), tokens=tokens, random=np.random.default_rng(seed))
    return fit(model, stream, lambda batch: loss(model, batch), report=report, **schedule)
