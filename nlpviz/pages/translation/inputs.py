"""What the tabs share: a sentence with its translator, and sentence pairs."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import streamlit as st

import nlpviz
from nlpviz import ui
from nlpviz.core.errors import InputError
from nlpviz.io.files import Upload
from nlpviz.io.tatoeba import Pair, Split
from nlpviz.pages.translation.guide import CAR, LONG
from nlpviz.text.wrong_language import french_note
from nlpviz.translation.traces import Translation, Translations

BUNDLED = {"translator": "With attention", "translator-plain": "Without attention"}
TABLE = "A table (CSV, TSV, xlsx, JSON, Parquet)"
OWN = ui.Own("translator", chosen_by="model")
EXAMPLES = {
    "The adjective moves": CAR,
    "The pronoun moves": "Je ne te le dirai jamais.",
    "A question": "Peux-tu fermer la fenêtre de la cuisine ?",
    "A long sentence": LONG,
    "News, which it never saw": "Le comité a reporté le vote sur la réforme des retraites.",
}


def sentence_and_model() -> tuple[str, str, Any, int]:
    """The French, the name of the chosen model, the model, and which sentence of a long text to show."""
    with ui.settings():
        name = ui.model_choice("Model", {**BUNDLED, "own": "Your own"}, many=True)
        if name == "own":
            ui.model_files(OWN)
    text = ui.text_source(EXAMPLES, label="Source" if name == "own" else "French")
    if (model := ui.own_model(OWN) if name == "own" else ui.model(name)) is None:
        raise InputError(
            "You have no translator yet: train one under “Training and testing”, or open a saved one."
        )
    if name != "own" and (wrong := french_note(text, name)):
        ui.ask(wrong)
    ui.tie("sentence", to=text)
    with ui.settings():
        count = len(model.source.sentences(model.source.encode([text])[0]))
        return text, name, model, ui.slider("Sentence", 1, count, 1, key="sentence") - 1


def whole_text(trace: Translation, model: Any) -> None:
    """Every sentence of a long text with its translation, and a button that scores the output."""
    output = trace.text
    if len(trace.sentences) > 1:
        whole: Translations = ui.call(nlpviz.translate_test_set, trace.sentences, {"Output": model}, beam=1)
        ui.note("The whole text, a sentence at a time. Tick one to open it above.")
        ui.show(whole, key="sentences", on_pick=lambda pick: ui.remember(sentence=pick.row + 1))
        outputs = whole.systems["Output"]
        output = " ".join([*outputs[: trace.sentence], trace.text, *outputs[trace.sentence + 1 :]])
    view = {"hypothesis": output, "references": ""}
    with ui.settings():
        st.button("Score with BLEU", key="to-bleu", on_click=ui.go, args=("bleu", view))


class Files(NamedTuple):
    """The tabs share these three slots."""

    table: Upload | None
    sources: Upload | None
    targets: Upload | None


def choice_or_files(
    label: str, options: Mapping[str, str], *, sources_alone: bool = False, **more: Any
) -> str | Files:
    """The user's files. While there are too few, a choice of `options` stands before their buttons."""
    menu = st.container(width="content")
    lines = "a sentence to a line, WMT's <seg> markup, or a column of a table."
    files = Files(
        ui.upload("Upload pairs", key="pairs", help=f"{TABLE} with a source and a target column."),
        ui.upload("Sources", key="french", help=f"The French, or other sources: {ui.plain(lines)}"),
        ui.upload("Targets", key="targets", help="Their translations, line for line."),
    )
    if files.sources and (files.targets or sources_alone):
        return files
    if files.table:
        return Files(files.table, None, None)
    with menu:
        chosen = ui.choice(label, options, **more)
    if files.sources or files.targets:
        ui.ask(f"Upload the {'targets' if files.sources else 'sources'} too.")
    return chosen


def read_files(files: Files) -> list[Pair] | list[str]:
    """Pairs, or sentences if there are only sources. Call it outside any row, since it shows what was read."""
    table, sources, targets = files
    if table and sources:
        ui.note(f"{table.name} is not used while there are sources: put {sources.name} aside to use it.")
    if sources and not targets:
        return ui.read(nlpviz.read_sentences, sources, key="french")
    with ui.settings():
        swap = ui.toggle("Swap source and target", key="swap")
    if sources:
        return ui.read(nlpviz.read_pairs, sources, targets, swap=swap, key="targets")
    return ui.read(nlpviz.read_pairs, table, swap=swap, key="pairs")


def tatoeba() -> Split | None:
    """None while it needs a download."""
    return ui.call(nlpviz.read_tatoeba) if ui.need_data(["tatoeba/fra-eng.zip"]) else None
