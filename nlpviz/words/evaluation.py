"""Intrinsic tests of word vectors, scored as gensim scores them.

Case is ignored, a question with an unknown word is left out (and counted), and an analogy's
three given words may not be its answer.
"""

import numpy as np
from numpy.typing import NDArray

from nlpviz.core.errors import InputError
from nlpviz.core.progress import Progress, Report, ignore
from nlpviz.io import models
from nlpviz.io.files import Source
from nlpviz.textbook.cosine import unit
from nlpviz.words.questions import TESTS, Analogies, Pairs, named_test, read_questions
from nlpviz.words.traces import AnalogyScores, SimilarityScores
from nlpviz.words.vectors import Vectors, plain

CELLS = 16_000_000  # cosines held at a time


def evaluate(
    vectors: Vectors,
    questions: Source | Analogies | Pairs = "Analogies",
    *,
    commonest: int = 30_000,
    report: Report = ignore,
) -> AnalogyScores | SimilarityScores:
    """Score "Analogies", "WordSim-353", "SimLex-999", a file, or what `read_questions` gave.

    Those three download at their first use; "Sample analogies" and "Sample pairs" are bundled.
    Analogies use only the `commonest` words.
    """
    if isinstance(questions, Analogies | Pairs):
        test = questions
    else:
        test = named_test(questions) if questions in TESTS else read_questions(questions, report=report)
    if isinstance(test, Analogies):
        return analogies(vectors, test, commonest, report)
    return similarities(vectors, test)


def _rows(vectors: Vectors, questions: tuple[tuple[str, ...], ...], limit: int) -> NDArray[np.intp]:
    """Each word's row, or `limit` if it has none."""
    rows = {word: vectors.caseless.get(plain(word), limit) for word in set().union(*questions)}
    return np.array([[rows[word] for word in question] for question in questions])


def analogies(
    vectors: Vectors, test: Analogies, commonest: int = 30_000, report: Report = ignore
) -> AnalogyScores:
    words, x = vectors.words[:commonest], unit(vectors.matrix[:commonest])
    rows = _rows(vectors, test.questions, len(words))
    covered = rows.max(1) < len(words)
    if not covered.any():
        raise InputError(f"No question of {test.name} has all four words among the first {len(words):,}.")
    rows = rows[covered]
    first = np.array([vectors.caseless[plain(word)] for word in words])  # one row for all cases of a word
    variants = np.flatnonzero(first != np.arange(len(words)))

    guesses, ranks = np.empty(len(rows), int), np.empty(len(rows), int)
    batch = max(CELLS // len(words), 1)
    for start in range(0, len(rows), batch):
        report(Progress(start / len(rows), f"{start:,} of {len(rows):,} analogies"))
        # Questions share words, and (b - a + c)·x = b·x - a·x + c·x: one product serves them all.
        given, places = np.unique(rows[start : start + batch, :3], return_inverse=True)
        products = x[given] @ x.T
        products[np.arange(len(given)), given] = np.nan
        if len(variants):
            products[:, variants] += np.where(given[:, None] == first[variants], np.nan, 0)
        barred = [np.flatnonzero(np.isnan(row)) for row in products]
        for i, (a, b, c) in enumerate(places, start):
            scores = products[b] - products[a]
            scores += products[c]
            scores[barred[a]] = scores[barred[b]] = scores[barred[c]] = -np.inf
            guesses[i] = scores.argmax()
            ranks[i] = 1 + np.count_nonzero(scores > scores[rows[i, 3]])
    right = (first[guesses] == rows[:, 3]) & (rows[:, :3] != rows[:, 3:]).all(1)
    names = np.array(words, object)
    return AnalogyScores(
        test.name,
        np.array(test.categories),
        covered,
        names[rows],
        names[guesses],
        right,
        ranks,
        test.questions,
        len(words),
    )


def similarities(vectors: Vectors, test: Pairs) -> SimilarityScores:
    rows = _rows(vectors, test.pairs, len(vectors))
    covered = rows.max(1) < len(vectors)
    human = np.array(test.scores)[covered]
    cosines = np.prod(unit(vectors.matrix[rows[covered]]), axis=1).sum(1)
    if len(human) < 3 or np.ptp(human) == 0 or np.ptp(cosines) == 0:
        raise InputError(f"{test.name} needs at least 3 pairs of known words with different scores.")
    pairs = np.array(test.pairs, object)[covered]
    return SimilarityScores(test.name, test, covered, pairs, human, cosines, ranked(human), ranked(cosines))


def ranked(values: NDArray[np.floating]) -> NDArray[np.float64]:
    """Ranks from 1, ties sharing their mean."""
    ordered = np.sort(values)
    return (ordered.searchsorted(values, "left") + ordered.searchsorted(values, "right") + 1) / 2


def _shared(vectors: Vectors, other: Vectors, most: int = 300) -> list[str]:
    return [word for word in vectors.words[: 20 * most] if word in other][:most]


def agreement(vectors: Vectors, other: Vectors, most: int = 300) -> float:
    """How alike two sets rank the cosines among the commonest words that they share."""
    words = _shared(vectors, other, most)
    if len(words) < 10:
        raise InputError("The corpus shares fewer than 10 words with the bundled English vectors.")
    pairs = np.triu_indices(len(words), 1)
    x, y = (np.array([source[word] for word in words]) for source in (vectors, other))
    x, y = unit(x - x.mean(0)), unit(y - y.mean(0))
    return float(np.corrcoef(ranked((x @ x.T)[pairs]), ranked((y @ y.T)[pairs]))[0, 1])


def quality(vectors: Vectors, measure: str = "Bundled vectors", report: Report = ignore) -> float:
    if measure == "Bundled vectors":
        return agreement(vectors, models.load("vectors"))
    scores = evaluate(vectors, measure, report=report)
    return scores.accuracy if isinstance(scores, AnalogyScores) else scores.spearman


def cases(vectors: Vectors, measure: str, report: Report = ignore) -> int:
    """How many words, pairs or questions that `quality` rests on."""
    if measure == "Bundled vectors":
        return len(_shared(vectors, models.load("vectors")))
    return int(evaluate(vectors, measure, report=report).covered.sum())
