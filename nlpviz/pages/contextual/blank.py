"""The Fill a blank tab: one word guessed from the left, from the right and from both sides."""

import nlpviz
from nlpviz import ui
from nlpviz.contextual.figures.rankings import WEAK_PROBABILITY
from nlpviz.pages.contextual.inputs import choose_bert

BLANKS = {
    "The clue comes before": "He moved to the United ___ and found work.",
    "The clue comes after": "The family lived in ___ Angeles for many years.",
    "It takes both sides": "The ___ barked at the postman.",
}


def blank() -> None:
    text = ui.text_source(BLANKS, key="blank", label="A sentence with ___")
    bert = choose_bert(ui.toggle("Add BERT, which reads both sides at once", key="bert"))
    ui.show(ui.call(nlpviz.fill_blank, text, bert=bert), key="blank")
    size = " BERT is also far larger, has read far more, and chooses among more words." if bert else ""
    weak = f"A title says “weak” if its best guess is under {WEAK_PROBABILITY:.0%}."
    ui.note(f"ELMo's <unk>, which stands for any unknown word, is left out. {weak}{size}")
