"""GloVe's fit to the log counts, and its two sets of vectors."""

from functools import partial
from typing import Any

import streamlit as st

import nlpviz
from nlpviz import ui
from nlpviz.pages.corpus_input import choose_corpus
from nlpviz.pages.word2vec.inputs import AGREEMENT, choose_settings, train
from nlpviz.words import verdicts
from nlpviz.words.traces import GloveFit

PAIRS = "Agreement is Spearman's, with the model-labelled scores of “Sample pairs”."
MOST_SAVED = 5_000_000  # pairs, which make a file of about 300 MB


def show() -> None:
    bar = ui.row()
    chosen = choose_corpus(bar)
    with bar:
        shown = ui.choice("Show", {"fit": "Weights and fit", "sets": "U, V and U + V"}, key="show")
    settings = choose_settings(chosen, "glove")
    if not (corpus := chosen.read()):
        return
    above = st.container()
    if not (run := train("Train GloVe", "glove", chosen, partial(nlpviz.watch_training, corpus, settings))):
        return
    with above, ui.explained_errors():
        if shown == "fit":
            with bar:
                word = ui.text("Pairs of", key="pairs-of", width=150, placeholder="any word").strip()
            fit = (
                ui.call(run.glove_fit, word)
                if chosen.small
                else ui.background("Counting", run.glove_fit, word)
            )
            if fit:
                _fit(fit)
                _save(bar, fit.total, partial(run.glove_csv, word))
            return
        with bar:
            word = ui.text("Word", chosen.first_word(run.vectors), key="word", width=150)
        sets = ui.call(run.vector_sets, chosen.measure)
        ui.show(sets, word=word, key="sets", on_pick=lambda pick: ui.navigate(word=pick.value))
        judge = AGREEMENT if chosen.measure == "Bundled vectors" else PAIRS
        scored = "" if "V" in sets.sets else judge
        ui.note(f"The word's neighbours in each set; those that V lacks are bold. {scored}")
        if verdict := ui.cached(verdicts.of_neighbours, run.vectors, word):
            ui.note(f"In U + V: {verdict}")


def _fit(fit: GloveFit) -> None:
    i = ui.pick("pair", int(fit.counts.argmax()), of=fit) % len(fit.counts)
    ui.show(fit, chosen=i, key="fit", on_pick=lambda pick: ui.remember(pair=pick.value))
    X, terms = f"{fit.counts[i]:.4g}", f"{fit.dots[i]:.2f} + {fit.biases[i]:.2f}".replace("+ -", "− ")
    ui.note(
        f"Click a pair. “{fit.centres[i]}”, “{fit.contexts[i]}”: J = ½ · f(X) · (v·u + (b + b̃) − log X)² = "
        f"½ · {fit.weights[i]:.3f} · ({terms} − log {X})² = {fit.losses[i]:.4f}"
    )


def _save(bar: Any, pairs: int, write: partial) -> None:
    if pairs <= MOST_SAVED:
        with bar:
            ui.download("Save all pairs", write, "pairs.csv")
    else:
        ui.note(
            f"{pairs:,} pairs are too many for one download. Type a word under “Pairs of” to save all of its "
            "pairs, or save every pair in Python with the run's glove_csv()."
        )
