"""Backpropagation (Rumelhart, Hinton and Williams, 1986): the chain rule, once along each edge."""

from collections.abc import Mapping

import numpy as np

from nlpviz.networks.expressions import flow_graph
from nlpviz.networks.operations import OPERATIONS
from nlpviz.networks.traces import Backprop, Fault, Flow, GradientCheck, Graph, Step

SIZES = 10.0 ** -np.arange(1, 13)


def backpropagate(graph: Graph | str, inputs: Mapping[str, float]) -> Backprop:
    """The output's value, and its gradient with respect to every node that an input can change."""
    graph = flow_graph(graph) if isinstance(graph, str) else graph
    trace = evaluate(graph, inputs, len(graph.nodes) - 1)
    if trace.fault:
        return trace
    gradients, flows, steps, fault = backward(graph, trace.values)
    return Backprop(graph, trace.values, gradients, tuple(flows), (*trace.steps, *steps), fault)


def evaluate(graph: Graph, inputs: Mapping[str, float], wanted: int | None) -> Backprop:
    """Lazy evaluation: compute one node and only what it needs; or, if none is wanted, only set the inputs."""
    needed = {graph.inputs[name] for name in inputs if name in graph.inputs} if wanted is None else {wanted}
    for i in reversed(range(len(graph.nodes))):
        needed.update(graph.nodes[i].arguments if i in needed else ())
    values, steps, fault = forward(graph, inputs, needed)
    return Backprop(graph, values, np.full_like(values, np.nan), (), tuple(steps), fault)


@np.errstate(all="ignore")  # a result that is not a number becomes a fault at its node
def forward(
    graph: Graph, inputs: Mapping[str, float], needed: set[int]
) -> tuple[np.ndarray, list[Step], Fault | None]:
    values, steps = np.full(len(graph.nodes), np.nan), [Step("feed", 0)]
    for i in sorted(needed, key=lambda i: (bool(graph.nodes[i].arguments), i)):  # inputs first
        node = graph.nodes[i]
        if node.operation == "input" and node.name not in inputs:
            return values, steps, Fault(i, f"{node.name} has been given no value")
        if not node.arguments:
            values[i] = inputs[node.name] if node.operation == "input" else node.constant
            continue
        steps.append(Step("forward", i))
        operation, arguments = OPERATIONS[node.operation], values[list(node.arguments)]
        if not np.isfinite(y := operation.forward(*arguments)):
            overflow = np.isinf(y) and arguments.all()
            return (
                values,
                steps,
                Fault(i, "The result is too large for a number" if overflow else operation.undefined),
            )
        values[i] = y
    return values, steps, None


@np.errstate(all="ignore")
def backward(graph: Graph, values: np.ndarray) -> tuple[np.ndarray, list[Flow], list[Step], Fault | None]:
    varies: list[bool] = []  # constants need no gradient
    for node in graph.nodes:
        varies.append(node.operation == "input" or any(varies[j] for j in node.arguments))

    output = len(graph.nodes) - 1
    gradients = np.where(varies, 0.0, np.nan)
    gradients[output] = 1.0
    flows: list[Flow] = []
    steps = [Step("seed", output)]
    # In reverse order, every user of a node has added its share before the node passes the sum on.
    for i, node in reversed(list(enumerate(graph.nodes))):
        if not (node.arguments and varies[i]):
            continue
        steps.append(Step("backward", i))
        operation = OPERATIONS[node.operation]
        names = dict(zip("yab", (graph.labels[j] for j in (i, *node.arguments)), strict=False))
        locals_ = operation.local(*values[list(node.arguments)], values[i])
        for slot, (j, local) in enumerate(zip(node.arguments, locals_, strict=True)):
            if not varies[j]:
                continue
            gradients[j] += local * gradients[i]
            if not np.isfinite(gradients[j]):
                gradients[:i] = np.nan
                return gradients, flows, steps, Fault(i, "The slope here is infinite or undefined")
            flows.append(
                Flow(i, slot, j, float(local), float(gradients[i]), operation.rules[slot].format(**names))
            )
    return gradients, flows, steps, None


@np.errstate(all="ignore")
def check_gradients(trace: Backprop) -> GradientCheck:
    """Nudge each input both ways. A large h measures curvature too, and a tiny h only rounding."""
    graph, inputs = trace.graph, list(trace.graph.inputs.values())
    nudges = np.multiply.outer(
        np.eye(len(inputs)), np.multiply.outer([1, -1], SIZES)
    )  # (input, nudged, side, size)
    values: list[np.ndarray] = []  # every nudged pass at once
    for i, node in enumerate(graph.nodes):
        if node.arguments:
            values.append(OPERATIONS[node.operation].forward(*(values[j] for j in node.arguments)))
        else:
            values.append(
                trace.values[i] + (nudges[inputs.index(i)] if i in inputs else np.zeros(nudges.shape[1:]))
            )
    numeric = (values[-1][:, 0] - values[-1][:, 1]) / (2 * SIZES)
    numeric[~np.isfinite(numeric)] = np.nan
    analytic = trace.gradients[inputs]
    errors = np.abs(numeric - analytic[:, None]) / np.maximum(np.abs(analytic), 1)[:, None]
    return GradientCheck(tuple(graph.inputs), analytic, SIZES, numeric, errors)
