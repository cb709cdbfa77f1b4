"""The tabs that train a tagger, with its vectors frozen or free."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
import streamlit as st

from nlpviz import draw, ui
from nlpviz.core.progress import Report, part
from nlpviz.io import models
from nlpviz.networks import transfer
from nlpviz.networks.figures.entities import drift_map
from nlpviz.networks.figures.window import window_network
from nlpviz.networks.learning import Design, new_classifier, score_tagger, teach, train_tagger
from nlpviz.networks.traces import EntityScores
from nlpviz.networks.window import WindowClassifier
from nlpviz.nn.training import History
from nlpviz.pages.window_classifier.choices import (
    LOAD_VECTORS,
    OWN,
    Corpus,
    chosen_corpus,
    chosen_design,
    program,
)
from nlpviz.words.vectors import Vectors

BRIEF = Design(l2=0.01, steps=200, rate=0.03)  # of the two runs that the Retraining tab compares


class Outcome(NamedTuple):
    model: WindowClassifier
    history: History
    scores: EntityScores
    asked: tuple[str, Design]  # the data and the settings


def learn(corpus: Corpus, vectors: Vectors, design: Design, report: Report) -> Outcome:
    split = corpus.split
    model = new_classifier(split.train, vectors, design)
    history = teach(model, split.train, design, held_out=split.held_out, report=report)
    return Outcome(model, history, score_tagger(model, split.held_out), (corpus.code, design))


def train() -> None:
    design = chosen_design()
    if not (corpus := chosen_corpus()):
        return
    vectors = ui.model("vectors")
    outcome = ui.job("Train", lambda report: learn(corpus, vectors, design, report), key="train")
    if outcome:
        curves = {name: tuple(np.array(points).T) for name, points in outcome.history.curves.items()}
        loss = draw.lines({"loss": curves.pop("loss")}, alt="The loss", x="step", y="loss", height=290)
        f1 = draw.lines(curves, alt="F1 during training", x="step", y="entity F1 of a sample (%)", height=290)
        ui.show(draw.Panels([loss, f1]), key="curves")
        show_totals(outcome.scores)
        if outcome.asked != (corpus.code, design):
            ui.note("This is the run before. Press “Train” to use the data and settings that are chosen now.")
    else:
        ui.note("The network that these settings make, before it has learnt anything:")
        ui.show(ui.cached(untrained, corpus, vectors, design), key="untrained")
    if model := ui.model_files(outcome.model if outcome else None, kind="window-classifier"):
        ui.held()[OWN] = model
        with ui.row():
            st.button("Open it on a text", on_click=ui.remember, kwargs={"view": "Window", "tagger": "own"})
            st.button("See its mistakes", on_click=ui.remember, kwargs={"view": "Mistakes", "tagger": "own"})
    program(
        corpus,
        LOAD_VECTORS,
        f"tagger = nlpviz.train_tagger(split.train, vectors, learning.{design})",
        "nlpviz.plot(learning.score_tagger(tagger, split.held_out))",
    )


def untrained(corpus: Corpus, vectors: Vectors, design: Design) -> draw.Drawing:
    text = corpus.split.train
    model = new_classifier(text, vectors, replace(design, retrain=False))
    return window_network(model.look(text.sentences[0], len(text.sentences[0]) // 2))


def show_totals(scores: EntityScores) -> None:
    totals = {"Held-out F1": scores.f1, "Precision": scores.precision, "Recall": scores.recall}
    ui.metrics({name: f"{values[-1]:.1f}" for name, values in totals.items()})


def frozen_and_retrained(corpus: Corpus, count: int, report: Report) -> tuple[WindowClassifier, list[float]]:
    train, held_out = corpus.split
    few, f1 = train[:: max(1, len(train.sentences) // count)][:count], []
    for k, name in enumerate(("frozen", "retrained")):
        design = replace(BRIEF, retrain=name == "retrained")
        model = train_tagger(
            few, models.load("vectors"), design, report=part(report, k / 2, (k + 1) / 2, name)
        )
        f1.append(score_tagger(model, held_out).f1[-1])
    return model, f1


def retraining() -> None:
    with ui.settings():
        count = ui.scale("Training sentences", [30, 100, 300, 1000], 100, key="sentences")
    ui.card("vectors")
    if not (corpus := chosen_corpus()):
        return
    if not (result := ui.background("Training twice", frozen_and_retrained, corpus, count)):
        return
    model, (frozen, retrained) = result
    if not (words := transfer.most_moved(model, corpus.split.train)):
        ui.note("These sentences have no one-word name with a vector, so there is none to follow.")
        return
    with ui.settings():
        word = ui.select("Word", words, key="moved", help="The names that moved furthest.")
    drift = transfer.drift(model, word)
    ui.show(drift_map(drift), key="drift")
    left_behind = {}
    if not drift.seen.all():
        before, after = drift.cosines[~drift.seen].mean(0)
        left_behind = {f"Cosine of “{word}” with its unseen neighbours": f"{before:.2f} → {after:.2f}"}
    ui.metrics(left_behind | {"Held-out F1, frozen": f"{frozen:.1f}", "Retrained": f"{retrained:.1f}"})
    ui.note(f"Both runs hold W and U back with λ = {BRIEF.l2}. Nothing holds the retrained vectors back.")
    program(
        corpus,
        LOAD_VECTORS,
        f"few = split.train[:: max(1, len(split.train.sentences) // {count})][:{count}]",
        f"tagger = nlpviz.train_tagger(few, vectors, learning.{replace(BRIEF, retrain=True)})",
        f"nlpviz.plot(transfer.drift(tagger, {word!r}))",
    )
