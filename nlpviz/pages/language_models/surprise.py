"""The Surprise tab: each token's surprise, and what the model expected in place of one."""

from functools import partial

from streamlit.delta_generator import DeltaGenerator

from nlpviz import ui
from nlpviz.pages.language_models.inputs import TEXTS, any_model, move, offer_table, position, scored


def surprise(above: DeltaGenerator) -> None:
    with above:
        text = ui.text_source(TEXTS, files=True)
    if not (model := any_model()) or not (trace := scored(model, text)):
        return
    expected = ui.call(model.expected, trace, position(text, trace.tokens))
    ui.show(expected, key="surprise", on_pick=move)
    with ui.row():
        ui.download("Save every word's probability there", partial(expected.words.table), "next-words.csv")
        offer_table(trace)
