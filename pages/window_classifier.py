"""Named entities from a sliding window of word vectors."""

from nlpviz import ui
from nlpviz.pages.window_classifier import evaluating, reading, training

VIEWS = {
    "Window": reading.forward,
    "Backward": reading.backward,
    "Train": training.train,
    "Retraining": training.retraining,
    "Vectors": evaluating.swap_vectors,
    "Mistakes": evaluating.mistakes,
}

VIEWS[ui.tabs(list(VIEWS))]()
