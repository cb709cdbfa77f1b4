"""BLEU on short and on long sentences."""

import nlpviz
from nlpviz import ui
from nlpviz.pages.bleu.inputs import Scored


def lengths(scored: Scored) -> None:
    ui.show(ui.call(nlpviz.bleu_by_length, scored.comparison), key="lengths")
    ui.note("Each range is scored as a corpus of its own. A range with few segments is noisy.")
