"""Flat pictures of vectors, each with a measure of how well it keeps neighbours."""

import threading
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from nlpviz.core.errors import InputError
from nlpviz.textbook.cosine import unit
from nlpviz.words.traces import Array, History, Parallelogram, Paths, Projection
from nlpviz.words.vectors import Vectors

FEWEST = {"PCA": 2, "t-SNE": 4, "UMAP": 5}  # words that each method needs
MOST = 5_000
ONE_UMAP = threading.Lock()  # two at once abort the process where numba has no OpenMP


def pca(x: Array, dims: int = 2) -> tuple[Array, Array]:
    """The directions of greatest variance as (d, dims), and each one's share of the variance."""
    x = x - x.mean(0)
    _, s, Vt = np.linalg.svd(x.T @ x if len(x) > x.shape[1] else x, full_matrices=False)
    variance = s if len(x) > x.shape[1] else s**2
    Vt = Vt[:dims] * np.where(Vt.max(1) >= -Vt.min(1), 1, -1)[:dims, None]  # signs are arbitrary: fix them
    short = dims - len(Vt)
    return np.pad(Vt.T, ((0, 0), (0, short))), np.pad(variance[:dims] / (variance.sum() or 1), (0, short))


def project(
    words: Sequence[str],
    matrix: ArrayLike,
    method: str = "PCA",
    *,
    dims: int = 2,
    seed: int = 0,
    reach: int = 15,
) -> Projection:
    """A map of the rows' directions. `reach` is t-SNE's perplexity, or UMAP's number of neighbours."""
    if method not in FEWEST:
        raise InputError(f"There is no projection “{method}”. Choose from {', '.join(FEWEST)}.")
    if not FEWEST[method] <= len(words) <= MOST:
        raise InputError(
            f"{method} draws {FEWEST[method]} to {MOST:,} words, and this map has {len(words):,}."
        )
    x = unit(np.asarray(matrix, np.float32))
    basis, shares = pca(x, dims)
    points = (x - x.mean(0)) @ basis
    axes = tuple(f"{method} {i + 1} (no unit)" for i in range(dims))
    if method == "PCA" or not shares.any():
        axes = tuple(f"PC {i + 1} ({share:.0%} of variance)" for i, share in enumerate(shares))
    elif method == "t-SNE":
        from sklearn.manifold import TSNE

        start = points / points[:, 0].std() * 1e-4
        tsne = TSNE(
            dims, perplexity=min(reach, (len(x) - 1) / 3), max_iter=500, init=start, random_state=seed
        )
        points = tsne.fit_transform(x)
    else:
        with ONE_UMAP:
            from umap import UMAP

            umap = UMAP(
                min(reach, len(x) - 1),
                dims,
                init=points,
                random_state=seed,
                n_jobs=1,
                compatibility_layout=True,
            )
            points = umap.fit_transform(x)
    return measured(method, words, x, points, axes)


def measured(method: str, words: Sequence[str], x: Array, points: Array, axes: tuple[str, ...]) -> Projection:
    k = max(1, min(10, len(x) // 4))
    before, after = _nearest(x, k), _nearest(points.astype(float), k)
    kept = (before[:, :, None] == after[:, None, :]).any(2).mean(1)
    return Projection(method, tuple(words), points, axes, kept, k)


def _nearest(x: Array, k: int) -> Array:
    distances = (x * x).sum(1) - 2 * x @ x.T  # ‖a - b‖², less ‖a‖², which does not change a's order
    np.fill_diagonal(distances, np.inf)
    return np.argpartition(distances, k - 1)[:, :k]


def along(vectors: Vectors, rows: Sequence[int], axes: Sequence[Sequence[Sequence[str]]]) -> Projection:
    """Cosines with axes that pairs of words define: each axis is the mean of its pairs' differences."""
    if len(rows) < 2:
        raise InputError("A map needs at least 2 words.")
    x = unit(vectors.matrix[list(rows)])
    directions = np.array([sum(unit(vectors[b]) - unit(vectors[a]) for a, b in pairs) for pairs in axes])
    if not directions.any(1).all():
        raise InputError("An axis has no direction: its two ends are the same.")
    names = tuple(f"{pairs[0][0]}  ←  cosine  →  {pairs[0][1]}" for pairs in axes)
    return measured("Own axes", [vectors.words[row] for row in rows], x, x @ unit(directions).T, names)


def parallelogram(vectors: Vectors, a: str, b: str, c: str, k: int = 8) -> Parallelogram:
    """Seen in the plane through a, b and c, where b - a + c lies too, so the four corners are exact."""
    rows = [vectors.row(word) for word in (a, b, c)]
    x_a, x_b, x_c = unit(vectors.matrix[rows])
    target = x_b - x_a + x_c
    if not (found := vectors.nearest_rows(target, k, rows)):  # by row, since several may have one label
        raise InputError("These vectors have no other word to answer with.")
    given = tuple(vectors.words[row] for row in rows)
    answers = [(vectors.words[row], cosine) for row, cosine in found.items()]
    Q, R = np.linalg.qr(np.stack([x_b - x_a, x_c - x_a], 1))
    basis = np.pad(Q * np.where(R.diagonal() < 0, -1, 1), ((0, 0), (0, 2 - Q.shape[1])))
    points = (unit(vectors.matrix[[*rows, *found]]) - x_a) @ basis
    return Parallelogram(given, answers, points, points[1] + points[2], vectors.nearest(target, 1)[0])


def turned(moving: Array, fixed: Array) -> Array:
    """`moving`, rotated or mirrored to lie as close to `fixed` as it can (Procrustes)."""
    U, _, Vt = np.linalg.svd(moving.T @ fixed)
    return np.asarray(moving @ U @ Vt)


def turned_to(projection: Projection, other: Projection) -> Projection:
    """A map of the same words, turned to look as much like the other as it can."""
    points = turned(*(one.points - one.points.mean(0) for one in (projection, other)))
    return replace(projection, points=points, axes=tuple(f"{projection.method}, turned" for _ in other.axes))


def paths(history: History, words: Sequence[str]) -> Paths:
    """The words in each snapshot, on a plane that turns a little at a time towards their PCA.

    Fresh PCAs would flip and swap their axes. No picture here depends on a later snapshot, so the map
    that is drawn during training is the one that is scrubbed through afterwards.
    """
    known = [word for word in dict.fromkeys(words) if word in history.words]
    if len(known) < 3:
        raise InputError("The map needs 3 words that are in this run: watch others, or train again.")
    rows = [history.words.index(word) for word in known]
    frames, basis = [], None
    for snapshot in history.snapshots:
        x = unit(snapshot[rows].astype(np.float32))
        x -= x.mean(0)
        if basis is None:
            basis = pca(x)[0]
        basis = turned(np.linalg.qr(x.T @ (x @ basis))[0], basis)  # one step of the power method
        frames.append(x @ basis)
    return Paths(tuple(known), history.epochs, history.losses, np.array(frames))


def clusters(matrix: Array, k: int, seed: int = 0) -> Array:
    """Each row's cluster, by k-means on directions in the full space."""
    from scipy.cluster.vq import kmeans, vq

    x = unit(np.asarray(matrix, np.float32))
    return np.asarray(vq(x, kmeans(x, min(k, len(x)), iter=5, rng=seed)[0])[0])
