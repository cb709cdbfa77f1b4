"""Two tabs on one sentence: what each direction of ELMo predicts, and the mix of its layers."""

import re
from functools import partial
from typing import Any

from nlpviz import ui
from nlpviz.contextual.figures.mix import MIXED
from nlpviz.contextual.figures.sentence import STEPPED
from nlpviz.contextual.traces import ElmoTrace
from nlpviz.pages.contextual.inputs import choose_part, read_sentence

GREY = "Grey words are read by their letters, but are predicted only as <unk>, which is far easier. "


def directions() -> None:
    trace = read_sentence()
    ui.show(trace, key="directions", part=choose_part(len(trace.words), STEPPED, "Words", of=trace))
    ui.note(f"{'' if all(trace.known) else GREY}Neither direction sees the word that it predicts.")


def mix() -> None:
    with ui.settings():
        names = ("w₀: letters", "w₁: first LSTM", "w₂: second LSTM")
        weights = [
            ui.slider(name, -5.0, 5.0, 0.0, key=f"w{j}", step=0.5, format="%.1f")
            for j, name in enumerate(names)
        ]
        gamma = ui.slider("γ: scale", 0.1, 3.0, 1.0, key="gamma", step=0.1, format="%.1f")
        help = "Bring each layer to mean 0 and spread 1 first, so that the largest does not drown the others."
        normalise = ui.toggle("Normalise each layer", True, key="normalise", help=help)
    trace, part = read_sentence(), 0
    if len(trace.words) > MIXED:
        with ui.row():
            part = choose_part(len(trace.words), MIXED, "Words", of=trace)
            table = partial(trace.mix_table, weights, gamma, normalise)
            ui.download("Save every word's vector", table, "elmo.csv")

    def on_pick(pick: ui.Pick) -> None:
        if pick.panel == 0:
            ui.remember(entry=f"{part * MIXED + pick.row + 1}-{pick.column}")

    entry = _picked_entry(trace) or (part * MIXED, 0)
    options: dict[str, Any] = {"weights": weights, "gamma": gamma, "normalise": normalise, "entry": entry}
    ui.show(trace, "mix", key="mix", on_pick=on_pick, part=part, **options)
    ui.show(trace, "working", key="working", **options)


def _picked_entry(trace: ElmoTrace) -> tuple[int, int] | None:
    """The (word, dimension) of a pick such as "2-40", which counts words from 1."""
    _, words, dimensions = trace.layers.shape
    match = re.fullmatch(r"(\d{1,5})-(\d{1,5})", ui.pick("entry", "", of=trace))
    if match and 0 < int(match[1]) <= words and int(match[2]) < dimensions:
        return int(match[1]) - 1, int(match[2])
    return None
