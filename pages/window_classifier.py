"""Named entities from a sliding window of word vectors."""

from nlpviz import ui
from nlpviz.pages.window_classifier import backward, mistakes, retraining, softmax, train, vectors, window

VIEWS = {
    "Window": window.window,
    "Softmax": softmax.softmax,
    "Backward": backward.backward,
    "Train": train.train,
    "Retraining": retraining.retraining,
    "Vectors": vectors.vectors,
    "Mistakes": mistakes.mistakes,
}

VIEWS[ui.tabs()]()
