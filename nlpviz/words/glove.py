"""Train GloVe on a corpus: count, shuffle the pairs, and share them among threads."""

import codecs
import io
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pyarrow as pa
import pyarrow.csv
from numpy.typing import NDArray
from scipy import sparse

from nlpviz.core.errors import InputError
from nlpviz.core.progress import Progress, Report, ignore
from nlpviz.textbook import glove
from nlpviz.words.cooccurrence import count
from nlpviz.words.corpus import SLICE, Corpus
from nlpviz.words.settings import REPORTS, State, VectorSettings
from nlpviz.words.traces import GloveFit
from nlpviz.words.vectors import largest

PIECE = 20_000_000  # the most of pairs × dimension between reports
SHOWN = 1_200  # pairs in a picture of the fit
WRITTEN = 20_000  # pairs of a CSV that are worked out at once


def train(corpus: Corpus, settings: VectorSettings, report: Report = ignore) -> Iterator[State]:
    random = np.random.default_rng(settings.seed)
    pairs, x = _shuffled(count(corpus, settings.window, distance=True, report=report).tocoo(), random, report)
    log_x, f, alpha = np.log(x), glove.weight(x, settings.x_max), np.float32(settings.alpha)
    V, U = (random.random((2, len(corpus.words), settings.dim), np.float32) - 0.5) / settings.dim
    biases = np.zeros((2, len(V)), np.float32)
    model = glove.Parameters(V, U, *biases)
    G = glove.Parameters(*map(np.ones_like, model))

    def learn(start: int, end: int) -> float:
        return float(glove.descend(model, G, pairs[start:end], log_x[start:end], f[start:end], alpha))

    pieces = min(max(-(-REPORTS // settings.epochs), len(x) * settings.dim // PIECE), len(x))
    edges = np.linspace(0, len(x), pieces + 1).astype(int)
    with ThreadPoolExecutor(settings.threads) as pool:
        for step in range(settings.epochs * pieces):
            start, end = edges[step % pieces : step % pieces + 2]
            shares = np.linspace(start, end, settings.threads + 1).astype(int)
            loss = sum(pool.map(learn, shares[:-1], shares[1:])) / (end - start)
            yield State((step + 1) / (settings.epochs * pieces), loss, U, V, biases)


def _shuffled(X: sparse.coo_array, random: np.random.Generator, report: Report) -> tuple[NDArray, NDArray]:
    """The pairs (i, j) and their counts: dealt into piles like cards, with each pile shuffled."""
    pairs, x = np.empty((X.nnz, 2), np.int32), np.empty_like(X.data)
    piles, start = -(-X.nnz // SLICE), 0
    for pile in range(piles):
        report(Progress(pile / piles, "shuffling"))
        order = random.permutation(np.arange(pile, X.nnz, piles))
        at, start = slice(start, start + len(order)), start + len(order)
        pairs[at, 0], pairs[at, 1], x[at] = X.row[order], X.col[order], X.data[order]
    return pairs, x


def fit(corpus: Corpus, settings: VectorSettings, state: State, row: int | None, report: Report) -> GloveFit:
    """Of the pairs in one `row` of X, or in all."""
    assert state.biases is not None
    counts = count(corpus, settings.window, distance=True, report=report)
    X = (counts if row is None else counts[[row]]).tocoo()
    if not X.nnz:
        raise InputError("That word has no other in its windows.")
    at = _rare_to_common(X.data, report)
    i, j, x = X.coords[0][at] + (row or 0), X.coords[1][at], X.data[at]
    words, f, (b, b_tilde) = np.array(corpus.words, object), glove.weight(x, settings.x_max), state.biases
    dots, biases = (state.V[i] * state.U[j]).sum(1), b[i] + b_tilde[j]
    grid = np.linspace(0, 2 * settings.x_max, 81)
    curve = grid, glove.weight(grid, settings.x_max)
    return GloveFit(curve, words[i], words[j], x, f, dots, biases, glove.loss(dots + biases, x, f), X.nnz)


def _rare_to_common(x: NDArray, report: Report) -> NDArray:
    """A sample of the pairs, with about as many from each band of like counts."""
    band = (4 * np.log(x / x.min())).astype(np.uint8)
    sizes, random, keys = np.bincount(band), np.random.default_rng(0), np.empty(len(x), np.float32)
    for start in range(0, len(x), SLICE):  # the smallest keys win, and a crowded band draws larger ones
        report(Progress(1, "choosing pairs"))
        bands = band[start : start + SLICE]
        keys[start : start + SLICE] = random.exponential(size=len(bands)) * sizes[bands]
    return largest(-keys, SHOWN)


def to_csv(corpus: Corpus, settings: VectorSettings, state: State, row: int | None) -> bytes:
    """Every pair in one `row` of X, or in all. No word can start a formula, since it has no punctuation."""
    assert state.biases is not None
    counts = count(corpus, settings.window, distance=True)
    X = (counts if row is None else counts[[row]]).tocoo()
    out, words, (b, b_tilde) = io.BytesIO(), pa.array(corpus.words, pa.string()), state.biases
    out.write(codecs.BOM_UTF8)
    for start in range(0, X.nnz, WRITTEN):
        at = slice(start, start + WRITTEN)
        i, j, x = X.coords[0][at] + (row or 0), X.coords[1][at], X.data[at]
        part = {
            "word i": words.take(i),
            "word j": words.take(j),
            "count X": x,
            "weight f(X)": glove.weight(x, settings.x_max),
            "log X": np.log(x),
            "v·u + b + b̃": (state.V[i] * state.U[j]).sum(1) + b[i] + b_tilde[j],
        }
        pyarrow.csv.write_csv(pa.table(part), out, pyarrow.csv.WriteOptions(include_header=not start))
    return out.getvalue()
