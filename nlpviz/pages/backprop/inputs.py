"""The expression and its values, which every tab works on."""

import json
from typing import NamedTuple

import streamlit as st

from nlpviz import ui
from nlpviz.networks.graph import Graph
from nlpviz.pages.backprop.guide import EXAMPLES

FIRST = next(iter(EXAMPLES.values()))


class Problem(NamedTuple):
    graph: Graph
    values: dict[str, list[float]]

    def first_values(self) -> dict[str, float]:
        """A newly typed expression works at once, because inputs start at 1."""
        if missing := [name for name in self.graph.inputs if name not in self.values]:
            ui.note(f"Taken as 1, since they have no value: {', '.join(missing)}.")
        return {name: self.values.get(name, [1.0])[0] for name in self.graph.inputs}

    def placeholders(self) -> list[str]:
        """Until the user chooses, they are the inputs that have a list of values."""
        names = list(self.graph.inputs)
        listed = [name for name in names if len(self.values.get(name, ())) > 1]
        default = listed or json.loads(FIRST["placeholders"])
        meaning = "Inputs that are fed with data. The others are variables, which descent moves."
        with ui.settings():
            return ui.choices("Placeholders", names, key="placeholders", default=default, help=meaning)


def typed() -> tuple[str, str]:
    def use_example() -> None:
        ui.navigate(**EXAMPLES[st.session_state["backprop-examples"]])

    with ui.row():
        expression = ui.text("Expression", FIRST["expression"], key="expression")
        values = ui.text("Values", FIRST["values"], key="values", width=330)
        st.menu_button("Examples", list(EXAMPLES), key="backprop-examples", on_click=use_example)
    return expression, values
