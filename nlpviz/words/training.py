"""From a corpus to word vectors, by any of the four methods."""

import time
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from nlpviz.core.errors import InputError
from nlpviz.core.plotted import Plotted
from nlpviz.core.progress import Progress, Report, ignore, part
from nlpviz.io.files import Source
from nlpviz.words.corpus import Corpus, read_corpus
from nlpviz.words.evaluation import cases, quality
from nlpviz.words.settings import METHODS, State, VectorSettings, vocabulary
from nlpviz.words.traces import GloveFit, History, Race, VectorSets
from nlpviz.words.vectors import Vectors

FOLLOWED = 2_000  # the commonest words, whose vectors a run remembers as it goes
SNAPSHOTS = 80  # at most, besides the first
MARKS = 8  # times that each method is scored in a race


@dataclass(frozen=True, eq=False)
class TrainingRun(Plotted):
    settings: VectorSettings
    corpus: Corpus
    state: State  # the last
    vectors: Vectors
    history: History
    seconds: float

    def glove_fit(self, word: str = "", *, report: Report = ignore) -> GloveFit:
        """What a GloVe run predicts for some pairs, taken evenly from rare to common; or for one word's pairs."""
        from nlpviz.words.glove import fit

        return fit(self.corpus, self.settings, self.state, self._glove_row(word), report)

    def glove_csv(self, word: str = "") -> bytes:
        """A row for every pair that a GloVe run fits, or for every pair of one word."""
        from nlpviz.words.glove import to_csv

        return to_csv(self.corpus, self.settings, self.state, self._glove_row(word))

    def _glove_row(self, word: str) -> int | None:
        if self.settings.method != "glove":
            raise InputError(f"This run's method is “{self.settings.method}”, and only “glove” fits counts.")
        return self.vectors.row(word) if word else None

    def vector_sets(self, measure: str = "Bundled vectors") -> VectorSets:
        """V, U and U + V. For an English corpus, each title gives the agreement with `measure`."""
        words, U, V = self.corpus.words, self.state.U, self.state.V
        sets = {"V": Vectors(words, V), "U": Vectors(words, U), "U + V": Vectors(words, U + V)}
        try:
            return VectorSets(
                {f"{name}: agreement {quality(one, measure):.3f}": one for name, one in sets.items()}
            )
        except InputError:
            return VectorSets(sets)


@dataclass
class Live:
    """A run's report, which can repeat its latest progress while a long step goes on."""

    send: Report
    latest: Progress

    def report(self, progress: Progress) -> None:
        self.send(progress)
        self.latest = replace(progress, curves={})  # a curve gets each point once

    def repeat(self, step: Progress) -> None:
        self.send(replace(self.latest, note=step.note or self.latest.note))


def train_vectors(
    path: Source | Sequence[Source] | Corpus,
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
    """Vectors for the words of a text file, a folder, a list of files, or a corpus.

    `epochs` is 5 by default, and 25 for GloVe. With one thread, a seed always gives the same vectors.
    """
    epochs = (25 if method == "glove" else 5) if epochs is None else epochs
    settings = VectorSettings(method, dim, window, negatives, epochs, min_count, subsample, threads, seed)
    corpus = path if isinstance(path, Corpus) else read_corpus(path, report=part(report, 0, 0.1))
    corpus = vocabulary(corpus, settings)
    live = Live(report, Progress(0.1, "Preparing"))
    for state in states(corpus, settings, live.repeat):
        live.report(Progress(0.1 + 0.9 * state.done, "Training", state.done * epochs, {"loss": state.loss}))
    return vectors_of(corpus, state, settings)


def watch_training(
    corpus: Corpus, settings: VectorSettings, *, rare: Collection[str] = (), report: Report = ignore
) -> TrainingRun:
    """Train, and remember how the 2,000 commonest words and the `rare` ones moved. Each report has the history."""
    corpus = vocabulary(corpus, settings)
    rows = [i for i, word in enumerate(corpus.words) if i < FOLLOWED or word in rare]
    history = History(tuple(corpus.words[i] for i in rows), (), (), ())
    live, start = Live(report, Progress(0, "Preparing")), time.perf_counter()
    for state in states(corpus, settings, live.repeat):
        epoch = state.done * settings.epochs
        if state.done >= len(history.epochs) / SNAPSHOTS:
            snapshot = state.V[rows] + (state.U[rows] if settings.method == "glove" else 0)
            history = history.after(epoch, state.loss, snapshot.astype(np.float16))
        live.report(Progress(state.done, f"epoch {epoch:.1f} of {settings.epochs}", snapshot=history))
    seconds = time.perf_counter() - start
    return TrainingRun(settings, corpus, state, vectors_of(corpus, state, settings), history, seconds)


def compare_vector_methods(
    corpus: Corpus, settings: VectorSettings, measure: str = "Bundled vectors", *, report: Report = ignore
) -> Race:
    """Each of the four methods' quality against its seconds. The clock stops for scoring, and for compiling.

    `measure` names a test of `evaluate`, or is agreement with the "Bundled vectors".
    An SVD has no more dimensions than words, so with fewer words than `dim`, all four get one for each word.
    """
    corpus = vocabulary(corpus, replace(settings, method="skipgram"))
    settings = replace(settings, dim=min(settings.dim, len(corpus.words)))
    race, live = Race(measure, {}, dim=settings.dim), Live(report, Progress(0, "Preparing"))
    for m, (method, name) in enumerate(METHODS.items()):
        own = replace(settings, method=method)
        next(states(replace(corpus, ids=corpus.ids[:5_000]), own, live.repeat))  # compiles
        seconds, scores, spent, start = list[float](), list[float](), 0.0, time.perf_counter()
        for state in states(corpus, own, live.repeat):
            spent += time.perf_counter() - start
            if state.done >= (len(seconds) + 1) / MARKS:
                vectors = vectors_of(corpus, state, own)
                seconds, scores = [*seconds, spent], [*scores, quality(vectors, measure, live.repeat)]
                curves = {**race.curves, name: (seconds, scores)}
                race = replace(race, curves=curves, cases=race.cases or cases(vectors, measure, live.repeat))
            live.report(Progress((m + state.done) / len(METHODS), name, snapshot=race))
            start = time.perf_counter()
    return race


def states(corpus: Corpus, settings: VectorSettings, report: Report = ignore) -> Iterator[State]:
    """The matrices as training goes on. `report` is called between them too, so that Cancel never waits."""
    if settings.method == "svd":  # each method is imported when it is needed, since numba is slow to load
        from nlpviz.words.cooccurrence import train
    elif settings.method == "glove":
        from nlpviz.words.glove import train
    else:
        from nlpviz.words.word2vec import train
    for state in train(corpus, settings, report):
        if not np.isfinite(state.loss):
            raise InputError("Training diverged: narrow the window, or use fewer negatives.")
        yield state


def vectors_of(corpus: Corpus, state: State, settings: VectorSettings) -> Vectors:
    """word2vec keeps its centre vectors. GloVe's two sets differ only by chance, so it adds them."""
    return Vectors(corpus.words, state.U + state.V if settings.method == "glove" else state.V.copy())
