"""Explore and test word vectors: the bundled ones, your own, or a Transformer's."""

from nlpviz import ui
from nlpviz.pages.word_vectors import arithmetic, evaluation, maps
from nlpviz.pages.word_vectors.source import choose_vectors

VIEWS = {
    "Map": maps.word_map,
    "Analogies": arithmetic.analogies,
    "Own axes": maps.own_axes,
    "Odd one out": arithmetic.odd_one_out,
    "Compare": maps.compare,
    "Evaluation": evaluation.evaluation,
}

view = VIEWS[ui.tabs(list(VIEWS))]
bar = ui.row()
if chosen := choose_vectors(bar):
    view(chosen, bar)
