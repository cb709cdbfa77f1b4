"""One sentence through a translator, a piece at a time. A click moves the attention or forces a piece."""

import re

import streamlit as st

import nlpviz
from nlpviz import ui
from nlpviz.pages.translation.inputs import sentence_and_model, whole_text

# In the address, "2a5" moves the attention of step 2 to source piece 5, and "3c1" forces candidate 1.
EDIT = re.compile(r"(\d{1,3})([ac])(\d{1,2})")


def steps() -> None:
    text, _, model, sentence = sentence_and_model()
    original = ui.call(nlpviz.trace_translation, text, model, sentence=sentence)
    made = ui.pick("edits", "", of=original)
    if ui.setting("edited", text) != text:  # a link may name the text that its edits were made on
        made = ""
    edits = [(int(step), kind, int(value)) for step, kind, value in EDIT.findall(made)]
    ui.tie("force", "at", to=(text, sentence))
    with ui.settings():
        words = ui.text("Force these words", key="force", placeholder="such as sister")
        at = ui.number("at output step", 1, 200, 1, key="at") - 1
        undo = {"edits": None, "edited": None, "force": None}
        st.button(
            "Undo my changes", key="undo", on_click=ui.navigate, kwargs=undo, disabled=not (edits or words)
        )
    attends = original.weights is not None
    look_at = {step: piece for step, kind, piece in edits if kind == "a" and attends}
    force: dict[int, str | int] = {step: rank for step, kind, rank in edits if kind == "c"}
    force |= {at: words} if words.strip() else {}

    def edit(pick: ui.Pick) -> None:
        kind = "a" if pick.value[0] == "look_at" else "c"
        kept = [each for each in edits if each[:2] < (pick.step, kind)]  # later steps no longer exist
        made = "-".join(f"{t}{k}{v}" for t, k, v in [*kept, (pick.step, kind, pick.value[1])])
        ui.remember(edits=made, edited=None)

    trace = ui.call(
        nlpviz.trace_translation, text, model, sentence=sentence, force=force or None, look_at=look_at or None
    )
    ui.show(trace, original=None if trace is original else original, on_pick=edit)
    hint = "Click a source piece to move the attention there, or a bar" if attends else "Click a bar"
    if words.strip() and at not in trace.forced:
        ui.note(f"The output ends before step {at + 1}, so nothing is forced.")
    else:
        ui.note(f"{hint} to force that piece. {trace.note}".strip())
    whole_text(trace, model)
