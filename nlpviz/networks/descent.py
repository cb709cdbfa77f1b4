"""What an optimiser does with a graph: feed the placeholders, find the gradients, move the variables."""

from collections.abc import Mapping, Sequence

from nlpviz.core.errors import InputError
from nlpviz.networks.backprop import backpropagate
from nlpviz.networks.traces import Descent, Graph


def descend(
    graph: Graph,
    variables: Mapping[str, float],
    placeholders: Mapping[str, Sequence[float]],
    *,
    rate: float = 0.1,
    steps: int = 20,
) -> Descent:
    """θ ← θ − η ∂J/∂θ. Each step feeds the placeholders their next values. A fault ends the run."""
    if len({len(values) for values in placeholders.values()} - {1}) > 1:
        counts = ", ".join(f"{name} has {len(values)}" for name, values in placeholders.items())
        raise InputError(f"Placeholders need equally many values, or just one: {counts}.")
    theta = {name: value for name, value in variables.items() if name in graph.inputs}
    passes = []
    for t in range(steps + 1):
        fed = {name: values[t % len(values)] for name, values in placeholders.items()}
        passes.append(trace := backpropagate(graph, theta | fed))
        if trace.fault:
            break
        theta = {
            name: value - rate * float(trace.gradients[graph.inputs[name]]) for name, value in theta.items()
        }
    return Descent(tuple(theta), rate, tuple(passes))
