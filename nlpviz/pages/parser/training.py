"""Training a small parser on the chosen treebank."""

from functools import partial

import streamlit as st

import nlpviz
from nlpviz import ui
from nlpviz.pages.parser.inputs import OWN, Input, read
from nlpviz.syntax.figures.arcs import one_line_long
from nlpviz.syntax.train import split
from nlpviz.syntax.trees import Tree

STEPS = [25, 50, 100, 200, 400, 800, 1600, 3200]


def show(given: Input) -> None:
    with ui.settings():
        steps = ui.scale("Steps", STEPS, 400, key="steps", help="Each reads about 400 words.")
    advice = " For another language, choose a source or upload a treebank." if given.text else ""
    if treebank := read("english") if given.text else given:
        source = f"{treebank.name} ({len(treebank.trees):,} trees)"
        ui.note(f"A small BiLSTM tagger and parser learns from {source} alone.{advice}")
        _train(treebank.trees, steps)
    ui.model_files(OWN)
    if OWN.exists:
        st.button("Watch it decide", on_click=ui.remember, kwargs={"view": None, "model": "own"})


def _train(trees: list[Tree], steps: int) -> None:
    work = partial(nlpviz.train_parser, trees, steps=steps)
    parser = ui.job("Train a parser", work, key="train", makes=OWN)
    if parser and parser.held_out:
        total = parser.held_out.accuracy
        scores = {"UAS": f"{total.uas:.1f}", "LAS": f"{total.las:.1f}"}
        ui.metrics(scores | {"Held-out words": f"{total.words:,}"})
        ui.show(parser.held_out, "example", key="trained")
        ui.note("Its parse of one held-out sentence. Wrong arcs are marked ✗, and missed ones dashed.")
    else:
        train, test = split(trees)
        ui.show(one_line_long(train), key="trained")
        ui.note(f"One of the {len(train):,} trees to learn from. {len(test):,} more are held out for a test.")
