"""French to English: from the noisy channel to attention."""

from nlpviz import ui
from nlpviz.pages.translation import scoring, sentence, statistical, training

VIEWS = {
    "Steps": sentence.steps,
    "Alignment": sentence.alignments,
    "Test set": scoring.test_set,
    "Train": training.train,
    "Improvements": training.improvements,
    "Statistical": statistical.statistical,
}
VIEWS[ui.tabs(list(VIEWS))]()
