"""Word classes for the two-step softmax: words with similar neighbours share a class."""

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.cluster import KMeans
from sklearn.preprocessing import normalize
from sklearn.utils.extmath import randomized_svd

from nlpviz.text.vocabulary import Ids


def context_vectors(ids: Ids, size: int, dim: int) -> NDArray[np.float32]:
    """Unit vectors from the square roots of P(neighbour | word), one word to each side."""
    pairs = sparse.coo_array((np.ones(len(ids) - 1, np.float32), (ids[1:], ids[:-1])), (size, size))
    contexts = normalize(sparse.hstack([pairs, pairs.T]).tocsr(), "l1").sqrt()
    U, S, _ = randomized_svd(contexts, dim, n_iter=3, random_state=0)
    return np.asarray(normalize(U * np.sqrt(S)), np.float32)


def word_classes(vectors: NDArray[np.float32], counts: Ids, classes: int) -> Ids:
    """K-means in which common words weigh more, so that their classes stay small and cheap."""
    means = KMeans(classes, n_init=1, random_state=0)
    return np.asarray(means.fit_predict(vectors, sample_weight=counts**0.75), np.int64)
