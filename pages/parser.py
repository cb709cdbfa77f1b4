"""A transition-based parser at work: stack, buffer and growing arcs."""

from nlpviz import ui
from nlpviz.pages.parser import ambiguity, deciding, game, oracle, source, training, treebank

VIEWS = {
    "Parser": deciding.show,
    "Oracle": oracle.show,
    "Your turn": game.show,
    "Ambiguity": ambiguity.show,
    "Treebank": treebank.show,
    "Train": training.show,
}

chosen = source.input_row()
view = ui.tabs(list(VIEWS))
if given := source.resolve(*chosen):
    VIEWS[view](given)
