"""One step of skip-gram on a typed text, taken with the full softmax and with negative sampling."""

import numpy as np

from nlpviz.core.errors import InputError
from nlpviz.core.progress import Progress, Report, ignore
from nlpviz.textbook import cooccurrence, skip_gram
from nlpviz.words.corpus import Corpus, typed_corpus
from nlpviz.words.traces import OneUpdate, Step


def pairs(corpus: Corpus, window: int) -> list[tuple[int, int]]:
    """The positions of each centre word and each of its context words, in reading order."""
    return [(t, s) for t in range(len(corpus.ids)) for s in cooccurrence.window(corpus.ids, t, window)]


def skip_gram_update(
    text: str,
    pair: int = 0,
    *,
    window: int = 2,
    dim: int = 4,
    negatives: int = 2,
    epochs: int = 0,
    alpha: float = 0.3,
    seed: int = 0,
    report: Report = ignore,
) -> OneUpdate:
    """Train on a typed text with the full softmax for `epochs` passes, then take one pair both ways."""
    corpus, random = typed_corpus(text), np.random.default_rng(seed)
    if len(corpus.words) < 2:
        raise InputError("A prediction needs at least two different words to choose from.")
    ids, every = corpus.ids, pairs(corpus, max(window, 1))
    U, V = random.normal(0, 0.5, (2, len(corpus.words), dim)).round(1)  # short enough to check by hand
    for epoch in range(epochs):
        report(Progress(epoch / epochs, f"epoch {epoch + 1} of {epochs}"))
        for c, o in ids[random.permutation(every)]:
            skip_gram.descend(U, V, c, skip_gram.softmax_update(U, V[c], o), 0.05)

    centre, context = every[pair % len(every)]
    c, o = int(ids[centre]), int(ids[context])
    P = skip_gram.noise_distribution(corpus.counts)
    P[o] = 0
    draws = np.random.default_rng((seed, pair))
    noise = draws.choice(len(P), min(negatives, len(P) - 1), replace=False, p=P / P.sum()).tolist()

    steps = []
    for score, words in ((skip_gram.softmax_update, (o,)), (skip_gram.sampled_update, (o, noise))):
        update, new_U, new_V = score(U, V[c], *words), U.copy(), V.copy()
        skip_gram.descend(new_U, new_V, c, update, alpha)
        steps.append(Step(update, new_U, new_V, score(new_U, new_V[c], *words).loss))
    return OneUpdate(corpus.words, ids, centre, context, window, alpha, U, V, *steps)
