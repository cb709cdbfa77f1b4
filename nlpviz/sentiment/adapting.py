"""Scoring a user's texts, and training the classifier further on them."""

from collections import Counter
from typing import Any

import numpy as np
import torch

from nlpviz.core.errors import InputError
from nlpviz.core.progress import Progress, Report, ignore
from nlpviz.io import models
from nlpviz.io.files import Source
from nlpviz.nn.training import fit, seeded
from nlpviz.sentiment.classifier import Classifier
from nlpviz.sentiment.foreign import unknown_share
from nlpviz.sentiment.layers import passages, shuffled_batches
from nlpviz.sentiment.reviews import read_reviews
from nlpviz.sentiment.traces import Adapted, Reviews, Scored
from nlpviz.text.tokenisers import sst_words

FEWEST, NEW_WORDS, MOST_HELD_OUT, BATCH_TOKENS = 5, 10_000, 1000, 800
ROWS_AT_ONCE = 200_000


def score_reviews(
    reviews: Reviews | Source, model: Classifier | None = None, report: Report = ignore
) -> Scored:
    """P(positive) for each text, by the bundled classifier unless another is given. An empty text gets NaN."""
    reviews = reviews if isinstance(reviews, Reviews) else read_reviews(reviews)
    model = model or models.load("sentiment")
    p = np.where([bool(text) for text in reviews.texts], model.predict(reviews.texts, report), np.nan)
    tokens = sst_words(" ".join(text[:500] for text in reviews.texts[:200]))
    return Scored(reviews, p, unknown_share(tokens, model.vocabulary))


def _hold_out(reviews: Reviews, seed: int, report: Report = ignore) -> tuple[Reviews, Reviews]:
    """Four fifths and one fifth of each class. A repeated text counts once, so none is on both sides."""
    labelled: dict[str, float] = {}
    for start in range(0, len(reviews.texts), ROWS_AT_ONCE):
        report(Progress(0, "Choosing the texts to hold out"))
        rows = slice(start, start + ROWS_AT_ONCE)
        pairs = zip(reviews.texts[rows], reviews.labels[rows].tolist(), strict=True)
        labelled.update((text, t) for text, t in pairs if t in (0, 1))
    random, train, test = np.random.default_rng(seed), list[list[str]](), list[list[str]]()
    for t, name in enumerate(("negative", "positive")):
        texts = [text for text, label in labelled.items() if label == t]
        if len(texts) < FEWEST:
            raise InputError(f"Training needs {FEWEST} different {name} texts, and there are {len(texts)}.")
        report(Progress(0, "Choosing the texts to hold out"))
        random.shuffle(texts)
        cut = min(len(texts) // 5, MOST_HELD_OUT // 2)
        train.append(texts[cut:])
        test.append(texts[:cut])
    first, second = (
        Reviews((*negative, *positive), np.repeat([0.0, 1.0], [len(negative), len(positive)]), "")
        for negative, positive in (train, test)
    )
    return first, second


def _widened(start: Classifier, new: list[str]) -> Classifier:
    """A copy that has more words, each starting as <unk>."""
    settings: dict[str, Any] = dict(start.settings, words=[*start.vocabulary.words, *new], compact=False)
    with seeded(0):
        model = Classifier(**settings)
    E = start.embedding.weight.detach()[start.vocabulary.encode(model.vocabulary.words)]
    model.load_state_dict(start.state_dict() | {"embedding.weight": E})
    return model


def train_sentiment(
    reviews: Reviews | Source,
    *,
    steps: int = 400,
    learning_rate: float = 3e-3,
    seed: int = 0,
    report: Report = ignore,
) -> Adapted:
    """Train a copy of the bundled classifier on labelled texts, and test it on a fifth held out."""
    train, test = _hold_out(reviews if isinstance(reviews, Reviews) else read_reviews(reviews), seed, report)
    order = np.random.default_rng(seed).permutation(len(train.texts))
    texts, budget = [], steps * BATCH_TOKENS  # texts past what the steps can read are never cut into words
    for i in order:
        report(Progress(0, "Reading the words"))
        texts.append((sst_words(train.texts[i]), train.labels[i]))
        if (budget := budget - len(texts[-1][0])) < 0:
            break
    start: Classifier = models.load("sentiment")
    counts = Counter(word for tokens, _ in texts for word in tokens if word not in start.vocabulary.index)
    model = _widened(start, [word for word, _ in counts.most_common(NEW_WORDS)])
    pieces = []
    for tokens, t in texts:
        report(Progress(0, "Numbering the words"))
        pieces += [(model.vocabulary.encode(tokens[part]), t) for part in passages(tokens)]
    rows, targets = zip(*pieces, strict=True)
    random = torch.Generator().manual_seed(seed)
    reached = Progress(0)

    def training(progress: Progress) -> None:
        nonlocal reached
        reached = Progress(progress.fraction, "Scoring the held-out texts")
        report(progress)

    def waiting(progress: Progress) -> None:  # scoring can be cancelled, and does not move the bar
        report(reached)

    history = fit(
        model,
        shuffled_batches(rows, targets, BATCH_TOKENS, seed),
        lambda batch: model.loss(*batch, random),
        steps=steps,
        learning_rate=learning_rate,
        evaluate=lambda: {"held-out accuracy": score_reviews(test, model, waiting).accuracy},
        report=training,
    )
    before, after = score_reviews(test, start, waiting), score_reviews(test, model, waiting)
    return Adapted(model, before, after, history.curves, history.diverged)
