"""When a best result is weak, and the sentence that says so. Each is empty for a result that stands."""

import math

from nlpviz.words.traces import AnalogyScores, Parallelogram, Race, Ranking, SimilarityScores
from nlpviz.words.vectors import Vectors, Word

CLOSE = 0.02  # between the cosines of two answers
CLEAR = 0.1  # between the odd word's fit and the next word's
CORRELATED = 0.3  # the usual floor of a moderate correlation
CLUSTERED = 0.25  # a silhouette up to this shows no real structure (Kaufman and Rousseeuw, 1990)


def of_neighbours(vectors: Vectors, word: Word) -> str:
    if not vectors[word].any():
        return "This word's vector is zero, so it has no neighbours: the list is arbitrary."
    if not (nearest := vectors.neighbours(word, 1)) or nearest[0][1] > vectors.chance:
        return ""
    return (
        f"Even the nearest word is a weak match, at {nearest[0][1]:.2f}: "
        f"as many random vectors would give {vectors.chance:.2f}."
    )


def of_analogy(trace: Parallelogram) -> str:
    (best, cosine), *others = trace.answers
    if cosine <= trace.chance:
        return f"This answer is weak: as many random vectors would give {trace.chance:.2f}."
    if others and cosine - others[0][1] < CLOSE:
        return f"The lead is weak: “{best}” is only {cosine - others[0][1]:.3f} ahead of “{others[0][0]}”."
    return ""


def is_clearly_odd(fits: Ranking) -> bool:
    return fits[1][1] - fits[0][1] >= CLEAR


def noise(count: int) -> float:
    """The rank correlation that chance passes one time in forty, on so many pairs."""
    return min(1.96 / math.sqrt(max(count - 1, 1)), 1)


def of_correlation(value: float, count: int | None = None) -> str:
    if count and abs(value) <= noise(count):
        return f"That is weak: on {count:,} pairs, chance alone reaches {noise(count):.2f}."
    return f"That is weak: under {CORRELATED}." if value < CORRELATED else ""


def of_scores(scores: AnalogyScores | SimilarityScores) -> str:
    count = int(scores.covered.sum())
    if isinstance(scores, SimilarityScores):
        verdict = of_correlation(scores.spearman, count)
        verdict = verdict and f"Spearman's correlation is {scores.spearman:.2f}. {verdict}"
    else:
        verdict = (
            "The score is weak: nine in ten answers or more are wrong." if scores.accuracy <= 0.1 else ""
        )
    if scores.coverage < 0.5:
        verdict += f" Only {count:,} of {len(scores.covered):,} could be asked, so this is no score for the whole test."
    return verdict.strip()


def of_race(race: Race) -> str:
    """Which method ends best, on what, and whether that says much."""
    name, best = max(
        ((name, scores[-1]) for name, (_, scores) in race.curves.items()), key=lambda each: each[1]
    )
    if race.measure in ("Analogies", "Sample analogies"):
        unit, verdict = (
            "questions",
            "That is weak: nine in ten answers or more are wrong." if best <= 0.1 else "",
        )
    elif race.measure == "Bundled vectors":
        unit, verdict = "words", of_correlation(best)
    else:
        unit, verdict = "pairs", of_correlation(best, race.cases)
    return (
        f"On the same {race.cases:,} {unit} for all four, {name} ends best, at {best:.2f}. {verdict}".strip()
    )
