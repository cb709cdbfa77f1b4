"""Train: a tagger of the visitor's own design, which the other tabs then use."""

from dataclasses import replace
from functools import partial

import streamlit as st

import nlpviz
from nlpviz import ui
from nlpviz.pages.window_classifier.inputs import OWN, chosen_split, say_if_unsure


def train() -> None:
    with ui.settings():
        design = nlpviz.Design(
            hidden=ui.scale("Hidden units (0: softmax alone)", [0, 16, 32, 64, 128, 256], 64, key="hidden"),
            window=ui.scale("Words in the window", [1, 3, 5, 7, 9], 5, key="window"),
            loss=ui.select("Loss", ["cross-entropy", "max-margin"], key="loss"),
            l2=ui.scale("L2 penalty λ", [0.0, 0.0001, 0.001, 0.01, 0.1], 0.0, key="l2"),
            retrain=ui.toggle("Retrain the vectors", key="retrain"),
            spelling=ui.select("Spelling features", ["capitals", "affixes", "none"], key="spelling"),
            steps=ui.scale("Steps", [100, 300, 1000, 3000, 10_000], 1000, key="steps"),
        )
    if not (split := chosen_split()):
        return
    vectors = ui.model("vectors")
    work = partial(nlpviz.train_tagger, split.train, vectors, design, held_out=split.held_out)
    if (tagger := ui.job("Train", work, key="train", makes=OWN)) and tagger.history and tagger.history.scores:
        ui.show(tagger.history, key="curves")
        scores = tagger.history.scores
        totals = {"Held-out F1": scores.f1, "Precision": scores.precision, "Recall": scores.recall}
        counts = {"TP": scores.true_positives, "FP": scores.false_positives, "FN": scores.false_negatives}
        ui.metrics(
            {name: f"{values[-1]:.1f}" for name, values in totals.items()}
            | {name: f"{values[-1]:,}" for name, values in counts.items()}
        )
        say_if_unsure(scores)
    else:
        ui.note("The network that these settings make, before it has learnt anything:")
        no_steps = replace(design, retrain=False, steps=0)
        untrained = ui.call(nlpviz.train_tagger, split.train, vectors, no_steps)
        words = split.train.sentences[0]
        ui.show(ui.call(untrained.look, words, len(words) // 2), key="untrained")
    ui.model_files(OWN)
    if OWN.exists:
        with ui.row():
            st.button("Open it on a text", on_click=ui.remember, kwargs={"view": "Window", "tagger": "own"})
            st.button("See its mistakes", on_click=ui.remember, kwargs={"view": "Mistakes", "tagger": "own"})
