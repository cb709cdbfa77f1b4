"""The Gates and Cell tabs: one unit painted on the text, above all the units or above its own circuit."""

import streamlit as st

from nlpviz import ui
from nlpviz.pages.gates.inputs import SEARCHES, caveats, choose_layer, choose_value, choose_wrap, start_in
from nlpviz.recurrent.traces import GateTrace
from nlpviz.recurrent.units import notable_unit

HINT = "Click a character or a row; ← → change the step, and ↑ ↓ the unit."


def gates(text: str) -> None:
    trace, value, found = _show(text, "", "Value")
    unit, reason = (
        ui.cached(notable_unit, trace, value) if found is None else (found, "is from “What units track”")
    )
    ui.note(f"Unit {unit} {reason}. {caveats(text, trace) or HINT}")


def cell(text: str) -> None:
    trace, _, _ = _show(text, "cell", "Painted value")
    ui.note(
        caveats(text, trace) or "These are one unit's numbers, rounded; every unit has a circuit like this."
    )


def _show(text: str, figure: str, label: str) -> tuple[GateTrace, str, int | None]:
    """Both figures have the same key, so the unit and the step carry over. A unit newly found comes first."""
    with ui.settings():
        layer = choose_layer()
        value, wrap = choose_value(layer, label), choose_wrap(layer)
    trace, unit = layer.read(text, wrap, keep=None if figure else [value]), ui.setting("unit", -1)
    found = unit if 0 <= unit < trace.units else None
    subjects = {"unit": (layer.identity, st.session_state.get(SEARCHES)), "step": (text, start_in(text))}
    ui.show(trace, figure, value=value, unit=found, picks_of=subjects)
    return trace, value, found
