"""The expression and its values, which every tab works on."""

import json
from typing import NamedTuple

import streamlit as st

import nlpviz
from nlpviz import ui
from nlpviz.networks.expressions import read_values
from nlpviz.networks.graph import CONSTANTS, Graph
from nlpviz.pages.backprop.guide import EXAMPLES
from nlpviz.ui.messages import Pending

FIRST = next(iter(EXAMPLES.values()))


class Problem(NamedTuple):
    graph: Graph
    values: dict[str, list[float]]

    def first_values(self) -> dict[str, float]:
        """The view stops here, on the bare graph, while an input has no value."""
        if missing := [name for name in self.graph.inputs if name not in self.values]:
            form = ", ".join(f"{name} = 1" for name in missing[:3])
            joined = (
                " To multiply, put a space between the letters." if any(map(_is_two_letters, missing)) else ""
            )
            ui.ask(
                f"No value yet for {', '.join(missing)}. Under “Values”, add for example “{form}”.{joined}"
            )
            ui.show(self.graph, key="plan")
            raise Pending
        return {name: self.values[name][0] for name in self.graph.inputs}

    def placeholders(self) -> list[str]:
        """Until the user chooses, they are the inputs that have a list of values."""
        names = list(self.graph.inputs)
        listed = [name for name in names if len(self.values.get(name, ())) > 1]
        is_own = ui.setting("expression", FIRST["expression"]) != FIRST["expression"]
        default = listed or ([] if is_own else json.loads(FIRST["placeholders"]))
        meaning = "Inputs that are fed with data. The others are variables, which descent moves."
        with ui.settings():
            return ui.choices("Placeholders", names, key="placeholders", default=default, help=meaning)


def _is_two_letters(name: str) -> bool:
    return len(name) == 2 and name.isalpha()


def problem(expression: str, typed_values: str) -> Problem:
    graph, values = ui.call(nlpviz.flow_graph, expression), read_values(typed_values)
    if freed := [name for name in values if name in CONSTANTS]:
        graph = ui.call(graph.with_inputs, freed)
    ui.tie("placeholders", to=sorted(graph.inputs))
    return Problem(graph, values)


def typed() -> tuple[str, str]:
    def use_example() -> None:
        ui.navigate(**EXAMPLES[st.session_state["backprop-examples"]])

    with ui.row():
        expression = ui.text("Expression", FIRST["expression"], key="expression")
        values = ui.text("Values", FIRST["values"], key="values", width=330)
        st.menu_button("Examples", list(EXAMPLES), key="backprop-examples", on_click=use_example)
    return expression, values
