"""Train skip-gram, CBOW and GloVe, and look inside one step."""

from nlpviz import ui
from nlpviz.pages.word2vec import four_methods, glove, one_update, training

VIEWS = {"Train": training, "One update": one_update, "GloVe": glove, "Four methods": four_methods}

VIEWS[ui.tabs()].show()
