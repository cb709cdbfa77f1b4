"""What the tabs of the translation page share: the choice of a model, and uploaded pairs."""

from typing import Any

from nlpviz import ui
from nlpviz.core.errors import InputError
from nlpviz.io.tatoeba import Pair
from nlpviz.translation.pairs import read_pairs

BUNDLED = {"translator": "With attention", "translator-plain": "Without attention"}
TATOEBA = "tatoeba/fra-eng.zip"


def own_translator() -> Any:
    """The model that this visitor trained or opened, with the buttons that save and open one."""
    practice = ui.result_of("train", "translation")
    return ui.model_files(practice.model if practice else None, kind="translator")


def translator_named(name: str) -> Any:
    if name != "own":
        return ui.model(name)
    with ui.settings():
        model = own_translator()
    if model is None:
        raise InputError("You have no translator yet: train one in the Train tab, or open a saved one.")
    return model


def uploaded_pairs() -> list[Pair] | None:
    """An upload button, and the pairs in its files."""
    formats = "A TSV or CSV with a source and a target column, or two files that match line for line."
    files = ui.uploads("Upload pairs", key="pairs", help=formats)
    if not files:
        return None
    with ui.settings():
        swap = ui.toggle("Swap source and target", key="swap")
    if len(files) > 2:
        raise InputError(f"There are {len(files)} files: give one table, or a source file and a target file.")
    return ui.cached(_read, files, swap)


def _read(files: list[Any], swap: bool) -> list[Pair]:
    pairs = read_pairs(*files)
    return [(y, x) for x, y in pairs] if swap else pairs
