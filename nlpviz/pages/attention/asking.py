"""The model and the text that every tab of the attention page works on."""

from typing import NamedTuple

import nlpviz
from nlpviz import ui
from nlpviz.core import limits
from nlpviz.core.errors import InputError
from nlpviz.pages.attention.guide import BERT, ENGLISH, FRENCH, GPT2, PROMPTS, T5, TASK_PROMPTS
from nlpviz.transformer.traces import Attention, AttentionMap

BUNDLED, OTHER = "transformer", "other"
MODELS = {
    BUNDLED: "Bundled translator",
    BERT: "BERT",
    "distilbert/distilbert-base-uncased": "DistilBERT",
    "FacebookAI/roberta-base": "RoBERTa",
    "google-bert/bert-base-multilingual-cased": "Multilingual BERT",
    GPT2: "GPT-2",
    T5: "T5 small",
    OTHER: "Another name or folder",
}
EXAMPLES = {BUNDLED: FRENCH, GPT2: PROMPTS, T5: TASK_PROMPTS}
KINDS = {
    "cross": "Cross: output to source",
    "encoder": "Encoder: source to itself",
    "decoder": "Decoder: output so far",
}


class Question(NamedTuple):
    text: str
    model: str
    pair: str

    def arguments(self) -> str:
        """As they are written in a call."""
        return f"{self.text!r}, model={self.model!r}" + (f", pair={self.pair!r}" if self.pair else "")

    def read(self) -> Attention:
        result: Attention = ui.cached(nlpviz.attention, self.text, self.model, pair=self.pair)
        return result


def ask() -> Question:
    """The row of input, and the settings that choose the model."""
    with ui.settings():
        listed = ui.select("Model", MODELS, key="model")
        name = ui.text("Hub name or folder", key="name").strip() if listed == OTHER else listed
        if listed in (BUNDLED, T5):
            pair = ui.text("Output to read", key="pair", placeholder="The model's own")
        else:
            pair = ui.text("Second sentence", key="pair", placeholder="None")
    text = ui.text_source(EXAMPLES.get(listed, ENGLISH), files=True)
    if len(text) > (room := max(limits.TEXT_CHARACTERS - len(pair), 1)):
        ui.note(f"Only the first {room:,} of the text's {len(text):,} characters are read.")
    if not name:
        raise InputError("Type a model's name on the hub, such as distilbert/distilgpt2, or a folder.")
    return Question(text[:room], name, pair)


def ready(question: Question) -> bool:
    if question.model != BUNDLED:
        return ui.need_hub(question.model)
    ui.card(BUNDLED)
    return True


def choose_map(result: Attention, default: str = "cross") -> AttentionMap:
    """An encoder-decoder has three kinds of attention."""
    if len(result.maps) == 1:
        return result.first
    with ui.settings():
        kind = ui.select("Attention", KINDS, key="kind", default=default)
    return next(each for each in result.maps.values() if each.kind == kind)


def pair_setting(key: str, sizes: tuple[int, ...]) -> tuple[int, int] | None:
    """A setting such as "3-5", counted from 1, as indices from 0; None unless it is within `sizes`."""
    first, _, second = ui.setting(key, "").partition("-")
    if all(
        n.isdecimal() and len(n) < 6 and 1 <= int(n) <= size
        for n, size in zip((first, second), sizes, strict=True)
    ):
        return int(first) - 1, int(second) - 1
    return None


def pair_text(indices: tuple[int, int] | None) -> str | None:
    return f"{indices[0] + 1}-{indices[1] + 1}" if indices else None


def show_notes(result: Attention) -> None:
    for note in result.notes:
        ui.note(note)
