"""Check: each gradient beside its finite difference."""

import streamlit as st

from nlpviz import ui
from nlpviz.pages.backprop.inputs import Problem

AGREEMENT = 1e-5


def check(problem: Problem) -> None:
    with ui.settings():
        typed_h = f"1e{ui.slider('Step h, as a power of 10', -12, -1, -5, key='h')}"
    found, h = ui.call(problem.graph.check_gradients, problem.first_values()), float(typed_h)
    agree = (found.errors[:, found.column(h)] < AGREEMENT).all()
    verdict = "All agree." if agree else "Some differ: h is too large or too small, or f has a kink here."
    table, chart = st.columns([5, 4])
    with table:
        ui.show(found, "table", key="gradients", h=h)
        ui.note(f"Each finite difference is (f(x + h) − f(x − h)) / 2h, with h = {typed_h}. {verdict}")
        ui.note(
            "A gap is relative where the gradient is larger than 1. Rounding widens it as h shrinks; "
            "if the slope of f curves, so does a large h."
        )
    with chart:
        ui.show(found, key="check")
