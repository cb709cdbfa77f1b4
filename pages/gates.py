"""What a recurrent network keeps and drops as it reads."""

from nlpviz import ui
from nlpviz.pages.gates import clamp, compare, find_units, gates, train
from nlpviz.pages.gates.inputs import EXAMPLES, choose_start, start_in

VIEWS = {
    "Gates": gates.gates,
    "Cell": gates.cell,
    "Find units": find_units.find_units,
    "Clamp": clamp.clamp,
    "Compare": compare.compare,
    "Train": train.train,
}

text = ui.text_source(EXAMPLES, files=True)
view = ui.tabs()
if view != "Train":
    choose_start(text)
ui.tie("step", "from", "to", to=(text, start_in(text)))  # places, picked under Clamp and Find units
VIEWS[view](text)
