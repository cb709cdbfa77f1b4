"""Training a small parser on the chosen treebank."""

from functools import partial
from typing import Any, NamedTuple

import streamlit as st

from nlpviz import ui
from nlpviz.core.progress import Report
from nlpviz.io.files import name_of
from nlpviz.pages.parser.source import OWN, PUBLIC, Input
from nlpviz.syntax.evaluation import attachment_scores
from nlpviz.syntax.figures.arcs import tree_drawing
from nlpviz.syntax.traces import Accuracy
from nlpviz.syntax.train import split, train_parser
from nlpviz.syntax.trees import Tree
from nlpviz.ui.session import session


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
    advice = "" if given.treebank else " For another language, choose a source or upload a treebank."
    if not given.treebank:
        paths = ui.need_data([PUBLIC["english"]])
        given = Input(treebank=paths[0] if paths else None)
    outcome = None
    if given.treebank:
        trees, name = given.trees, name_of(given.treebank)
        ui.note(f"A small BiLSTM tagger and parser learns from {name} ({len(trees):,} trees) alone.{advice}")
        given.program(f"parser = nlpviz.train_parser({given.path_code}, steps={steps})")
        outcome = ui.job("Train a parser", partial(_train, trees, name, steps), key="train")
    figure = st.container()
    if parser := ui.model_files(outcome.parser if outcome else None, kind="bilstm-parser"):
        ui.held()[OWN] = parser
        st.button("Watch it decide", on_click=ui.remember, kwargs={"view": None, "model": "own"})
    with figure:
        if outcome and parser is outcome.parser:
            _result(outcome)
        elif given.treebank and not session().run.waiting:
            train, held_out = split(trees)
            ui.show(tree_drawing(_readable(train)), key="trained")
            ui.note(
                f"One of the {len(train):,} trees to learn from. {len(held_out):,} more are held out for the test."
            )


def _result(outcome: Outcome) -> None:
    scores = outcome.scores
    ui.metrics(
        {
            "UAS": f"{scores.uas:.1f}",
            "LAS": f"{scores.las:.1f}",
            f"Held-out words of {outcome.treebank}": f"{scores.words:,}",
        }
    )
    ui.show(tree_drawing(outcome.parsed, gold=outcome.gold), key="trained")
    ui.note("Its parse of one held-out sentence. Wrong arcs are marked ✗, and missed ones dashed.")


def _train(trees: list[Tree], name: str, steps: int, report: Report) -> Outcome:
    parser, gold = train_parser(trees, steps=steps, report=report), split(trees)[1]
    parsed, shown = parser.parse([tree.words for tree in gold]), _readable(gold)
    return Outcome(parser, name, attachment_scores(parsed, gold), parsed[gold.index(shown)], shown)


def _readable(trees: list[Tree]) -> Tree:
    """The first that is nearest to one line long."""
    return min(trees, key=lambda tree: abs(len(tree) - 11))
