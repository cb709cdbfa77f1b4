"""The N-grams tab: the counts under one probability, and how counting fares as n grows."""

import numpy as np
from streamlit.delta_generator import DeltaGenerator

import nlpviz
from nlpviz import ui
from nlpviz.pages.language_models.inputs import (
    counted_model,
    counting,
    name_counts,
    offer_table,
    position,
    scored,
)

SENTENCES = {
    "News": "The government said that it was part of the United States.",
    "A common word that mostly follows one other": "The police found states.",
    "For the typed corpus": "the red owl runs",
    "For Shakespeare": "My lord, the king is dead.",
}


def ngrams(above: DeltaGenerator) -> None:
    with ui.settings():
        part = ui.choice("Show", {"counts": "Counts", "growth": "Growth with n"}, key="part")
    if part == "growth":
        _growth()
        return
    with above:
        text = ui.text_source(SENTENCES, key="sentence", files=True)
    if not (model := counted_model()) or not (trace := scored(model, text)):
        return
    impossible = np.flatnonzero(np.isinf(trace.bits))
    t = position(text, trace.tokens, "word", int(impossible[0]) if len(impossible) else None)
    counts = ui.call(model.explain_token, trace, t)
    ui.show(counts, key="counts", on_pick=lambda pick: ui.remember(word=pick.value))
    ui.note("Click a token to see the counts behind its probability.")
    offer_table(trace)


def _growth() -> None:
    if not (how := counting()):
        return
    if not (
        trace := ui.background(
            "Counting every order", nlpviz.ngram_sparsity, how.text, how.smoothing, k=how.k
        )
    ):
        return
    name_counts(how, "1- to 5")
    ui.metrics(
        {
            "Tokens counted": f"{trace.tokens:,}",
            "Held out (the last tenth)": f"{trace.held_out:,}",
            "Tables for n = 1": f"{trace.megabytes[0]:.2g} MB",
            "Tables up to n = 5": f"{trace.megabytes[-1]:.3g} MB",
        }
    )
    ui.show(trace, key="growth")
