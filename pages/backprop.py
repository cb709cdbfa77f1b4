"""Values forward and gradients back, through any typed expression."""

from nlpviz import ui
from nlpviz.pages.backprop import check, descent, feed, flow, inputs

VIEWS = {"Flow": flow.flow, "Check": check.check, "Build and feed": feed.feed, "Descent": descent.descent}

expression, values = inputs.typed()
VIEWS[ui.tabs()](inputs.problem(expression, values))
