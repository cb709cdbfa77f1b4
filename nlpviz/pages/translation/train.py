"""Training an encoder-decoder live."""

from functools import partial
from typing import Any

import streamlit as st

import nlpviz
from nlpviz import ui
from nlpviz.pages.translation.inputs import OWN, choice_or_files, read_files, tatoeba

TASKS = {"dates": "Dates to ISO form", "reverse": "Reverse a string", "tatoeba": "French to English"}
ATTENTIONS = {"additive": "Additive (Bahdanau)", "dot": "General (Luong)", "none": "None"}


def train() -> None:
    with ui.settings():
        switches: dict[str, Any] = {
            "attention": ui.select("Attention", ATTENTIONS, key="attention"),
            "shared": ui.toggle("Shared weights", key="shared", help="One LSTM both encodes and decodes."),
            "summary": ui.toggle("Summary at every step", key="summary"),
            "reverse": ui.toggle("Reversed source", key="reverse"),
            "bidirectional": ui.toggle("Bidirectional encoder", True, key="bidirectional"),
            "depth": ui.slider("Layers", 1, 3, 1, key="depth"),
            "units": ui.scale("Units", [16, 32, 64, 128], 64, key="units"),
        }
        steps = ui.scale("Training steps", [100, 200, 400, 800, 1600, 3200], 800, key="steps")
    with ui.row():
        chosen = choice_or_files("Task", TASKS, key="task", label_visibility="collapsed")
    pairs: Any = chosen if isinstance(chosen, str) else read_files(chosen)
    if pairs == "tatoeba":
        if not (corpus := tatoeba()):
            return
        pairs = corpus.train

    work = partial(nlpviz.train_translator, pairs, steps=steps, **switches)
    picture = partial(nlpviz.plot, figure="alignment", height=360)
    if not (trained := ui.job("Train", work, key="train", makes=OWN, picture=picture)):
        untrained = ui.call(nlpviz.untrained_translator, pairs, **switches)
        ui.name_model("a new one, untrained")
        left, right = st.columns(2)
        with left:
            ui.show(untrained, "pairs", key="pairs")
        with right:
            ui.show(untrained, key="untrained")
        return
    ui.show(trained, key="practice")
    ui.note(f"{trained.verdict} {trained.note}")
    with ui.row():
        view = {"view": None, "model": "own", "text": trained.held_out[0][0], "edits": None}
        st.button("Step through it", key="step-through", on_click=ui.navigate, kwargs=view)
        ui.model_files(OWN)
    ui.show(trained, "held-out", key="held-out")
