"""The bundled classifier and opinion taggers, trained on the Stanford Sentiment Treebank."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
import torch
from sklearn.decomposition import PCA

from nlpviz.core.progress import Report
from nlpviz.io import models
from nlpviz.io.store import Trained
from nlpviz.nn.training import fit, seeded
from nlpviz.sentiment.classifier import Classifier
from nlpviz.sentiment.drift import starting_vectors
from nlpviz.sentiment.layers import shuffled_batches
from nlpviz.sentiment.spans import agreement, to_spans, to_tags
from nlpviz.sentiment.tagger import SHAPES, OpinionTaggers
from nlpviz.sentiment.treebank import LONGEST_OPINION, Phrase, opinion_spans, read_trees
from nlpviz.text.vocabulary import UNKNOWN

WORDS, TAGGER_DIM = 20_500, 32
TARGETS = (0.0, 0.1, 0.5, 0.9, 1.0)  # P(positive) for each of the five ratings


def _common_words(trees: Sequence[Phrase]) -> list[str]:
    counts = Counter(token for tree in trees for token in tree.tokens)
    return [UNKNOWN, *(word for word, _ in counts.most_common())]


def accuracy(model: Classifier, trees: Sequence[Phrase]) -> float:
    """On whole sentences that are not neutral, which is the task called SST-2."""
    trees = [tree for tree in trees if tree.polarity]
    p = model.predict([" ".join(tree.tokens) for tree in trees])
    return 100 * float(np.mean((p > 0.5) == [tree.polarity > 0 for tree in trees]))


def _untrained(trees: Sequence[Phrase]) -> Classifier:
    """The treebank's words, then Wikipedia's commonest, each starting at its skip-gram vector."""
    known = starting_vectors()
    words = list(dict.fromkeys([*_common_words(trees), *filter(str.isalpha, known)]))[:WORDS]
    blank = np.zeros_like(known["the"])
    with seeded(0):
        model = Classifier(words, len(blank), compact=True)
    model.embedding.weight.data = torch.tensor(np.array([known.get(word, blank) for word in words]))
    return model


def classifier(report: Report, steps: int = 2400, rate: float = 6e-3) -> Trained:
    trees, dev = read_trees("train"), read_trees("dev")
    model, random = _untrained(trees), torch.Generator().manual_seed(0)
    phrases = {phrase.tokens: TARGETS[phrase.rating] for tree in trees for phrase in tree.phrases()}
    rows = [model.vocabulary.encode(tokens) for tokens in phrases]
    fit(
        model,
        shuffled_batches(rows, list(phrases.values()), tokens=1500, seed=0),
        lambda batch: model.loss(*batch, random),
        steps=steps,
        learning_rate=rate,
        optimiser="muon",
        evaluate=lambda: {"dev accuracy": accuracy(model, dev)},
        checkpoint=models.checkpoint("sentiment"),
        report=report,
    )
    return Trained(
        model,
        "A two-layer bidirectional LSTM with 64 units each way and max pooling, trained on every "
        "phrase of the treebank with adversarial noise. Its word vectors start as the bundled skip-gram vectors.",
        ["sst", "enwiki-2015"],
        {
            "phrases": len(rows),
            "words": WORDS,
            "steps": steps,
            "optimiser": "Muon and Adam",
            "learning rate": rate,
        },
        lambda loaded: {
            "SST-2 dev accuracy (%)": accuracy(loaded, dev),
            "SST-2 test accuracy (%)": accuracy(loaded, read_trees("test")),
        },
        "It learned from single sentences of film reviews, and is less sure of other subjects.",
    )


def span_scores(model: OpinionTaggers, trees: Sequence[Phrase]) -> dict[str, float]:
    true = [opinion_spans(tree) for tree in trees]
    tags = [p.argmax(-1) for p in model.probabilities([tree.tokens for tree in trees])]
    scores: dict[str, float] = {}
    for s, shape in enumerate(SHAPES):
        found = [to_spans(sentence[:, s]) for sentence in tags]
        overlap, exact = (agreement(found, true, exact=exact) for exact in (False, True))
        measures = {"precision": overlap.precision, "recall": overlap.recall, "F1": overlap.f1}
        scores |= {f"{shape}: {name}": 100 * x for name, x in (measures | {"exact F1": exact.f1}).items()}
    return scores


def taggers(report: Report, steps: int = 1600, rate: float = 8e-3) -> Trained:
    trees, start = read_trees("train"), models.load("sentiment")
    words = _common_words(trees)
    with seeded(0):
        model = OpinionTaggers(words, TAGGER_DIM, compact=True)
    tuned = start.embedding.weight.detach().numpy()[start.vocabulary.encode(words)]
    model.embedding.weight.data = torch.tensor(PCA(TAGGER_DIM).fit_transform(tuned))
    rows = [model.vocabulary.encode(tree.tokens) for tree in trees]
    tags = [to_tags(opinion_spans(tree), len(tree.tokens)) for tree in trees]
    random, dev = torch.Generator().manual_seed(0), read_trees("dev")
    fit(
        model,
        shuffled_batches(rows, tags, tokens=600, seed=0),
        lambda batch: model.loss(*batch, random),
        steps=steps,
        learning_rate=rate,
        evaluate=lambda: {"dev F1": span_scores(model, dev)["two directions, deep: F1"]},
        evaluations=5,
        checkpoint=models.checkpoint("opinions"),
        report=report,
    )
    return Trained(
        model,
        "Four LSTM taggers of about 25,000 weights each (one or two directions, one or three layers), "
        "trained together on one table of word vectors that starts from the sentiment classifier's.",
        ["sst", "enwiki-2015"],
        {"sentences": len(rows), "steps": steps, "optimiser": "Adam", "learning rate": rate},
        lambda loaded: span_scores(loaded, read_trees("test")),
        f"The true spans come by rule from the treebank's ratings: phrases of up to {LONGEST_OPINION} words "
        "that are not neutral. Scores are percentages on the test sentences, from one run. A span earns "
        "the share of its words that are right; for exact F1 it must match whole.",
    )
