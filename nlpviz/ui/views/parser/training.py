"""Training a small parser on the chosen treebank."""

from typing import Any, NamedTuple

import streamlit as st

from nlpviz import ui
from nlpviz.files import name_of
from nlpviz.progress import Report
from nlpviz.syntax.evaluation import attachment_scores
from nlpviz.syntax.figures.arcs import tree_drawing
from nlpviz.syntax.traces import Accuracy
from nlpviz.syntax.trees import Tree
from nlpviz.ui.views.parser.source import OWN, PUBLIC, Input


class Outcome(NamedTuple):
    parser: Any
    treebank: str
    scores: Accuracy
    parsed: Tree  # one held-out sentence
    gold: Tree


def show(given: Input) -> None:
    with ui.settings():
        steps = ui.scale(
            "Steps", [100, 200, 400, 800, 1600, 3200], 400, key="steps", help="Each reads about 400 words."
        )
    if not given.treebank:
        ui.note(
            "Training needs trees, so it uses English EWT. Choose another source, or upload a treebank in any language."
        )
        paths = ui.need_data([PUBLIC["english"]])
        given = Input(treebank=paths[0] if paths else None)
    outcome = _train(given, steps) if given.treebank else None
    with ui.row():
        parser = ui.model_files(outcome.parser if outcome else None, kind="bilstm-parser")
        if parser:
            ui.held()[OWN] = parser
            st.button("Watch it decide", on_click=ui.remember, kwargs={"view": None, "model": "own"})
    if outcome and parser is outcome.parser:
        scores = outcome.scores
        ui.note(
            f"On {scores.words:,} held-out words of {outcome.treebank}: UAS {scores.uas:.1f}, LAS {scores.las:.1f}. "
            "One held-out sentence, with wrong arcs marked ✗:"
        )
        ui.show(tree_drawing(outcome.parsed, gold=outcome.gold), key="trained")


def _train(given: Input, steps: int) -> Outcome | None:
    from nlpviz.syntax.train import split, train_parser

    trees, name = given.trees, name_of(given.treebank or "")

    def work(report: Report) -> Outcome:
        parser, gold = train_parser(trees, steps=steps, report=report), split(trees)[1]
        parsed = parser.parse([tree.words for tree in gold])
        shown = min(range(len(gold)), key=lambda i: abs(len(gold[i]) - 11))
        return Outcome(parser, name, attachment_scores(parsed, gold), parsed[shown], gold[shown])

    ui.note(
        f"A small BiLSTM tagger and parser learns from {name} ({len(trees):,} trees) alone, with no word vectors."
    )
    given.program(f"parser = nlpviz.train_parser({given.path_code}, steps={steps})")
    return ui.job("Train a parser", work, key="train")
