"""One word's neighbours in two sets of vectors."""

from dataclasses import replace

from nlpviz.core.progress import Report, ignore
from nlpviz.words.projection import turned
from nlpviz.words.traces import Neighbourhoods
from nlpviz.words.vectors import Vectors, plain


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
        side.project(words, method, seed=seed, reach=reach, report=report) for side in (left, right)
    )
    points = turned(second.points - second.points.mean(0), first.points - first.points.mean(0))
    return Neighbourhoods(lists, (first, replace(second, points=points, axes=(f"{method}, turned",) * 2)))
