"""What the tabs that train share: the settings, and what can be done with the vectors."""

import os
from functools import partial
from typing import Any

import streamlit as st

import nlpviz
from nlpviz import ui
from nlpviz.pages.corpus_input import TRAINED, Chosen
from nlpviz.words.settings import METHODS, VectorSettings
from nlpviz.words.training import TrainingRun
from nlpviz.words.vectors import Vectors

X_MAX = "The count at which a pair has its full weight. The paper's 100 suits billions of words."
SUBSAMPLING = "Words that make up more than about this share of the text are skipped at random."
AGREEMENT = "Agreement is Spearman's, with the bundled vectors' cosines among up to 300 common words."
EPOCHS = {
    "Synthetic news": 20,
    "News": 20,
    "Toy sentences": 5,
    "Novels": 20,
    "Wikipedia 3M": 10,
    "Wikipedia 16M": 3,
}
DIMENSIONS, PASSES = (2, 8, 16, 32, 48, 64, 100, 128, 200, 300), (1, 2, 3, 5, 10, 20, 30, 50, 100, 300, 1000)
FEW_TOKENS = 10_000
FULL_COUNTS = 3, 10, 30, 100
QUICK = 15_000  # dimension × epochs × window: about a second on a bundled corpus


def choose_settings(chosen: Chosen, method: str) -> VectorSettings:
    """`method` may be "all"."""
    samples, counts = method != "glove", method in ("glove", "all")
    epochs = EPOCHS.get(chosen.name, 10) if samples else 30
    values: dict[str, Any] = {"method": "skipgram" if method == "all" else method}
    with ui.settings():
        values["dim"] = ui.scale("Dimension d", DIMENSIONS, 48, key="dim")
        values["window"] = ui.slider("Window", 1, 15, 5, key="window")
        values["epochs"] = ui.scale("Epochs", PASSES, epochs, key="epochs")
        if samples:
            values["negatives"] = ui.slider("Negatives k", 1, 20, 5, key="negatives")
        if counts:
            values["x_max"] = ui.scale("GloVe: full weight from", FULL_COUNTS, 10, key="x-max", help=X_MAX)
        with st.popover("More settings"):
            if samples:
                shares = ("0", "1e-3", "1e-4", "1e-5")
                usual = "0" if chosen.tiny else "1e-3"
                share = ui.select("Subsampling", shares, key="subsample", default=usual, help=SUBSAMPLING)
                values["subsample"] = float(share)
            values["min_count"] = ui.number(
                "Minimum count", 1, 1000, 1 if chosen.tiny else 5, key="min-count"
            )
            if not ui.is_guest():
                values["threads"] = ui.number("Threads", 1, min(os.cpu_count() or 1, 256), 1, key="threads")
            values["seed"] = ui.number("Seed", 0, 9999, 0, key="seed")
    return VectorSettings(**values)


def is_quick(chosen: Chosen, settings: VectorSettings) -> bool:
    """Whether to train with no click. Threads make each run differ, so they wait for the button."""
    work = settings.dim * settings.epochs * settings.window
    return chosen.small and settings.threads == 1 and work <= QUICK


def train(label: str, key: str, chosen: Chosen, work: partial, words: str = "") -> TrainingRun | None:
    """The button that trains, and beside it those for the vectors. `work` takes a corpus and settings."""
    quick = is_quick(chosen, work.args[1])
    with ui.row():
        if run := ui.job(label, work, key=key, at_once=quick, picture=partial(nlpviz.plot, words=words)):
            ui.name_model(f"{METHODS[run.settings.method]}, trained here")
            offer(run.vectors, keep=not quick)
    if not run:
        ui.note(f"“{label}” makes vectors with these settings. {chosen.about}")
    elif run.corpus.size < FEW_TOKENS:
        ui.note(f"These vectors are weak: {run.corpus.size:,} tokens are far too few to learn meanings from.")
    return run


def offer(vectors: Vectors, *, keep: bool) -> None:
    """Buttons to explore and save. With `keep`, the word_vectors page gets the vectors with no click."""

    def explore() -> None:
        ui.keep(TRAINED, vectors)
        ui.go("word_vectors", {"vectors": "trained"})

    if keep:
        ui.keep(TRAINED, vectors)
    st.button("Explore these vectors", on_click=explore, icon=":material/scatter_plot:")
    with st.popover("Save", icon=":material/download:"):
        ui.save_model(vectors, kind="word-vectors")
        ui.download("word2vec text", partial(vectors.to_word2vec), "vectors.txt")
        ui.download("Projector files", partial(vectors.to_projector), "projector.zip")
