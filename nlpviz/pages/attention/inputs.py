"""The model and the text that the tabs of the attention page work on."""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

import nlpviz
from nlpviz import ui
from nlpviz.core import limits
from nlpviz.core.errors import InputError
from nlpviz.io.hub_chat import has_template
from nlpviz.pages.attention.guide import BERT, ENGLISH, FRENCH, GPT2, PROMPTS, SMOL, T5, TASK_PROMPTS
from nlpviz.text.wrong_language import french_note
from nlpviz.transformer.attention import Model, open_reader
from nlpviz.transformer.network import Transformer
from nlpviz.transformer.traces import Attention, AttentionMap
from nlpviz.ui.fetch import hub_choice

T = TypeVar("T")
BUNDLED = "transformer"
OWN = ui.Own(Transformer.kind, chosen_by="model")
MODELS = {
    BUNDLED: "Bundled French translator",
    BERT: "BERT",
    "distilbert/distilbert-base-uncased": "DistilBERT",
    "FacebookAI/roberta-base": "RoBERTa",
    "google-bert/bert-base-multilingual-cased": "Multilingual BERT",
    "answerdotai/ModernBERT-base": "ModernBERT",
    GPT2: "GPT-2",
    SMOL: "SmolLM2 135M Instruct",
    T5: "T5 small",
    "other": "Another name or folder",
    "own": "Yours",
}
EXAMPLES = {BUNDLED: FRENCH, GPT2: PROMPTS, SMOL: PROMPTS, T5: TASK_PROMPTS}
KINDS = {
    "cross": "Cross: output to source",
    "encoder": "Encoder: source to itself",
    "decoder": "Decoder: output so far",
}


class Inputs(NamedTuple):
    text: str
    model: Model
    pair: str
    truncate: bool

    def call(self, function: Callable[..., T], *args: Any, **options: Any) -> T:
        shared = {"model": self.model, "pair": self.pair, "truncate": self.truncate}
        return ui.call(function, self.text, *args, **shared, **options)


def text_and_model() -> tuple[str, Model]:
    """The row of input, and the settings that choose the model."""
    with ui.settings():
        name = hub_choice(MODELS)
    if name == "own":
        if (model := own_transformer()) is None:
            raise InputError(
                "You have no model yet: make one under “Learning word order”, or open a saved one in the settings."
            )
        return ui.text_source(own_examples(), files=True), model
    text = ui.text_source(
        EXAMPLES.get(name, ENGLISH), label="French" if name == BUNDLED else "Text", files=True
    )
    if not name:
        raise InputError("Type a model's name on the hub, such as distilbert/distilgpt2, or a folder.")
    return text, name


def with_pair(text: str, model: Model) -> Inputs | None:
    """The inputs with their second text; or None, while the model has yet to be downloaded."""
    if model == BUNDLED:
        ui.card(BUNDLED)
        if note := french_note(text, BUNDLED):
            ui.ask(f"{note} BERT and GPT-2, under “Model”, read English.")
    elif isinstance(model, str) and not ui.need_hub(model):
        return None
    with ui.settings():
        if ui.cached(_translates, model):
            ui.tie("pair", to=(text, model))
            pair = ui.text("Output to read", key="pair", placeholder="The model's own")
        else:
            ui.tie("pair", to="a second sentence")  # it suits any text and model, but is not an output
            pair = ui.text("Second sentence", key="pair", placeholder="None")
        if isinstance(model, str) and model != BUNDLED and len(text) <= limits.TEXT_CHARACTERS:
            help = "Read the text as a user's message, inside the model's own template."
            if ui.cached(has_template, model) and ui.toggle("Chat template", key="chat", help=help):
                text = ui.call(nlpviz.chat_prompt, text, model)
    room = max(limits.TEXT_CHARACTERS - len(pair), 1)
    if len(text) > room:
        ui.note(f"Only the first {room:,} of the text's {len(text):,} characters are read.")
    return Inputs(text, model, pair, truncate=len(text) > room)


def _translates(model: Model) -> bool:
    return open_reader(model).task == "translate"


def own_transformer() -> Transformer | None:
    """One of the two models that Train made, or one from a file; with the buttons that save and open it."""
    trained = ui.result_of("train")
    with ui.settings():
        if trained and OWN.trained and not OWN.opened:
            positions = ui.choice("Positional encoding", ["with", "without"], key="positions")
            model = trained.runs[0 if positions == "with" else 1].model
            if model is not OWN.trained.value:
                ui.keep("tiny transformer", model)
                OWN.take("attention", trained=ui.held()["tiny transformer"])
        ui.model_files(OWN)
    return ui.own_model(OWN)


def own_examples() -> dict[str, str]:
    if OWN.opened:
        return {"Letters": "attention", "A date": "3 May 1979", **FRENCH}
    return {f"Unseen pair {n}": source for n, (source, _) in enumerate(ui.result_of("train").held_out[:4], 1)}


def choose_map(result: Attention, default: str = "cross") -> AttentionMap:
    """An encoder-decoder has three kinds of attention."""
    if len(result.maps) == 1:
        return result.first
    with ui.settings():
        kind = ui.select("Attention", KINDS, key="kind", default=default)
    return next(each for each in result.maps.values() if each.kind == kind)


def show_notes(notes: tuple[str, ...]) -> None:
    for note in notes:
        ui.note(note)
