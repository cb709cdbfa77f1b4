"""French to English: from the noisy channel to attention."""

from nlpviz import ui
from nlpviz.pages.translation import alignment, by_hand, improvements, statistical, steps, test_set, train

VIEWS = {
    "Steps": steps.steps,
    "Alignment": alignment.alignment,
    "By hand": by_hand.by_hand,
    "Test set": test_set.test_set,
    "Train": train.train,
    "Improvements": improvements.improvements,
    "Statistical": statistical.statistical,
}
VIEWS[ui.tabs()]()
