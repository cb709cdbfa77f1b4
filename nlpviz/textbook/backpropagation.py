"""Backpropagation (Rumelhart, Hinton and Williams, 1986): the chain rule, once along each edge of a graph.

A flow graph is a list of nodes. Each node takes its arguments from earlier nodes, and the last is the
output f. One pass forward gives every value. One pass back gives every gradient. For f = (x + y) z:

>>> x, y, z = (Node("input", name=name) for name in "xyz")
>>> graph = [x, y, z, Node("add", (0, 1)), Node("multiply", (3, 2))]
>>> gradients, flows = backward(graph, forward(graph, {"x": -2, "y": 5, "z": -4}))
>>> gradients[:3].tolist()  # ∂f/∂x, ∂f/∂y, ∂f/∂z
[-4.0, -4.0, 3.0]
"""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np


class Node(NamedTuple):
    operation: str  # "input", "constant", or a key of OPERATIONS
    arguments: tuple[int, ...] = ()  # the positions of earlier nodes
    name: str = ""
    constant: float = 0.0


# An operation knows two things. On the left is its value y, from its arguments a and b.
# On the right are its local gradients: ∂y/∂a and ∂y/∂b. At a tie, max and min give half to each.
OPERATIONS: dict[str, tuple[Callable, Callable]] = {
    "add":      (lambda a, b: a + b,              lambda a, b, y: [1, 1]),
    "subtract": (lambda a, b: a - b,              lambda a, b, y: [1, -1]),
    "multiply": (lambda a, b: a * b,              lambda a, b, y: [b, a]),
    "divide":   (lambda a, b: a / b,              lambda a, b, y: [1 / b, -y / b]),
    "power":    (lambda a, b: a**b,               lambda a, b, y: [b * a ** (b - 1) if b else 0,
                                                                   y * np.log(a) if y else 0]),
    "max":      (np.maximum,                      lambda a, b, y: np.heaviside([a - b, b - a], 0.5)),
    "min":      (np.minimum,                      lambda a, b, y: np.heaviside([b - a, a - b], 0.5)),
    "negate":   (np.negative,                     lambda a, y: [-1]),
    "abs":      (np.abs,                          lambda a, y: [np.sign(a)]),
    "sqrt":     (np.sqrt,                         lambda a, y: [0.5 / y]),
    "exp":      (np.exp,                          lambda a, y: [y]),
    "log":      (np.log,                          lambda a, y: [1 / a]),
    "sin":      (np.sin,                          lambda a, y: [np.cos(a)]),
    "cos":      (np.cos,                          lambda a, y: [-np.sin(a)]),
    "tanh":     (np.tanh,                         lambda a, y: [1 - y**2]),
    "sigmoid":  (lambda a: 1 / (1 + np.exp(-a)),  lambda a, y: [y * (1 - y)]),
    "relu":     (lambda a: np.maximum(a, 0),      lambda a, y: [1 if a > 0 else 0]),
}  # fmt: skip


def forward(graph: Sequence[Node], inputs: Mapping[str, Any]) -> list[Any]:
    """Each node's value. Its arguments stand earlier in the list, so their values are ready."""
    values = []
    for node in graph:
        if node.operation == "input":
            values.append(np.float64(inputs[node.name]))
        elif node.operation == "constant":
            values.append(np.float64(node.constant))
        else:
            value_of, _ = OPERATIONS[node.operation]
            values.append(value_of(*[values[j] for j in node.arguments]))
    return values


class Flow(NamedTuple):
    """What passes back along one edge, from a node to one of its arguments: local × upstream."""

    node: int
    slot: int  # 0 for the node's first argument, 1 for its second
    argument: int
    local: float  # ∂node/∂argument
    upstream: float  # ∂f/∂node


def backward(graph: Sequence[Node], values: Sequence[float]) -> tuple[np.ndarray, list[Flow]]:
    """∂f/∂x = Σ ∂v/∂x · ∂f/∂v, summed over the nodes v that use x.

    Going from the last node to the first, each node has its whole sum before it passes anything on.
    """
    gradients, flows = np.zeros(len(graph)), []
    gradients[-1] = 1  # ∂f/∂f
    for v in reversed(range(len(graph))):
        if arguments := graph[v].arguments:
            _, local_gradients_of = OPERATIONS[graph[v].operation]
            local = local_gradients_of(*[values[x] for x in arguments], values[v])
            for slot, x in enumerate(arguments):
                gradients[x] += local[slot] * gradients[v]  # += because several nodes may use x
                flows.append(Flow(v, slot, x, float(local[slot]), float(gradients[v])))
    return gradients, flows


def finite_difference(graph: Sequence[Node], inputs: Mapping[str, float], name: str, h: Any) -> Any:
    """∂f/∂x ≈ (f(x + h) − f(x − h)) / 2h. It checks `backward`, but needs two passes for each input."""
    above = forward(graph, {**inputs, name: inputs[name] + h})[-1]
    below = forward(graph, {**inputs, name: inputs[name] - h})[-1]
    return (above - below) / (2 * h)
