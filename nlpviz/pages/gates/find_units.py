"""The Find units tab: the units that track a property or a span, and other places where they do so."""

import re

import streamlit as st

import nlpviz
from nlpviz import ui
from nlpviz.pages.gates.inputs import SEARCHES, Layer, caveats, choose_layer, choose_value, choose_wrap
from nlpviz.recurrent.figures.units import SHOWN
from nlpviz.recurrent.traces import GateTrace
from nlpviz.recurrent.units import UnitRanking, properties_of

SPAN = "a span that I select"


def find_units(text: str) -> None:
    with ui.settings():
        layer = choose_layer()
        trace = layer.read(text, choose_wrap(layer))
        default = "position in the line" if "\n" in trace.text else None
        track = ui.select(
            "Units that track", [*properties_of(trace.text), SPAN], key="track", default=default
        )
        value = choose_value(layer, "in the value")
        signal = _span(trace.text) if track == SPAN else track
    ranking = ui.call(nlpviz.rank_units, trace, signal, name=value)
    rank = min(max(ui.pick("rank", 0, of=ranking), 0), min(trace.units, 8) - 1)
    ui.set_pick("unit", int(ranking.units[rank]), of=layer.identity)  # for the Gates and Cell tabs
    st.session_state[SEARCHES] = st.session_state.get(SEARCHES, 0) + 1

    def picked(pick: ui.Pick) -> None:
        if pick.panel == 1:
            ui.remember(rank=pick.row or None)
        elif isinstance(signal, range) and len(signal) == 1:  # the second click of a selection
            ui.remember(**{"from": signal.start, "to": pick.value})
        else:
            ui.remember(**{"track": SPAN, "from": pick.value, "to": pick.value})

    ui.show(ranking, key="ranking", rank=rank, on_pick=picked)
    part = f"The first {SHOWN} characters are painted, and all are ranked on. " if len(text) > SHOWN else ""
    ui.note(f"{caveats(text, trace)}{part}Click a bar for its unit, or two characters to select a span.")
    _elsewhere(layer, ranking, trace)


def _span(text: str) -> range:
    word = re.search(r"(?<= )\w{3,}", text)
    first = ui.number("From character", 0, len(text) - 1, word.start() if word else 0, key="from")
    last = ui.number("to character", 0, len(text) - 1, word.end() - 1 if word else 0, key="to")
    return range(min(first, last), max(first, last) + 1)


def _elsewhere(layer: Layer, ranking: UnitRanking, trace: GateTrace) -> None:
    more, source = ui.call(layer.network.sample_text), "this text"
    if len(trace.tokens) <= len(more) / 2:
        trace = layer.read(more)
        source = "a short story" if layer.network.task == "text" else "more of its task"
    found = ui.call(ranking.passages, trace)
    best = ", ".join(map(str, found.units))
    who = f"units {best} do" if len(found.units) > 1 else f"unit {best} does"
    ending = ", and how closely (1 is a full match):" if found.spans else ": nowhere."
    ui.note(f"Where else {who} this, in {source}{ending}")
    if found.spans:
        ui.show(found, key="passages")
