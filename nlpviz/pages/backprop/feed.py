"""Build and feed: the graph before any value exists, with its variables set, and run for one node."""

from nlpviz import ui
from nlpviz.pages.backprop.inputs import Problem

STAGES = {"build": "1. Build", "initialise": "2. Set the variables", "run": "3. Feed and run"}


def feed(problem: Problem) -> None:
    graph, placeholders = problem.graph, problem.placeholders()
    stage = ui.choice("Stage", STAGES, key="stage", label_visibility="collapsed")
    fetch = ui.pick("fetch", -1, of=graph)
    fetch = fetch if 0 <= fetch < len(graph.nodes) else -1
    inputs = {name: values[0] for name, values in problem.values.items() if name in graph.inputs}
    if stage == "build":
        trace, text = ui.call(graph.evaluate, {}, node=None), "The graph is only a plan: no value exists yet."
    elif stage == "initialise":
        variables = {name: value for name, value in inputs.items() if name not in placeholders}
        trace = ui.call(graph.evaluate, variables, node=None)
        text = "Variables now hold values, and keep them from run to run. Placeholders wait for data."
    else:
        trace = ui.call(graph.evaluate, inputs, node=fetch)
        total = sum(bool(node.arguments) for node in graph.nodes)
        text = f"Asking for {graph.labels[fetch]} ran {len(trace.steps) - 1} of {total} operations."
        if trace.fault:
            text = f"{trace.fault.reason}, so {graph.labels[fetch]} has no value."

    def run_node(pick: ui.Pick) -> None:
        ui.remember(fetch=pick.value, stage="run")

    ui.show(trace, "values", key="feed", placeholders=placeholders, on_pick=run_node)
    ui.note(text)
