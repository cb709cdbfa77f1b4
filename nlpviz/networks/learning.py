"""Training a window classifier."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

import nlpviz
from nlpviz.core.errors import InputError
from nlpviz.core.progress import Progress, Report, ignore, part
from nlpviz.networks.entities import score_entities
from nlpviz.networks.traces import EntityScores, History, Tagged
from nlpviz.networks.window import FIRST_WORD, SPELLINGS, UNKNOWN, WindowClassifier, fingerprint, lookup_table
from nlpviz.nn.training import fit, seeded
from nlpviz.text.repeats import fingerprints, unseen
from nlpviz.textbook.window_classifier import LOSSES, Weights, backward, forward

MOST_WORDS = 100_000  # of a set of vectors, since the trained model carries them
MOST_KINDS = 100
MOST_LEARNT = 1_000_000  # words; a longer text lends evenly spaced sentences
AT_ONCE = 2000  # sentences that are tagged
WATCHED = 300  # held-out sentences behind the live curve


@dataclass(frozen=True)
class Design:
    """A window classifier's shape, and how it learns."""

    window: int = 5  # words, an odd number
    hidden: int = 64  # 0 is softmax alone
    loss: str = "cross-entropy"  # or "max-margin"
    l2: float = 0.0  # λ in J + λ/2 (‖W‖² + ‖U‖²)
    retrain: bool = False  # move the vectors of the words seen in training
    spelling: str = "capitals"  # "none", "capitals" or "affixes"
    dropout: float = 0.0
    steps: int = 1000
    batch: int = 256
    rate: float = 0.005
    seed: int = 0


class TextbookLoss(torch.autograd.Function):
    """The windows' weighted loss, with the textbook's gradients. torch takes ∂J/∂x on into the vectors."""

    @staticmethod
    def forward(context: Any, loss: str, t: Tensor, shares: Tensor, x: Tensor, *weights: Tensor) -> Tensor:
        _, a, s = forward(x, Weights(*weights))
        J, e = LOSSES[loss](s, t)
        context.working = x, a, e * shares[:, None], Weights(*weights)
        return J @ shares

    @staticmethod
    def backward(context: Any, upstream: Tensor) -> tuple[Tensor | None, ...]:
        x, a, e, weights = context.working
        gradients, dx = backward(x, a, upstream * e, weights)
        return None, None, None, dx, *gradients


def new_classifier(
    text: Tagged, vectors: "nlpviz.Vectors", design: Design, *, borrow: bool = False
) -> WindowClassifier:
    """An untrained network for this text's tags. One that borrows the bundled vectors does not store them."""
    kinds = sorted({tag[2:] for tags in text.tags for tag in tags if tag != "O"})
    if not 0 < len(kinds) <= MOST_KINDS:
        raise InputError(
            f"The training sentences mark {len(kinds)} kinds of entity; they need 1 to {MOST_KINDS}."
        )
    if design.window < 1 or design.window % 2 == 0:
        raise InputError(f"A window holds an odd number of words, not {design.window}.")
    for choice, choices in ((design.loss, LOSSES), (design.spelling, SPELLINGS)):
        if choice not in choices:
            raise InputError(f"“{choice}” is not one of {', '.join(choices)}.")
    if len(vectors) > MOST_WORDS:
        vectors = nlpviz.Vectors(vectors.words[:MOST_WORDS], vectors.matrix[:MOST_WORDS])
    seen = map(vectors.find, {word for words in text.sentences for word in words} if design.retrain else ())
    with seeded(design.seed):
        model = WindowClassifier(
            tags=["O", *(f"{place}-{kind}" for kind in kinds for place in "BI")],
            words=[] if borrow else vectors.words,
            dimensions=vectors.dim,
            radius=design.window // 2,
            hidden=design.hidden,
            spelling=design.spelling,
            loss=design.loss,
            retrained=sorted({FIRST_WORD + row for row in seen if row is not None}),
            bundled=fingerprint(vectors) if borrow else None,
        )
    model.L.copy_(lookup_table(vectors))
    return model


def fit_tagger(
    model: WindowClassifier,
    text: Tagged,
    design: Design,
    *,
    held_out: Tagged | None = None,
    checkpoint: Path | None = None,
    report: Report = ignore,
) -> None:
    """Descend the loss on windows drawn from the text, and leave the curves in `model.history`."""
    report(Progress(0, "Making the windows"))
    rows, spellings, words = model.windows(text.sentences)
    report(Progress(0, "Making the targets"))
    number = {tag: k for k, tag in enumerate(model.tags)}
    targets = torch.tensor([number[tag] for tags in text.tags for tag in tags])
    one_hot, random = torch.eye(len(number)), np.random.default_rng(design.seed)
    # Nine words in ten are easy: lower case and outside any entity. Draw them less, and weigh them more.
    easy = (targets == 0) & torch.tensor([word.lower() == word for words in text.sentences for word in words])
    emphasis = torch.where(easy, 4.0, 1.0)

    def batches() -> Iterator[Tensor]:
        while True:
            drawn = np.flatnonzero(random.random(len(emphasis)) * emphasis.numpy() < 1)
            yield from torch.from_numpy(random.permutation(drawn)).split(design.batch)

    def dropped(shape: torch.Size, rate: float) -> Tensor:
        return torch.from_numpy(random.random(shape, np.float32) < rate)

    def loss(batch: Tensor) -> Tensor:
        distinct, window = words[batch].unique(return_inverse=True)
        # Dropout: now and then a word loses its vector, as a new name would, and each loses some numbers.
        known = rows[distinct].masked_fill(dropped(distinct.shape, design.dropout / 4), UNKNOWN)
        table = model.embed(known, spellings[distinct])
        table = table.masked_fill(dropped(table.shape, design.dropout), 0) / (1 - design.dropout)
        x, t = nn.functional.embedding(window, table).flatten(1), one_hot[targets[batch]]
        J = TextbookLoss.apply(design.loss, t, emphasis[batch] / emphasis[batch].sum(), x, *model.weights())
        matrices = [layer.weight for layer in (model.hidden, model.output) if layer and design.l2]
        return J + design.l2 / 2 * sum(matrix.square().sum() for matrix in matrices)

    def watch() -> dict[str, float]:
        parts = {"training F1": text, "held-out F1": held_out}
        return {
            name: score_tagger(model, each[:: 1 + len(each.tags) // WATCHED]).f1[-1]
            for name, each in parts.items()
            if each
        }

    history = fit(
        model, batches(), loss, steps=design.steps, learning_rate=design.rate,
        evaluate=watch if held_out else None, checkpoint=checkpoint, report=report,
    )  # fmt: skip
    if history.diverged:
        raise InputError(history.diverged)
    scores = score_tagger(model, held_out, part(report, 1, 1)) if held_out else None
    model.history = History(history.curves, scores)


def learning_stride(text: Tagged) -> int:
    """Training reads every sentence, or of a very long text every second, third, ..."""
    return max(1, math.ceil(sum(map(len, text.tags)) / MOST_LEARNT))


def train_tagger(
    text: Tagged,
    vectors: "nlpviz.Vectors",
    design: Design | None = None,
    *,
    held_out: Tagged | None = None,
    report: Report = ignore,
) -> WindowClassifier:
    """A window classifier trained on tagged text, over these word vectors. Its `.history` has the curves."""
    design, text = design or Design(), text[:: learning_stride(text)]
    model = new_classifier(text, vectors, design)
    if design.steps:
        model.settings["learnt"] = fingerprints(text.sentences)
        fit_tagger(model, text, design, held_out=held_out, report=report)
    return model


def score_tagger(model: WindowClassifier, text: Tagged, report: Report = ignore) -> EntityScores:
    """Precision, recall and F1 for each kind of entity, and each mistake."""
    tags: list[tuple[str, ...]] = []
    for start in range(0, len(text.tags), AT_ONCE):
        report(Progress(start / len(text.tags), f"Tagged {start:,} of {len(text.tags):,} sentences"))
        tags += map(tuple, model.tag(text.sentences[start : start + AT_ONCE]))
    predicted = Tagged(text.sentences, tuple(tags))
    scores = score_entities(text, predicted, part(report, 1, 1))
    if len(new := unseen(text.sentences, model.settings["learnt"])) == len(tags):
        return scores
    fair = score_entities(text.at(new), predicted.at(new), part(report, 1, 1))
    return replace(scores, seen=len(tags) - len(new), unseen_f1=fair.f1[-1] if fair.support[-1] else None)
