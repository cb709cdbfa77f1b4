"""One set of vectors against another, and the four methods against the clock."""

import time
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from nlpviz.core.errors import InputError
from nlpviz.core.progress import Progress, Report, ignore
from nlpviz.io import models
from nlpviz.textbook.cosine import unit
from nlpviz.words.cooccurrence import CAP, Counting, count, reweight
from nlpviz.words.corpus import Corpus
from nlpviz.words.evaluation import evaluate, ranked
from nlpviz.words.settings import METHODS, Settings
from nlpviz.words.svd import factorise
from nlpviz.words.traces import AnalogyScores, Factors
from nlpviz.words.train import states, vectors_of, vocabulary
from nlpviz.words.vectors import Vectors

MEASURES = {
    "Bundled vectors": "agreement (Spearman)",
    "WordSim-353": "WordSim-353 (Spearman)",
    "SimLex-999": "SimLex-999 (Spearman)",
    "Analogies": "share of analogies right",
}
SWITCHES = {
    "Raw counts": Counting(),
    f"Capped at {CAP}": Counting(cap=True),
    "By distance": Counting(distance=True),
    "Pearson": Counting(weighting="Pearson"),
    "PPMI": Counting(weighting="PPMI"),
}
Curves = dict[str, tuple[list[float], list[float]]]  # method -> seconds, quality


def agreement(vectors: Vectors, other: Vectors, most: int = 300) -> float:
    """How alike two sets rank the cosines among the commonest words that they share."""
    words = [word for word in vectors.words[: 20 * most] if word in other][:most]
    if len(words) < 10:
        raise InputError("The corpus shares fewer than 10 words with the bundled English vectors.")
    pairs = np.triu_indices(len(words), 1)
    x, y = (np.array([source[word] for word in words]) for source in (vectors, other))
    x, y = unit(x - x.mean(0)), unit(y - y.mean(0))
    return float(np.corrcoef(ranked((x @ x.T)[pairs]), ranked((y @ y.T)[pairs]))[0, 1])


def quality(vectors: Vectors, measure: str) -> float:
    if measure == "Bundled vectors":
        return agreement(vectors, models.load("vectors"))
    scores = evaluate(vectors, measure)
    return scores.accuracy if isinstance(scores, AnalogyScores) else scores.spearman


def race(corpus: Corpus, settings: Settings, measure: str, report: Report = ignore, marks: int = 8) -> Curves:
    """Each method in turn, with the same settings. The clock stops for scoring, and for compiling."""
    corpus = vocabulary(corpus, replace(settings, method="svd"))
    curves: Curves = {}
    for m, (method, name) in enumerate(METHODS.items()):
        own = replace(settings, method=method)
        next(states(replace(corpus, ids=corpus.ids[:5_000]), own))  # compiles
        seconds, scores, spent, start = list[float](), list[float](), 0.0, time.perf_counter()
        for state in states(corpus, own):
            spent += time.perf_counter() - start
            if state.done >= (len(seconds) + 1) / marks:
                seconds.append(spent)
                scores.append(quality(vectors_of(corpus, state, own), measure))
                curves = curves | {name: (seconds.copy(), scores.copy())}
            report(Progress((m + state.done) / len(METHODS), name, snapshot=curves))
            start = time.perf_counter()
    return curves


def counted(
    corpus: Corpus, countings: Sequence[Counting], most: int, dim: int, report: Report = ignore
) -> list[Factors]:
    """An SVD for each way of counting the `most` commonest words. A large corpus loses its rare words."""
    settings = Settings(min_count=5 if corpus.size > 20_000 else 1)
    corpus, matrices, results = vocabulary(corpus.commonest(most=most), settings), {}, []
    for i, counting in enumerate(countings):
        report(Progress(i / len(countings), f"matrix {i + 1} of {len(countings)}"))
        if (key := (counting.window, counting.distance)) not in matrices:
            matrices[key] = count(corpus, counting.window, distance=counting.distance)
        results.append(factorise(corpus.words, reweight(matrices[key], counting), dim))
    return results
