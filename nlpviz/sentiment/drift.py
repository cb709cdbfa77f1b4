"""Opposites keep the same company, so they start as neighbours. Only the task moves them apart."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from nlpviz.core.errors import InputError
from nlpviz.io import models
from nlpviz.sentiment.classifier import Classifier
from nlpviz.sentiment.traces import Drift, Floats, Neighbour
from nlpviz.textbook.cosine import unit

LENGTH = 6.0  # of each starting vector
COMMON = 3000  # the reviews' commonest words: training saw enough of them to move them
NEIGHBOURS = 7


@cache
def starting_vectors() -> dict[str, Floats]:
    """The bundled skip-gram vectors, centred and of one length, as the classifier's training began."""
    vectors = models.load("vectors")
    return dict(zip(vectors.words, LENGTH * unit(vectors.matrix - vectors.matrix.mean(0)), strict=True))


def _both(model: Classifier, words: Sequence[str]) -> Floats:
    """(before or after, word, dim)."""
    after = model.embedding.weight.detach().numpy()[model.vocabulary.encode(words)]
    return np.stack([np.array([starting_vectors()[word] for word in words]), after])


def drift(pairs: Sequence[tuple[str, str]] = (("good", "bad"),)) -> Drift:
    """How training the bundled classifier moved each pair of words, and the first word's neighbours."""
    model: Classifier = models.load("sentiment")
    pairs = tuple((a.lower(), b.lower()) for a, b in pairs)
    if not pairs:
        raise InputError("Give at least one pair of words.")
    words = [word for pair in pairs for word in pair]
    for word in words:
        if word not in model.vocabulary.index or word not in starting_vectors():
            raise InputError(f"“{word}” is not among the words that have a vector both before and after.")
    common = [w for w in model.vocabulary.words[:COMMON] if w in starting_vectors() and w != words[0]]
    z = model.scores(list(model.vocabulary.encode(common)[:, None]))
    others, E = _both(model, common), _both(model, words)
    direction = unit((z - z.mean()) @ (others[1] - others[0]))  # the way that positive words moved
    near = np.einsum("swd,sd->sw", unit(others), unit(E[:, 0]))
    return Drift(
        pairs=pairs,
        cosines=(unit(E[:, 0::2]) * unit(E[:, 1::2])).sum(-1),
        places=(E @ direction).reshape(2, -1, 2),
        neighbours=tuple(
            tuple(Neighbour(common[i], float(row[i]), float(z[i])) for i in np.argsort(-row)[:NEIGHBOURS])
            for row in near
        ),
        reach=float(np.abs(others @ direction).max()),
    )
