"""The tabs of the backpropagation page."""

import json
from typing import NamedTuple

import numpy as np
import streamlit as st

from nlpviz import ui
from nlpviz.core.errors import InputError
from nlpviz.networks.backprop import backpropagate, check_gradients, evaluate
from nlpviz.networks.descent import descend
from nlpviz.networks.expressions import flow_graph, read_values
from nlpviz.networks.figures.captions import gradient_working, value_working
from nlpviz.networks.figures.descent import check_errors, descent_curves, descent_stepper
from nlpviz.networks.figures.flow import backprop_stepper, empty_graph, fed_graph
from nlpviz.networks.traces import Graph
from nlpviz.pages.backprop.guide import EXAMPLES

FIRST = next(iter(EXAMPLES.values()))
AGREEMENT = 1e-5


class Problem(NamedTuple):
    expression: str
    graph: Graph
    values: dict[str, list[float]]

    @classmethod
    def read(cls, expression: str, values: str) -> "Problem":
        return cls(expression, flow_graph(expression), read_values(values))

    def first_values(self) -> dict[str, float]:
        """A newly typed expression works at once, because inputs start at 1."""
        if missing := [name for name in self.graph.inputs if name not in self.values]:
            ui.note(f"Taken as 1, for want of a value: {', '.join(missing)}.")
        return {name: self.values.get(name, [1.0])[0] for name in self.graph.inputs}

    def placeholders(self) -> list[str]:
        with ui.settings():
            return ui.choices(
                "Placeholders",
                list(self.graph.inputs),
                key="placeholders",
                default=json.loads(FIRST["placeholders"]),
                help="Inputs that are fed with data. The others are variables, which descent moves.",
            )


def typed() -> tuple[str, str]:
    with ui.row():
        expression = ui.text("Expression", FIRST["expression"], key="expression")
        values = ui.text("Values", FIRST["values"], key="values", width=330)
        if example := st.menu_button("Examples", list(EXAMPLES), key="backprop-examples"):
            ui.remember(**EXAMPLES[example], node=None, fetch=None)
            st.rerun()
    return expression, values


def flow(problem: Problem) -> None:
    inputs = problem.first_values()
    trace = backpropagate(problem.graph, inputs)
    ui.show(backprop_stepper(trace), on_pick=lambda pick: ui.remember(node=pick.value))
    if 0 <= (node := ui.setting("node", -1)) < len(trace.values):
        ui.note(". ".join(filter(None, (value_working(trace, node), gradient_working(trace, node)))))
    else:
        ui.note("Play or press ← and → to step. Click a node for its chain rule.")
    ui.python(f"import nlpviz\n\nnlpviz.plot(nlpviz.backpropagate({problem.expression!r}, {inputs}))")


def check(problem: Problem) -> None:
    with ui.settings():
        power = ui.slider("Step h, as a power of 10", -12, -1, -5, key="h")
    inputs = problem.first_values()
    trace = backpropagate(problem.graph, inputs)
    if trace.fault:
        raise InputError(f"{trace.fault.reason}, at {value_working(trace, trace.fault.node)}.")
    if not inputs:
        raise InputError("The expression has no inputs, so there is no gradient to check.")
    found, k = check_gradients(trace), -power - 1
    agree = found.errors[:, k] < AGREEMENT
    table, chart = st.columns([5, 4])
    with table:
        columns = {
            "input": found.inputs,
            "backpropagation": [f"{value:.9g}" for value in found.analytic],
            "finite difference": ["undefined" if np.isnan(v) else f"{v:.9g}" for v in found.numeric[:, k]],
            "gap": [f"{error:.0e}" for error in found.errors[:, k]],
        }
        ui.table(columns, key="check")
        verdict = (
            "All agree." if agree.all() else "Some differ: h is too large or too small, or f has a kink here."
        )
        ui.note(f"Each finite difference is (f(x + h) − f(x − h)) / 2h, with h = 1e{power}. {verdict}")
        ui.note(
            "A gap is relative where the gradient is larger than 1. Rounding widens it as h shrinks; "
            "if the slope of f curves, so does a large h."
        )
    with chart:
        ui.show(check_errors(found), key="check")
    ui.python(
        "import nlpviz\nfrom nlpviz.networks.backprop import check_gradients\n\n"
        f"nlpviz.plot(check_gradients(nlpviz.backpropagate({problem.expression!r}, {inputs})))"
    )


def feed(problem: Problem) -> None:
    graph, placeholders = problem.graph, problem.placeholders()
    stages = {"build": "1. Build", "initialise": "2. Set the variables", "run": "3. Feed and run"}
    stage = ui.choice("Stage", stages, key="stage", label_visibility="collapsed")
    fetch = ui.setting("fetch", -1)
    fetch = fetch if 0 <= fetch < len(graph.nodes) else len(graph.nodes) - 1
    inputs = {name: values[0] for name, values in problem.values.items() if name in graph.inputs}
    if stage == "build":
        figure, text = empty_graph(graph, placeholders), "The graph is only a plan: no value exists yet."
    elif stage == "initialise":
        variables = {name: value for name, value in inputs.items() if name not in placeholders}
        figure = fed_graph(evaluate(graph, variables, None), placeholders)
        text = "Variables now hold values, and keep them from run to run. Placeholders wait for data."
    else:
        trace = evaluate(graph, inputs, fetch)
        figure, total = fed_graph(trace, placeholders), sum(bool(node.arguments) for node in graph.nodes)
        text = f"Asking for {graph.labels[fetch]} ran {len(trace.steps) - 1} of {total} operations."
    ui.show(figure, key="feed", on_pick=lambda pick: ui.remember(fetch=pick.value, stage="run"))
    ui.note(f"{text} Click a node to compute just that node.")
    ui.python(
        "import nlpviz\nfrom nlpviz.networks.backprop import evaluate\n\n"
        f"graph = nlpviz.flow_graph({problem.expression!r})\n"
        f"print(evaluate(graph, {inputs}, {fetch}).values)\nnlpviz.plot(graph, placeholders={placeholders})"
    )


def descent(problem: Problem) -> None:
    placeholders = problem.placeholders()
    with ui.settings():
        rate = ui.scale("Learning rate η", [0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1.0, 3.0], 0.1, key="rate")
        steps = ui.slider("Steps", 1, 100, 24, key="steps")
    first = problem.first_values()
    variables = {name: value for name, value in first.items() if name not in placeholders}
    fed = {name: problem.values.get(name, [first[name]]) for name in placeholders}
    run = descend(problem.graph, variables, fed, rate=rate, steps=steps)
    ui.show(descent_stepper(run), key="descent")
    ui.show(descent_curves(run), key="curves")
    if fault := run.passes[-1].fault:
        ui.note(f"Descent stopped at step {len(run.passes) - 1}. {fault.reason}.")
    ui.python(
        "import nlpviz\nfrom nlpviz.networks.descent import descend\n\n"
        f"graph = nlpviz.flow_graph({problem.expression!r})\n"
        f"nlpviz.plot(descend(graph, {variables}, {fed}, rate={rate}, steps={steps}))"
    )
