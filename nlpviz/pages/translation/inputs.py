"""What the tabs share: a sentence with its translator, and sentence pairs."""

from collections.abc import Mapping
from typing import Any

import streamlit as st

import nlpviz
from nlpviz import ui
from nlpviz.core.errors import InputError
from nlpviz.io.tatoeba import Pair, Split
from nlpviz.pages.translation.guide import CAR, LONG
from nlpviz.translation.traces import Translation

BUNDLED = {"translator": "With attention", "translator-plain": "Without attention"}
OWN = ui.Own("translator", chosen_by="model")
EXAMPLES = {
    "The adjective moves": CAR,
    "The pronoun moves": "Je ne te le dirai jamais.",
    "A question": "Peux-tu fermer la fenêtre de la cuisine ?",
    "A long sentence": LONG,
    "News, which it never saw": "Le comité a reporté le vote sur la réforme des retraites.",
}


def sentence_and_model() -> tuple[str, str, Any]:
    """The French, the name of the chosen model, and the model."""
    with ui.settings():
        name = ui.model_choice("Model", {**BUNDLED, "own": "Your own"}, many=True)
        if name == "own":
            ui.model_files(OWN)
    text = ui.text_source(EXAMPLES, label="French")
    if (model := ui.own_model(OWN) if name == "own" else ui.model(name)) is None:
        raise InputError("You have no translator yet: train one in the Train tab, or open a saved one.")
    return text, name, model


def offer_bleu(trace: Translation) -> None:
    view = {"hypothesis": trace.text, "references": ""}
    with ui.settings():
        st.button("Score with BLEU", key="to-bleu", on_click=ui.go, args=("bleu", view))


def chosen_pairs(label: str, options: Mapping[str, str], **more: Any) -> str | list[Pair]:
    """The pairs in the user's files. While there are none, a choice of `options` stands before the button."""
    menu = st.container(width="content")
    formats = "A TSV or CSV with a source and a target column, or two files that match line for line."
    if not (files := ui.uploads("Upload pairs", key="pairs", help=formats)):
        with menu:
            return ui.choice(label, options, **more)
    with ui.settings():
        swap = ui.toggle("Swap source and target", key="swap")
    if len(files) > 2:
        raise InputError(f"There are {len(files)} files: give one table, or a source file and a target file.")
    return ui.call(nlpviz.read_pairs, *files, swap=swap)


def tatoeba() -> Split | None:
    """None while it needs a download."""
    return ui.call(nlpviz.read_tatoeba) if ui.need_data(["tatoeba/fra-eng.zip"]) else None
