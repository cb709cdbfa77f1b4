"""One set of vectors against another, and the four methods against the clock."""

import time
from dataclasses import replace

from nlpviz.core.progress import Progress, Report, ignore, part
from nlpviz.words.corpus import Corpus
from nlpviz.words.evaluation import quality
from nlpviz.words.projection import turned
from nlpviz.words.settings import METHODS, VectorSettings, vocabulary
from nlpviz.words.traces import Neighbourhoods, Race
from nlpviz.words.training import states, vectors_of
from nlpviz.words.vectors import Vectors, plain

MARKS = 8  # times that each method is scored


def compare_vector_methods(
    corpus: Corpus, settings: VectorSettings, measure: str = "Bundled vectors", *, report: Report = ignore
) -> Race:
    """Each of the four methods' quality against its seconds. The clock stops for scoring, and for compiling.

    `measure` is "Analogies", "WordSim-353", "SimLex-999", or agreement with the "Bundled vectors".
    """
    corpus, race = vocabulary(corpus, replace(settings, method="svd")), Race(measure, {})
    for m, (method, name) in enumerate(METHODS.items()):
        own = replace(settings, method=method)
        next(states(replace(corpus, ids=corpus.ids[:5_000]), own))  # compiles
        seconds, scores, spent, start = list[float](), list[float](), 0.0, time.perf_counter()
        for state in states(corpus, own):
            spent += time.perf_counter() - start
            if state.done >= (len(seconds) + 1) / MARKS:
                score = quality(vectors_of(corpus, state, own), measure)
                seconds, scores = [*seconds, spent], [*scores, score]
                race = Race(measure, {**race.curves, name: (seconds, scores)})
            report(Progress((m + state.done) / len(METHODS), name, snapshot=race))
            start = time.perf_counter()
    return race


def compare_vectors(
    left: Vectors,
    right: Vectors,
    word: str,
    method: str = "PCA",
    *,
    seed: int = 0,
    reach: int = 15,
    report: Report = ignore,
) -> Neighbourhoods:
    """A word's 15 nearest in each set, on two maps. The second is turned to look as much like the first as it can."""

    def near(side: Vectors) -> list[str]:
        for k in (200, len(side)):  # if the other set is small, the words that it knows may be far down
            shared = (plain(near) for near, _ in side.neighbours(word, k) if near in left and near in right)
            if len(found := [near for near in dict.fromkeys(shared) if near != plain(word.strip())]) >= 15:
                break
        return found[:15]

    lists = near(left), near(right)
    words = [word, *lists[0], *lists[1]]
    first, second = (
        side.project(words, method, seed=seed, reach=reach, report=part(report, start, start + 0.5))
        for side, start in ((left, 0), (right, 0.5))
    )
    points = turned(second.points - second.points.mean(0), first.points - first.points.mean(0))
    return Neighbourhoods(lists, (first, replace(second, points=points, axes=(f"{method}, turned",) * 2)))
