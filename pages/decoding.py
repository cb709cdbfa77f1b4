"""Four ways to turn next-token probabilities into a sentence."""

from nlpviz import ui
from nlpviz.pages.decoding import tabs as decoding

VIEWS = {"Tree": decoding.tree, "Side by side": decoding.four_results, "Sampling": decoding.sampling}

source = decoding.choose_source()
view = VIEWS[ui.tabs(list(VIEWS))]
if source:
    view(source)
