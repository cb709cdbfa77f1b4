"""What word vectors bring to a task: how sets compare on it, and what retraining does to them."""

from collections.abc import Mapping

import numpy as np
import torch

from nlpviz.core.progress import Report, ignore, part
from nlpviz.networks.corpora import Split
from nlpviz.networks.entities import entities
from nlpviz.networks.learning import Design, score_tagger, train_tagger
from nlpviz.networks.traces import Drift, EntityScores, Tagged
from nlpviz.networks.window import WindowClassifier
from nlpviz.textbook.cosine import unit
from nlpviz.words.vectors import Vectors


def compare_vectors(
    candidates: Mapping[str, Vectors], split: Split, design: Design, report: Report = ignore
) -> dict[str, EntityScores]:
    """Extrinsic evaluation: the same network, data and seed for each set, so only the vectors differ."""
    scores = {}
    for k, (name, vectors) in enumerate(candidates.items()):
        stage = part(report, k / len(candidates), (k + 1) / len(candidates), name)
        model = train_tagger(split.train, vectors, design, report=stage)
        scores[name] = score_tagger(model, split.held_out)
    return scores


def random_vectors(like: Vectors, seed: int = 0) -> Vectors:
    """The baseline: each word is still told apart, but similar words are no longer close."""
    return Vectors(like.words, np.random.default_rng(seed).standard_normal(like.matrix.shape, np.float32))


def fewer_dimensions(vectors: Vectors, dimensions: int) -> Vectors:
    """The first principal components."""
    x = unit(vectors.matrix)
    centred = x - x.mean(0)
    axes = np.linalg.eigh(centred.T @ centred).eigenvectors[:, ::-1]
    return Vectors(vectors.words, centred @ axes[:, :dimensions])


@torch.no_grad()
def most_moved(model: WindowClassifier, text: Tagged, count: int = 20) -> list[str]:
    """The one-word names of this text that retraining took furthest."""
    pairs = zip(text.sentences, text.tags, strict=True)
    names = {words[start] for words, tags in pairs for start, end, _ in entities(tags) if end == start + 1}
    found = map(model.vocabulary.find, (name for name in names if len(name) > 2))
    rows = torch.tensor(sorted({row + 2 for row in found if row is not None}), dtype=torch.long)
    distances = (model.vectors(rows) - model.L[rows]).norm(dim=1)
    furthest = rows[distances.argsort(descending=True)[: min(count, int(distances.count_nonzero()))]]
    return [model.vocabulary.words[row - 2] for row in furthest.tolist()]


@torch.no_grad()
def drift(model: WindowClassifier, word: str, neighbours: int = 10) -> Drift:
    """Only words seen in training get a gradient, so they leave their unseen neighbours behind."""
    words = [word, *(near for near, _ in model.vocabulary.neighbours(word, neighbours))]
    rows = torch.tensor([model.vocabulary.row(each) + 2 for each in words])
    both = np.stack(
        [model.L[rows].numpy(), model.vectors(rows).numpy()]
    )  # (before or after, word, dimension)
    centred = both - both.mean((0, 1))
    plane = np.linalg.svd(np.concatenate(centred), full_matrices=False).Vh[:2].T  # one plane for both
    before, after = np.pad(centred @ plane, ((0, 0), (0, 0), (0, 2 - plane.shape[1])))
    cosines = np.einsum("twd,td->wt", unit(both), unit(both[:, 0]))
    return Drift(tuple(words), (model.shift_of[rows] > 0).numpy(), before, after, cosines)
