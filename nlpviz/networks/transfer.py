"""What word vectors bring to a task: how sets compare on it, and what retraining does to them."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np
import torch

import nlpviz
from nlpviz.core.progress import Report, ignore, part
from nlpviz.io.files import Source, name_of
from nlpviz.networks.corpora import Split
from nlpviz.networks.entities import entities
from nlpviz.networks.learning import Design, score_tagger, train_tagger
from nlpviz.networks.traces import Drift, Retraining, Tagged, VectorScores
from nlpviz.networks.window import FIRST_WORD, WindowClassifier
from nlpviz.textbook.cosine import unit

COMPARING = Design(steps=300, rate=0.01)
RETRAINING = Design(l2=0.01, steps=200, rate=0.03)


def compare_tagger_vectors(
    split: Split,
    paths: Sequence[Source] = (),
    *,
    vectors: Mapping[str, "nlpviz.Vectors"] | None = None,
    design: Design = COMPARING,
    report: Report = ignore,
) -> VectorScores:
    """Extrinsic evaluation: one tagger's scores with the bundled vectors, two baselines and each further set."""
    bundled, scores, coverage = nlpviz.load("vectors"), {}, {}
    candidates = {
        f"skip-gram, {bundled.dim} dimensions": bundled,
        "its first 8 principal components": fewer_dimensions(bundled, 8),
        f"random, {bundled.dim} dimensions": random_vectors(bundled),
        **{name_of(path): nlpviz.read_vectors(path, report=part(report, 0, 0)) for path in paths},
        **(vectors or {}),
    }
    words = Counter(word for sentence in split.held_out.sentences for word in sentence)
    for k, (name, each) in enumerate(candidates.items()):
        stage = part(report, k / len(candidates), (k + 1) / len(candidates), name)
        model = train_tagger(split.train, each, design, report=stage)
        scores[name] = score_tagger(model, split.held_out, part(stage, 1, 1))
        coverage[name] = (
            sum(count for word, count in words.items() if word in model.vocabulary) / words.total()
        )
    return VectorScores(scores, coverage)


def compare_retraining(
    split: Split,
    vectors: "nlpviz.Vectors",
    *,
    sentences: int = 100,
    design: Design = RETRAINING,
    report: Report = ignore,
) -> Retraining:
    """Train a tagger twice on a few evenly spaced sentences: with its word vectors frozen, and free to move."""
    few, scores = split.train[:: max(1, len(split.train.sentences) // sentences)][:sentences], []
    for k, name in enumerate(("frozen", "retrained")):
        stage = part(report, k / 2, (k + 1) / 2, name)
        model = train_tagger(few, vectors, replace(design, retrain=name == "retrained"), report=stage)
        scores.append(score_tagger(model, split.held_out, part(stage, 1, 1)))
    drifts = {word: drift(model, word) for word in most_moved(model, split.train)}
    return Retraining(frozen=scores[0], retrained=scores[1], drifts=drifts)


def random_vectors(like: "nlpviz.Vectors") -> "nlpviz.Vectors":
    """The baseline: each word is still told apart, but similar words are no longer close."""
    return nlpviz.Vectors(like.words, np.random.default_rng(0).standard_normal(like.matrix.shape, np.float32))


def fewer_dimensions(vectors: "nlpviz.Vectors", dimensions: int) -> "nlpviz.Vectors":
    """The first principal components."""
    x = unit(vectors.matrix)
    centred = x - x.mean(0)
    axes = np.linalg.eigh(centred.T @ centred).eigenvectors[:, ::-1]
    return nlpviz.Vectors(vectors.words, centred @ axes[:, :dimensions])


@torch.no_grad()
def most_moved(model: WindowClassifier, text: Tagged, count: int = 20) -> list[str]:
    """The one-word names of this text that retraining took furthest."""
    pairs = zip(text.sentences, text.tags, strict=True)
    names = {words[start] for words, tags in pairs for start, end, _ in entities(tags) if end == start + 1}
    found = map(model.vocabulary.find, (name for name in names if len(name) > 2))
    rows = torch.tensor(sorted({FIRST_WORD + row for row in found if row is not None}), dtype=torch.long)
    distances = (model.vectors(rows) - model.L[rows]).norm(dim=1)
    furthest = rows[distances.argsort(descending=True)[: min(count, int(distances.count_nonzero()))]]
    return [model.vocabulary.words[row - FIRST_WORD] for row in furthest.tolist()]


@torch.no_grad()
def drift(model: WindowClassifier, word: str, neighbours: int = 10) -> Drift:
    """Only words seen in training get a gradient, so they leave their unseen neighbours behind."""
    words = [word, *(near for near, _ in model.vocabulary.neighbours(word, neighbours))]
    rows = torch.tensor([FIRST_WORD + model.vocabulary.row(each) for each in words])
    both = torch.stack([model.L[rows], model.vectors(rows)]).numpy()  # (before or after, word, dimension)
    centred = both - both.mean((0, 1))
    plane = np.linalg.svd(np.concatenate(centred), full_matrices=False).Vh[:2].T  # one plane for both
    before, after = np.pad(centred @ plane, ((0, 0), (0, 0), (0, 2 - plane.shape[1])))
    cosines = np.einsum("twd,td->wt", unit(both), unit(both[:, 0]))
    return Drift(tuple(words), (model.shift_of[rows] > 0).numpy(), before, after, cosines)
