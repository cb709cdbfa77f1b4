"""Four ways to turn next-token probabilities into a sentence."""

from nlpviz import ui
from nlpviz.pages.decoding import inputs, sampling, side_by_side, tree

VIEWS = {"Tree": tree.tree, "Side by side": side_by_side.side_by_side, "Sampling": sampling.sampling}

source = inputs.choose_source()
view = VIEWS[ui.tabs()]
if source:
    view(source)
