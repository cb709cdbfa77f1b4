"""Scores on the standard tests or the user's own, with the worst mistakes."""

from functools import partial
from typing import Any

import streamlit as st

import nlpviz
from nlpviz import ui
from nlpviz.pages.word_vectors.inputs import Chosen
from nlpviz.words import verdicts
from nlpviz.words.questions import STANDARD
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
        name = "" if file else ui.choice("Test", list(STANDARD), key="test")
    test = ui.read(nlpviz.read_questions, file, key="questions") if file else name
    with ui.settings():
        sizes = (3_000, 10_000, 30_000, 100_000, 300_000)
        commonest = ui.scale("Analogies within the commonest", sizes, 30_000, key="commonest")
    category = ui.pick("category", "", of=test)
    scores = ui.background("Scoring", nlpviz.evaluate, chosen.vectors, test, commonest=commonest)
    if isinstance(scores, AnalogyScores):
        _analogies(scores, category)
    elif scores:
        ui.show(scores, key="pairs")
        _verdict(scores)
        st.subheader("The worst mistakes", anchor=False)
        ui.show(scores, "mistakes", key="disagreements")


def _verdict(scores: AnalogyScores | SimilarityScores, more: str = "") -> None:
    with ui.row(vertical_alignment="center"):
        ui.download("Save all answers", partial(scores.to_columns), "answers.csv")
        if remarks := f"{verdicts.of_scores(scores)} {more}".strip():
            ui.note(remarks)


def _analogies(scores: AnalogyScores, category: str) -> None:
    names = list(dict.fromkeys(scores.categories.tolist()))
    category = category if category in names else ""

    def narrow(pick: ui.Pick) -> None:
        ui.remember(category=None if names[pick.row] == category else names[pick.row])

    def draw(pick: ui.Pick) -> None:
        a, b, c, _ = scores.questions[scores.worst(category=category)[pick.row]]
        ui.navigate(view="Analogies", a=a, b=b, c=c)

    ui.show(scores, category=category, key="categories", on_pick=narrow)
    _verdict(scores, f"Only the {scores.vocabulary:,} commonest words count as known.")
    if not len(scores.worst(category=category)):
        ui.note(f"No mistakes in {category or 'any category'}.")
        return
    st.subheader("The worst mistakes", anchor=False)
    ui.note(f"In {category or 'all categories'}. {HINT}")
    ui.show(scores, "mistakes", category=category, key="mistakes", on_pick=draw)
