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
WEAK = 50  # LAS


def show(given: Input) -> None:
    with ui.settings():
        steps = ui.scale("Steps", STEPS, 400, key="steps", help="Each reads about 400 words.")
    advice = " For another language, choose a source or upload a treebank." if not given.trees else ""
    if treebank := given if given.trees else read("english"):
        source = f"{treebank.name} ({len(treebank.trees):,} trees)"
        ui.note(f"A small BiLSTM tagger and parser learns from {source} alone.{advice}")
        _train(treebank.trees, steps)
    ui.model_files(OWN)
    if OWN.exists:
        st.button("Watch it decide", on_click=ui.remember, kwargs={"view": None, "model": "own"})


def _train(trees: list[Tree], steps: int) -> None:
    example, train, test = ui.cached(_before_training, trees)
    work = partial(nlpviz.train_parser, trees, steps=steps)
    parser = ui.job("Train a parser", work, key="train", makes=OWN)
    if parser and parser.held_out:
        total = parser.held_out.accuracy
        scores = {"UAS": f"{total.uas:.1f}", "LAS": f"{total.las:.1f}"}
        ui.metrics(scores | {"Held-out words": f"{total.words:,}"})
        if total.las < WEAK:
            ui.note(
                f"This parser is weak: {100 - total.las:.0f}% of its arcs are wrong. It needs more trees or steps."
            )
        ui.show(parser.held_out, "example", key="trained")
        ui.note("Its parse of one held-out sentence. Wrong arcs are marked ✗, and missed ones dashed.")
    else:
        ui.show(example, key="trained")
        ui.note(f"One of the {train:,} trees to learn from. {test:,} more are held out for a test.")


def _before_training(trees: list[Tree]) -> tuple[Tree, int, int]:
    train, test = split(trees)
    return one_line_long(train[:1000]), len(train), len(test)
