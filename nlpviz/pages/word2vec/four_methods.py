"""Counting against predicting: quality for the time spent."""

from functools import partial

import streamlit as st

import nlpviz
from nlpviz import ui
from nlpviz.pages import word_tests
from nlpviz.pages.corpus_input import choose_corpus
from nlpviz.pages.word2vec.inputs import AGREEMENT, choose_settings, is_quick
from nlpviz.words import verdicts
from nlpviz.words.figures.scores import MEASURES

KINDS = "SVD (of PPMI) and GloVe count first; skip-gram and CBOW predict as they read."


def show() -> None:
    bar = ui.row()
    chosen = choose_corpus(bar)
    with bar:
        measure = ui.select("Judge by", list(MEASURES), key="measure", default=chosen.measure, width=190)
    settings = choose_settings(chosen, "all")
    if not (corpus := chosen.read()):
        return
    measure = word_tests.available(measure)
    above, work = st.container(), partial(nlpviz.compare_vector_methods, corpus, settings, measure)
    if race := ui.job(
        "Train all four", work, key="race", at_once=is_quick(chosen, settings), picture=nlpviz.plot
    ):
        with above:
            ui.show(race, key="race")
            ui.note(verdicts.of_race(race))
            if race.dim < settings.dim:
                ui.note(f"All four have {race.dim} dimensions, since an SVD has at most one for each word.")
        judge = (
            f"{AGREEMENT} Those are skip-gram's, which may favour it."
            if race.measure == "Bundled vectors"
            else word_tests.about(race.measure)
        )
        ui.note(f"{KINDS} {judge} Chosen corpus: {chosen.about}")
