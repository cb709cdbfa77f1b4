"""From many dimensions to two or three, with a measure of how well a map keeps neighbours."""

import threading

import numpy as np
from numpy.typing import NDArray

from nlpviz.core.apart import run_apart
from nlpviz.core.errors import InputError
from nlpviz.core.progress import Progress, Report

FEWEST = {"PCA": 2, "t-SNE": 4, "UMAP": 5}  # words that each method needs
MOST = 5_000
ONE_UMAP = threading.Lock()  # two at once abort the process where numba has no OpenMP


def pca(x: NDArray, dims: int = 2) -> tuple[NDArray, NDArray]:
    """The directions of greatest variance as (d, dims), and each one's share of the variance."""
    x = x - x.mean(0)
    _, s, Vt = np.linalg.svd(x.T @ x if len(x) > x.shape[1] else x, full_matrices=False)
    variance = s if len(x) > x.shape[1] else s**2
    Vt = Vt[:dims] * np.where(Vt.max(1) >= -Vt.min(1), 1, -1)[:dims, None]  # signs are arbitrary: fix them
    short = dims - len(Vt)
    return np.pad(Vt.T, ((0, 0), (0, short))), np.pad(variance[:dims] / (variance.sum() or 1), (0, short))


def flatten(
    x: NDArray, method: str, dims: int, seed: int, reach: int, report: Report
) -> tuple[NDArray, tuple[str, ...]]:
    """Each row's point, and the names of the axes."""
    if method not in FEWEST:
        raise InputError(f"There is no projection “{method}”. Choose from {', '.join(FEWEST)}.")
    if not FEWEST[method] <= len(x) <= MOST:
        raise InputError(f"{method} draws {FEWEST[method]} to {MOST:,} words, and this map has {len(x):,}.")
    basis, shares = pca(x, dims)
    points = (x - x.mean(0)) @ basis
    if method == "PCA" or not shares.any():
        return points, tuple(f"PC {i + 1} ({share:.0%} of variance)" for i, share in enumerate(shares))
    # These two cannot be stopped from inside, so they run in a process of their own.
    slow = ", whose first use ever compiles for up to two minutes" if method == "UMAP" else ""
    progress = Progress(0.3, f"{len(x):,} words by {method}{slow}")
    fit = _tsne if method == "t-SNE" else _umap
    points = run_apart(fit, x, points, seed, reach, report=report, progress=progress)
    return points, tuple(f"{method} {i + 1} (no unit)" for i in range(dims))


def _tsne(x: NDArray, start: NDArray, seed: int, reach: int) -> NDArray:
    from sklearn.manifold import TSNE

    start, perplexity = start / start[:, 0].std() * 1e-4, min(reach, (len(x) - 1) / 3)
    tsne = TSNE(start.shape[1], perplexity=perplexity, max_iter=500, init=start, random_state=seed)
    return tsne.fit_transform(x)


def _umap(x: NDArray, start: NDArray, seed: int, reach: int) -> NDArray:
    from threadpoolctl import threadpool_limits

    # UMAP changes the number of threads that torch then uses. Leaving the block puts it back.
    with ONE_UMAP, threadpool_limits():
        from umap import UMAP

        neighbours, dims = min(reach, len(x) - 1), start.shape[1]
        umap = UMAP(neighbours, dims, init=start, random_state=seed, n_jobs=1, compatibility_layout=True)
        return umap.fit_transform(x)


def neighbours_kept(x: NDArray, points: NDArray) -> tuple[NDArray, int]:
    """For each row, the share of its k nearest rows that are also nearest on the map; and k."""
    k = max(1, min(10, len(x) // 4))
    before, after = _nearest(x, k), _nearest(points.astype(float), k)
    return (before[:, :, None] == after[:, None, :]).any(2).mean(1), k


def _nearest(x: NDArray, k: int) -> NDArray:
    distances = (x * x).sum(1) - 2 * x @ x.T  # ‖a - b‖², less ‖a‖², which does not change a's order
    np.fill_diagonal(distances, np.inf)
    return np.argpartition(distances, k - 1)[:, :k]


def turned(moving: NDArray, fixed: NDArray) -> NDArray:
    """`moving`, rotated or mirrored to lie as close to `fixed` as it can (Procrustes)."""
    U, _, Vt = np.linalg.svd(moving.T @ fixed)
    return moving @ U @ Vt
