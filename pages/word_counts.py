"""What counting can tell about words and documents."""

from nlpviz import ui
from nlpviz.pages.word_counts import one_hot, reweighting, search, svd, tfidf, window

VIEWS = {
    "Window": window,
    "SVD": svd,
    "Reweighting": reweighting,
    "TF-IDF": tfidf,
    "Search": search,
    "One-hot": one_hot,
}

VIEWS[ui.tabs()].show()
