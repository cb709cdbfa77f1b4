"""Counting a short text one window at a time, to be watched. `cooccurrence.count` gives the same sums."""

import numpy as np

from nlpviz.words.corpus import BREAK
from nlpviz.words.traces import Sliding
from nlpviz.words.update import pairs, small_corpus


def slide(text: str, window: int = 1, *, distance: bool = False) -> Sliding:
    corpus = small_corpus(text)
    ids, every = corpus.ids, pairs(corpus, window)
    X = np.zeros((len(corpus.words),) * 2)
    windows, matrices = [], []
    for centre in np.flatnonzero(ids != BREAK).tolist():
        contexts = tuple(pair.context for pair in every if pair.centre == centre)
        for context in contexts:
            X[ids[centre], ids[context]] += 1 / abs(centre - context) if distance else 1
        windows.append((centre, contexts))
        matrices.append(X.copy())
    return Sliding(corpus.words, ids, tuple(windows), np.array(matrices))
