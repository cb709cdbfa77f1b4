"""The Surprise tab: each token's surprise, and what the model expected in place of one."""

from streamlit.delta_generator import DeltaGenerator

from nlpviz import ui
from nlpviz.pages.language_models.inputs import TEXTS, any_model, move, offer_table, position, scored


def surprise(above: DeltaGenerator) -> None:
    with above:
        text = ui.text_source(TEXTS, files=True)
    if not (model := any_model()) or not (trace := scored(model, text)):
        return
    ui.show(ui.call(model.expected, trace, position(text, trace.tokens)), key="surprise", on_pick=move)
    ui.note("Click a token to see what the model expected in its place.")
    offer_table(trace)
