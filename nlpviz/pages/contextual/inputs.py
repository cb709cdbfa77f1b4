"""The sentence and the masked language model that several tabs of the contextual page use."""

from typing import Any

import nlpviz
from nlpviz import ui
from nlpviz.contextual.bert import NAMES
from nlpviz.contextual.traces import ElmoTrace

SENTENCES = {
    "History": "The president of the United States signed the treaty in 1919.",
    "One word, two senses": "She left the house with a book in her left hand.",
    "Made-up words": "The glorpish farmers were blicketing near the river.",
}


def read_sentence() -> ElmoTrace:
    return ui.call(nlpviz.elmo, ui.text_source(SENTENCES, key="sentence", label="Sentence"))


def choose_part(count: int, size: int, things: str, *, of: Any) -> int:
    """Which part of a long input to draw, `size` things at a time. A short input needs no control."""
    key = f"part-of-{size}"
    ui.tie(key, to=of)
    if count <= size:
        return 0
    parts = {
        str(part): f"{things} {first + 1:,} to {min(first + size, count):,} of {count:,}"
        for part, first in enumerate(range(0, count, size))
    }
    return int(ui.select("Part drawn", parts, key=key, width=280, label_visibility="collapsed"))


def choose_bert(wanted: bool) -> str | None:
    """The chosen masked language model, once it is on this machine."""
    if not wanted:
        return None
    with ui.settings():
        name = ui.model_choice("Masked language model", NAMES, key="hub", many=True)
    with ui.explained_errors():  # with no network, the bundled models are still shown
        return name if ui.need_hub(name) else None
    return None
