"""The sentence and the masked language model that several tabs of the contextual page use."""

import nlpviz
from nlpviz import ui
from nlpviz.contextual.bert import NAMES
from nlpviz.contextual.figures import SHOWN
from nlpviz.contextual.traces import ElmoTrace

SENTENCES = {
    "History": "The president of the United States signed the treaty in 1919.",
    "One word, two senses": "She left the house with a book in her left hand.",
    "Made-up words": "The glorpish farmers were blicketing near the river.",
}


def read_sentence() -> tuple[ElmoTrace, str]:
    """ELMo's trace of the typed sentence, and the start of a note if it is too long to draw."""
    trace = ui.call(nlpviz.elmo, ui.text_source(SENTENCES, key="sentence", label="Sentence"))
    words = len(trace.words)
    return trace, f"The first {SHOWN} of {words:,} words are drawn. " if words > SHOWN else ""


def choose_bert(wanted: bool) -> str | None:
    """The chosen masked language model, once it is on this machine."""
    if not wanted:
        return None
    with ui.settings():
        name = ui.model_choice("Masked language model", NAMES, key="hub", many=True)
    with ui.explained_errors():  # with no network, the bundled models are still shown
        return name if ui.need_hub(name) else None
    return None
