"""A vector for each use of a word, from ELMo and BERT."""

from nlpviz import ui
from nlpviz.pages.contextual import blank, layers, senses, spelling

VIEWS = {
    "Senses": senses.senses,
    "Two directions": layers.directions,
    "Mix of layers": layers.mix,
    "Spelling": spelling.spelling,
    "Fill a blank": blank.blank,
}

ui.card("elmo")
VIEWS[ui.tabs()]()
