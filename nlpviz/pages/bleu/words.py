"""Accuracy on rare and on common words."""

import nlpviz
from nlpviz import ui
from nlpviz.pages.bleu.inputs import Scored


def words(scored: Scored) -> None:
    with ui.settings():
        measure = ui.choice("Measure", {"f1": "F1", "precision": "P", "recall": "R"}, key="measure")
    ui.show(ui.call(nlpviz.word_accuracy, scored.comparison), measure=measure, key="words")
    ui.note("A word counts as right when the same segment of the first reference has it too.")
