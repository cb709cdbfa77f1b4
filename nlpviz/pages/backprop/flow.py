"""Flow: values forward and gradients back, one node a step."""

from nlpviz import ui
from nlpviz.networks.notation import gradient_working, value_working
from nlpviz.pages.backprop.inputs import Problem


def flow(problem: Problem) -> None:
    graph = problem.graph
    trace = ui.call(graph.backpropagate, problem.first_values())
    ui.show(trace, on_pick=lambda pick: ui.remember(node=pick.value), picks_of={"step": graph})
    if 0 <= (node := ui.pick("node", -1, of=graph)) < len(graph.nodes):
        ui.note(". ".join(filter(None, (value_working(trace, node), gradient_working(trace, node)))))
