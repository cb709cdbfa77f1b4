"""A vector for each use of a word, from ELMo and BERT."""

from nlpviz import ui
from nlpviz.pages.contextual import tabs as contextual

VIEWS = {
    "Senses": contextual.one_word,
    "Two directions": contextual.directions,
    "Mix of layers": contextual.mix,
    "Spelling": contextual.letters,
    "Fill a blank": contextual.blank,
}

ui.card("elmo")
VIEWS[ui.tabs(list(VIEWS))]()
