"""What counting can tell about words and documents."""

from nlpviz import ui
from nlpviz.pages.word_counts import cooccurrence, documents, one_hot

VIEWS = {
    "Window": cooccurrence.window,
    "SVD": cooccurrence.svd,
    "Reweighting": cooccurrence.reweighting,
    "TF-IDF": documents.weights,
    "Search": documents.query,
    "One-hot": one_hot.one_hot,
}

VIEWS[ui.tabs(list(VIEWS))]()
