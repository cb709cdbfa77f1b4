"""Vectors: sets of word vectors, judged by the tagger that learns from them."""

import nlpviz
from nlpviz import ui
from nlpviz.pages.window_classifier.inputs import chosen_split


def vectors() -> None:
    ui.card("vectors")
    with ui.settings():
        files = ui.uploads("Add your vectors", key="vector-files", help="word2vec, GloVe or fastText files.")
    if not (split := chosen_split()):
        return
    if scores := ui.background("Training on each", nlpviz.compare_tagger_vectors, split, paths=tuple(files)):
        ui.show(scores, key="vectors")
        ui.note(
            "The same network, data and seed each time, with the vectors frozen. Only the vectors differ."
        )
