"""From a corpus to word vectors, by any of the four methods."""

import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from pkgutil import resolve_name

import numpy as np

from nlpviz.core.errors import InputError
from nlpviz.core.progress import Progress, Report, ignore, part
from nlpviz.io.files import Source
from nlpviz.words.corpus import Corpus, read_corpus
from nlpviz.words.settings import Settings, State
from nlpviz.words.traces import History, Run
from nlpviz.words.vectors import Vectors

# By name, so that numba is imported only by the methods that use it.
TRAINERS = {"skipgram": "word2vec", "cbow": "word2vec", "glove": "glove", "svd": "svd"}
FOLLOWED = 2_000  # the commonest words, whose vectors a run remembers as it goes
SNAPSHOTS = 80  # at most, besides the first
MOST_NUMBERS = 200_000_000  # in one matrix


def train_vectors(
    path: Source | Sequence[Source],
    method: str = "skipgram",
    *,
    dim: int = 100,
    window: int = 5,
    negatives: int = 5,
    epochs: int | None = None,
    min_count: int = 5,
    subsample: float = 1e-3,
    threads: int = 1,
    seed: int = 0,
    report: Report = ignore,
) -> Vectors:
    """Vectors for the words of a text file, a folder or a list of files.

    `epochs` is 5 by default, and 25 for GloVe. With one thread, a seed always gives the same vectors.
    """
    epochs = (25 if method == "glove" else 5) if epochs is None else epochs
    settings = Settings(method, dim, window, negatives, epochs, min_count, subsample, threads, seed)
    sources = [path] if isinstance(path, str | Path | Source) else path
    corpus = vocabulary(read_corpus(sources, part(report, 0, 0.1)), settings)
    for state in states(corpus, settings):
        report(Progress(0.1 + 0.9 * state.done, "Training", state.done * epochs, {"loss": state.loss}))
    return vectors_of(corpus, state, settings)


def vocabulary(corpus: Corpus, settings: Settings) -> Corpus:
    """The corpus without its rare words, if enough is left for these settings."""
    kept = corpus.commonest(min_count=settings.min_count)
    size = len(kept.words)
    if len(corpus.words) < 3:
        raise InputError("The corpus has fewer than 3 different words: give it more text.")
    if size < 3:
        raise InputError(
            f"Fewer than 3 words occur {settings.min_count} times: "
            f"lower the minimum count (min_count) to {corpus.counts[2]}, or give more text."
        )
    if not any(((ids[1:] >= 0) & (ids[:-1] >= 0)).any() for ids in kept.slices(overlap=1)):
        raise InputError("No line has two known words side by side: give running text, not a list of words.")
    if settings.method == "svd" and settings.dim > size:
        raise InputError(f"An SVD of {size} words has at most {size} dimensions: lower the dimension (dim).")
    if size * settings.dim > MOST_NUMBERS:
        raise InputError(
            f"{size:,} words are too many for {settings.dim} dimensions: raise the minimum count."
        )
    return kept


def states(corpus: Corpus, settings: Settings) -> Iterator[State]:
    name = TRAINERS[settings.method]
    trainer: Callable[[Corpus, Settings], Iterator[State]] = resolve_name(f"nlpviz.words.{name}:{name}")
    for state in trainer(corpus, settings):
        if not np.isfinite(state.loss):
            raise InputError("Training diverged: narrow the window, or use fewer negatives.")
        yield state


def vectors_of(corpus: Corpus, state: State, settings: Settings, rows: slice = slice(None)) -> Vectors:
    """word2vec keeps its centre vectors. GloVe's two sets differ only by chance, so it adds them."""
    matrix = state.U[rows] + state.V[rows] if settings.method == "glove" else state.V[rows].copy()
    return Vectors(corpus.words[rows], matrix)


def watch(corpus: Corpus, settings: Settings, words: Sequence[str] = (), report: Report = ignore) -> Run:
    """Train, and remember how the common words and the chosen ones moved. Each report carries the history."""
    corpus = vocabulary(corpus, settings)
    chosen = set(words)
    rows = [i for i, word in enumerate(corpus.words) if i < FOLLOWED or word in chosen]
    history = History(tuple(corpus.words[i] for i in rows), (), (), ())
    report(Progress(0, "Preparing"))
    start = time.perf_counter()
    for state in states(corpus, settings):
        if state.done >= len(history.epochs) / SNAPSHOTS:
            snapshot = state.V[rows] + (state.U[rows] if settings.method == "glove" else 0)
            history = history.after(state.done * settings.epochs, state.loss, snapshot.astype(np.float16))
        report(
            Progress(
                state.done, f"epoch {state.done * settings.epochs:.1f} of {settings.epochs}", snapshot=history
            )
        )
    seconds = time.perf_counter() - start
    return Run(settings, corpus, state, vectors_of(corpus, state, settings), history, seconds)
