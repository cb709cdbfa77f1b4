"""The Head ablation tab: the prediction with chosen heads set to zero."""

import streamlit as st

import nlpviz
from nlpviz import ui
from nlpviz.pages.attention.inputs import Inputs, choose_map, show_notes
from nlpviz.pages.attention.predict import around_blank, choose_position
from nlpviz.transformer.traces import Head


def silence(inputs: Inputs) -> None:
    result = inputs.call(nlpviz.attention)
    kind, position = choose_map(result).kind, choose_position(result)
    names: dict[str, Head] = {
        f"{each.kind} {layer + 1}-{head + 1}": (each.kind, layer, head)
        for each in result.maps.values()
        for layer in range(each.weights.shape[0])
        for head in range(each.weights.shape[1])
    }
    chosen = {name for name in ui.pick("silenced", "", of=inputs.model).split(",") if name in names}

    def keep(silenced: set[str]) -> None:
        ui.remember(silenced=",".join(name for name in names if name in silenced) or None)

    def picked(pick: ui.Pick) -> None:
        if pick.panel != 0:
            return
        layer, head = pick.value  # a layer's number stands for all its heads
        clicked = {
            name for name, each in names.items() if each[:2] == (kind, layer) and head in (None, each[2])
        }
        keep(chosen - clicked if clicked <= chosen else chosen | clicked)

    with ui.settings():
        st.button("Restore all heads", on_click=keep, args=[set()], disabled=not chosen)
    heads = sorted(names[name] for name in chosen)
    outcome = inputs.call(nlpviz.silence, [], position=position)
    if heads:
        outcome = inputs.call(nlpviz.silence, heads, position=position, intact=outcome)
    facts = {"The model fills the blank in": around_blank(outcome.context)}
    if result.task == "translate":
        facts["Whole output, all heads"] = outcome.output_before
        facts |= {f"With {len(heads)} silenced": outcome.output_after or "(nothing)"} if heads else {}
    ui.metrics(facts)
    ui.show(outcome, key="silence", on_pick=picked, kind=kind)
    ui.note("Orange heads support the likeliest token, and blue ones work against it.")
    show_notes(result.notes)
