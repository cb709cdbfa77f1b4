"""Scores on the standard tests or the user's own, with the worst mistakes."""

from functools import partial
from typing import Any

import nlpviz
from nlpviz import ui
from nlpviz.io import models
from nlpviz.pages import word_tests
from nlpviz.pages.word_vectors.inputs import Chosen
from nlpviz.words import verdicts
from nlpviz.words.questions import SAMPLES, TESTS
from nlpviz.words.traces import AnalogyScores, SimilarityScores

FORMATS = (
    "Four words a row (a is to b as c is to d), under any “: category”; or two words and a score. "
    "Plain text, or a table (CSV, Excel, JSON, Parquet)."
)
HINT = "Click a bar to choose a category, and a row to draw its analogy."


def show(chosen: Chosen, bar: Any) -> None:
    place = bar.container(width="content")
    with bar:
        file = ui.upload("Your questions", key="questions", help=FORMATS)
    with place:  # while a file is in use, its button alone names the test
        name = "" if file else ui.select("Test", TESTS, key="test", width=190)
    test = ui.read(nlpviz.read_questions, file, key="questions") if file else word_tests.available(name)
    with ui.settings():
        sizes = (3_000, 10_000, 30_000, 100_000, 300_000)
        commonest = ui.scale("Analogies within the commonest", sizes, 30_000, key="commonest")
    category = ui.pick("category", "", of=test)
    scores = ui.background("Scoring", nlpviz.evaluate, chosen.vectors, test, commonest=commonest)
    stored = _stored_scores() if chosen.name == "Bundled" and test in SAMPLES else ""
    if isinstance(scores, AnalogyScores):
        _analogies(scores, category, stored)
    elif scores:
        ui.show(scores, key="pairs")
        _verdict(scores, stored)
        ui.heading("The worst mistakes")
        ui.show(scores, "mistakes", key="disagreements")


def _stored_scores() -> str:
    """What the recipe of the bundled vectors measured on the standard tests."""
    scores = models.card("vectors")["scores"]
    return (
        f"On the standard tests, these vectors answer {scores['Analogy accuracy']:.1%} of the analogies, and "
        f"their Spearman is {scores['WordSim-353 Spearman']:.2f} on WordSim-353 and "
        f"{scores['SimLex-999 Spearman']:.2f} on SimLex-999."
    )


def _verdict(scores: AnalogyScores | SimilarityScores, more: str) -> None:
    if remarks := f"{verdicts.of_scores(scores)} {word_tests.about(scores.name)} {more}".strip():
        ui.note(remarks)
    ui.download("Save all answers", partial(scores.to_columns), "answers.csv")


def _analogies(scores: AnalogyScores, category: str, stored: str) -> None:
    names = list(dict.fromkeys(scores.categories.tolist()))
    category = category if category in names else ""

    def narrow(pick: ui.Pick) -> None:
        ui.remember(category=None if names[pick.row] == category else names[pick.row])

    def draw(pick: ui.Pick) -> None:
        a, b, c, _ = scores.questions[scores.worst(category=category)[pick.row]]
        ui.navigate(view="Analogies", a=a, b=b, c=c)

    ui.show(scores, category=category, key="categories", on_pick=narrow)
    _verdict(scores, f"Only the {scores.vocabulary:,} commonest words count as known. {stored}")
    if not len(scores.worst(category=category)):
        ui.note(f"No mistakes in {category or 'any category'}.")
        return
    ui.heading("The worst mistakes")
    ui.note(f"In {category or 'all categories'}. {HINT}")
    ui.show(scores, "mistakes", category=category, key="mistakes", on_pick=draw)
