"""The Find units tab: the units that track a property or a span, and other places where they do so."""

import re

import streamlit as st

import nlpviz
from nlpviz import ui
from nlpviz.pages.gates.inputs import SEARCHES, caveats, choose_layer, choose_part, choose_value, choose_wrap
from nlpviz.recurrent.figures.units import liveliest_part
from nlpviz.recurrent.properties import LINE, properties_of
from nlpviz.recurrent.traces import GateTrace
from nlpviz.recurrent.units import UnitRanking, strength

SPAN = "a span that I select"


def find_units(text: str) -> None:
    with ui.settings():
        layer = choose_layer()
        value, wrap = choose_value(layer), choose_wrap(layer)
    trace = layer.read(text, wrap, keep=[value])
    with ui.settings():
        default = LINE if "\n" in trace.text else None
        track = ui.select(
            "Units that track", [*properties_of(trace.text), SPAN], key="track", default=default
        )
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

    part = choose_part(trace, liveliest_part(ranking), of=ranking)
    sample = ui.call(layer.network.sample_text)
    other = (
        None
        if trace.text.split() == sample.split()
        else ui.call(nlpviz.gates, sample, layer.network, layer=layer.number, keep=[value])
    )
    source = "a short story" if layer.network.task == "text" else "more of its task"
    ui.show(ranking, key="ranking", rank=rank, part=part, other=other, on_pick=picked)
    verdict = _verdict(ranking, rank, other, source)
    ui.note(f"{verdict} {caveats(text, trace)}Click a bar for its unit, or two characters to select a span.")
    if track == SPAN or ranking.verdict(other) in ("strong", "weak"):
        if other and len(trace.tokens) <= len(sample) / 2:
            _elsewhere(ranking, other, source)
        else:
            _elsewhere(ranking, trace, "this text")


def _verdict(ranking: UnitRanking, rank: int, other: GateTrace | None, source: str) -> str:
    """How well the painted unit does, here and on another text."""
    if strength(best := abs(ranking.correlations[0])) == "none":
        return f"No unit tracks this: the best has only |r| = {best:.2f}."
    unit, verdict = ranking.units[rank], ranking.verdict(other, rank)
    said = f"Unit {unit} has |r| = {abs(ranking.correlations[rank]):.2f}"
    again = ranking.check(other, rank) if other else None
    if verdict == "chance":
        return f"{said}, but that is likely chance: on {source} it has only {again:.2f}."
    said += f", which is {verdict.replace('none', 'no match')}."
    if again is None or verdict == "none":
        return said
    return f"{said} On {source} it has {again:.2f}, which is {strength(again)}."


def _span(text: str) -> range:
    word = re.search(r"(?<= )\w{3,}", text)
    first = ui.number("From character", 0, len(text) - 1, word.start() if word else 0, key="from")
    last = ui.number("to character", 0, len(text) - 1, word.end() - 1 if word else 0, key="to")
    return range(min(first, last), max(first, last) + 1)


def _elsewhere(ranking: UnitRanking, trace: GateTrace, source: str) -> None:
    found = ui.call(ranking.passages, trace)
    best = ", ".join(map(str, found.units))
    who = f"units {best} do" if len(found.units) > 1 else f"unit {best} does"
    ending = ", and how closely (1 is a full match):" if found.spans else ": nowhere."
    ui.note(f"Where else {who} this, in {source}{ending}")
    if found.spans:
        ui.show(found, key="passages")
