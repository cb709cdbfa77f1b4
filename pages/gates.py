"""What a recurrent network keeps and drops as it reads."""

from nlpviz import ui
from nlpviz.pages.gates import looking, meddling, training
from nlpviz.pages.gates.choosing import EXAMPLES

VIEWS = {
    "Gates": looking.gates,
    "Cell": looking.cell,
    "Find units": meddling.find_units,
    "Clamp": meddling.clamp,
    "Compare": looking.compare,
    "Train": training.train,
}

text = ui.text_source(EXAMPLES, files=True)
VIEWS[ui.tabs(list(VIEWS))](text)
