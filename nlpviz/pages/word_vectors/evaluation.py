"""Scores on the standard tests or the user's own, with the worst mistakes."""

from typing import Any

import numpy as np
import streamlit as st

from nlpviz import ui
from nlpviz.core.progress import Report
from nlpviz.io.files import Source
from nlpviz.pages.word_vectors.source import Chosen
from nlpviz.words.evaluation import evaluate
from nlpviz.words.figures import scores
from nlpviz.words.questions import STANDARD
from nlpviz.words.traces import AnalogyScores, SimilarityScores
from nlpviz.words.vectors import Vectors

FORMATS = (
    "Four words a line (a is to b as c is to d), under optional “: category” lines; or two words and a score."
)


def evaluation(chosen: Chosen, bar: Any) -> None:
    with bar:
        name = ui.choice("Test", list(STANDARD), key="test", disabled=bool(ui.setting("questions", "")))
        file = ui.upload("Your questions", key="questions", help=FORMATS)
    with ui.settings():
        sizes = (3_000, 10_000, 30_000, 100_000, 300_000)
        commonest = ui.scale("Analogies within the commonest", sizes, 30_000, key="commonest")
    result = ui.background("Scoring", _evaluate, chosen.vectors, file or name, commonest)
    if isinstance(result, AnalogyScores):
        _analogies(result)
    elif result is not None:
        _similarities(result)
    chosen.show_python(
        f"nlpviz.plot(evaluate(vectors, {file.name if file else name!r}, commonest={commonest}))",
        uses="evaluation import evaluate",
    )


def _evaluate(
    vectors: Vectors, test: Source, commonest: int, report: Report
) -> AnalogyScores | SimilarityScores:
    return evaluate(vectors, test, commonest=commonest, report=report)


def _analogies(result: AnalogyScores) -> None:
    names, category = list(result.by_category()), ui.setting("category", "")
    category = category if category in names else ""

    def narrow(pick: ui.Pick) -> None:
        ui.remember(category=None if names[pick.row] == category else names[pick.row])

    def draw(i: int) -> None:
        ui.remember(view="Analogies", **dict(zip("abc", result.questions[worst[i]], strict=False)))

    ui.show(scores.categories(result, category), key="categories", on_pick=narrow)
    worst = result.worst(category=category)
    st.subheader("The worst mistakes", anchor=False)
    ui.note(
        f"In {category or 'all categories'}. Click a bar to choose a category, and a row to draw its analogy."
    )
    columns = dict(zip(("a", "is to b", "as c", "is to"), result.questions[worst].T, strict=True))
    more = {"answer given": result.guesses[worst], "rank of the right word": result.ranks[worst]}
    ui.table(columns | more, key="mistakes", on_pick=draw)


def _similarities(result: SimilarityScores) -> None:
    ui.show(scores.agreement(result), key="pairs")
    worst = result.worst()
    st.subheader("The worst mistakes", anchor=False)
    columns = {
        "word": result.pairs[worst, 0],
        "other word": result.pairs[worst, 1],
        "people's score": result.human[worst],
        "cosine": np.round(result.cosines[worst].astype(float), 3),
        "people's rank": len(result.pairs) + 1 - result.human_ranks[worst],
        "cosine's rank": len(result.pairs) + 1 - result.cosine_ranks[worst],
    }
    ui.table(columns, key="disagreements")
