"""Check: each gradient beside its finite difference."""

import streamlit as st

from nlpviz import ui
from nlpviz.networks.traces import Backprop
from nlpviz.pages.backprop.inputs import Problem

AGREEMENT = 1e-5
KINKED = ("abs", "relu", "max", "min")


def check(problem: Problem) -> None:
    with ui.settings():
        typed_h = f"1e{ui.slider('Step h, as a power of 10', -12, -1, -5, key='h')}"
    found, h = ui.call(problem.graph.check_gradients, problem.first_values()), float(typed_h)
    agree = (found.errors[:, found.column(h)] < AGREEMENT).all()
    differ = "Some differ" if len(found.errors) > 1 else "They differ"
    verdict = (
        "All agree." if agree else f"{differ}: h is too large or too small, or f has a sharp corner here."
    )
    if kinks := _kinks(ui.call(problem.graph.backpropagate, problem.first_values())):
        verdict = (
            f"{'All agree, but' if agree else differ + ', and'} these values are exactly at the kink of "
            f"{' and '.join(kinks)}, which has no derivative there. Backpropagation follows a convention, "
            "and the finite difference averages the two slopes."
        )
    table, chart = st.columns([5, 4])
    with table:
        ui.show(found, "table", key="gradients", h=h)
        ui.note(f"Each finite difference is (f(x + h) − f(x − h)) / (2h), with h = {typed_h}. {verdict}")
        ui.note(
            "A gap is relative where the gradient is larger than 1. Rounding widens it as h shrinks; "
            "if the slope of f curves, so does a large h."
        )
    with chart:
        ui.show(found, key="check")


def _kinks(trace: Backprop) -> list[str]:
    """The operations that matter to f and stand where their slope jumps: at 0, or at a tie."""
    found = set()
    for node, gradient in zip(trace.graph.nodes, trace.gradients, strict=True):
        if node.operation in KINKED and gradient:
            a, b, *_ = *trace.values[list(node.arguments)], 0
            if a == b:
                found.add(node.operation)
    return sorted(found)
