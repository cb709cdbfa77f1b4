"""Values forward and gradients back, through any typed expression."""

from nlpviz import ui
from nlpviz.pages.backprop import tabs as backprop

VIEWS = {
    "Flow": backprop.flow,
    "Check": backprop.check,
    "Build and feed": backprop.feed,
    "Descent": backprop.descent,
}

expression, values = backprop.typed()
view = ui.tabs(list(VIEWS))
VIEWS[view](backprop.Problem.read(expression, values))
