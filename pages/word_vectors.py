"""Explore and test word vectors: the bundled ones, your own, or a Transformer's."""

from nlpviz import ui
from nlpviz.pages.word_vectors import analogies, compare, cosine, evaluation, odd_one_out, own_axes, word_map
from nlpviz.pages.word_vectors.inputs import choose_vectors

VIEWS = {
    "Map": word_map,
    "Cosine": cosine,
    "Analogies": analogies,
    "Own axes": own_axes,
    "Odd one out": odd_one_out,
    "Compare": compare,
    "Evaluation": evaluation,
}

view = VIEWS[ui.tabs()]
bar = ui.row()
if chosen := choose_vectors(bar, "vectors", "Vectors", "bundled"):
    view.show(chosen, bar)
