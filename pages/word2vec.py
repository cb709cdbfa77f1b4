"""Train skip-gram, CBOW and GloVe, and look inside one step."""

from nlpviz import ui
from nlpviz.pages.word2vec import methods, training, update

VIEWS = {
    "Train": training.train,
    "One update": update.one_update,
    "GloVe": methods.glove,
    "Four methods": methods.four_methods,
}

VIEWS[ui.tabs(list(VIEWS))]()
