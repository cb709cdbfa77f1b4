"""A transition-based parser at work: stack, buffer and growing arcs."""

from nlpviz import ui
from nlpviz.pages.parser import ambiguity, decisions, game, inputs, oracle, scores, training, treebank

VIEWS = {
    "Parser": decisions.show,
    "Oracle": oracle.show,
    "Your turn": game.show,
    "Ambiguity": ambiguity.show,
    "Scores": scores.show,
    "Treebank": treebank.show,
    "Train": training.show,
}

source, file, text = inputs.input_row()
view = ui.tabs()
if given := inputs.read(source, file, text):
    VIEWS[view](given)
