"""A flow graph, and what can be done with it: evaluation, backpropagation, a check, and gradient descent."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from nlpviz.core.errors import InputError
from nlpviz.core.plotted import Plotted
from nlpviz.networks.notation import NOTATION, TOO_LARGE, fault_working
from nlpviz.networks.traces import Backprop, Descent, Fault, GradientCheck, Step
from nlpviz.textbook.backpropagation import Node, backward, finite_difference, forward

SIZES = 10.0 ** -np.arange(1, 13)  # of the step h in a finite difference
CONSTANTS = {"e": np.e, "pi": np.pi, "π": np.pi}
SKIPPED = Node("constant", constant=np.nan)  # stands for a node that is not needed


@dataclass(frozen=True)
class Graph(Plotted):
    """An expression before any value exists. Arguments come before their users, and the output is last."""

    nodes: tuple[Node, ...]
    labels: tuple[str, ...]  # what to call each node

    @property
    def inputs(self) -> dict[str, int]:
        return {node.name: i for i, node in enumerate(self.nodes) if node.operation == "input"}

    def with_inputs(self, names: Collection[str]) -> "Graph":
        """e and pi are constants, unless they are among these names, as they are once they are given a value."""
        freed = {name: CONSTANTS[name] for name in names if name in CONSTANTS}
        nodes = tuple(
            Node("input", name=node.name) if freed.get(node.name) == node.constant else node
            for node in self.nodes
        )
        return replace(self, nodes=nodes) if freed else self

    @np.errstate(all="ignore")  # a result that is not a number becomes a fault at its node
    def evaluate(self, inputs: Mapping[str, float], node: int | None = -1) -> Backprop:
        """Lazy evaluation: compute one node and only what it needs; or, with None, only set the inputs."""
        if (graph := self.with_inputs(inputs)) != self:
            return graph.evaluate(inputs, node)
        needed = {i for name, i in self.inputs.items() if name in inputs}  # these hold their values anyway
        if node is not None:
            needed.add(node % len(self.nodes))
        for i in reversed(range(len(self.nodes))):
            needed.update(self.nodes[i].arguments if i in needed else ())
        nodes = [each if i in needed else SKIPPED for i, each in enumerate(self.nodes)]
        computed = np.array(forward(nodes, {name: inputs.get(name, np.nan) for name in self.inputs}))

        # The trace takes the inputs first, and ends at the first value that is not a number.
        values, steps, fault = np.full(len(nodes), np.nan), [Step("feed", 0)], None
        for i in sorted(needed, key=lambda i: (bool(nodes[i].arguments), i)):
            if nodes[i].arguments:
                steps.append(Step("forward", i))
            if not np.isfinite(computed[i]):
                fault = Fault(i, _why_undefined(nodes[i], computed[i], values))
                break
            values[i] = computed[i]
        return Backprop(self, values, np.full(len(nodes), np.nan), (), tuple(steps), fault)

    @np.errstate(all="ignore")
    def backpropagate(self, inputs: Mapping[str, float]) -> Backprop:
        """The output's value, and its gradient with respect to every node that an input can change."""
        if (trace := self.evaluate(inputs)).fault:
            return trace
        gradients, all_flows = backward(trace.graph.nodes, list(trace.values))
        varies: list[bool] = []  # constants need no gradient
        for node in trace.graph.nodes:
            varies.append(node.operation == "input" or any(varies[j] for j in node.arguments))
        gradients[:-1] = np.where(varies, gradients, np.nan)[:-1]

        # The trace ends at the first sum that is not a number.
        steps, flows, fault = [*trace.steps, Step("seed", len(self.nodes) - 1)], [], None
        sums = np.zeros(len(self.nodes))
        for flow in (each for each in all_flows if varies[each.argument]):
            if steps[-1] != Step("backward", flow.node):
                steps.append(Step("backward", flow.node))
            sums[flow.argument] += flow.local * flow.upstream
            if not np.isfinite(sums[flow.argument]):
                gradients[: flow.node] = np.nan
                fault = Fault(flow.node, "The slope here is infinite or undefined")
                break
            flows.append(flow)
        return replace(trace, gradients=gradients, flows=tuple(flows), steps=tuple(steps), fault=fault)

    @np.errstate(all="ignore")
    def check_gradients(self, inputs: Mapping[str, float]) -> GradientCheck:
        """Nudge each input both ways. A large h measures curvature too, and a tiny h only rounding."""
        if (trace := self.backpropagate(inputs)).fault:
            raise InputError(fault_working(trace, trace.fault))
        nodes, names = trace.graph.nodes, trace.graph.inputs
        if not names:
            raise InputError("The expression has no inputs, so there is no gradient to check.")
        numeric = np.array([finite_difference(nodes, inputs, name, SIZES) for name in names])
        numeric[~np.isfinite(numeric)] = np.nan
        analytic = trace.gradients[list(names.values())]
        errors = np.abs(numeric - analytic[:, None]) / np.maximum(np.abs(analytic), 1)[:, None]
        return GradientCheck(tuple(names), analytic, SIZES, numeric, errors)

    def descend(
        self,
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
        nodes, passes = self.with_inputs([*variables, *placeholders]).inputs, []
        theta = {name: value for name, value in variables.items() if name in nodes}
        for t in range(steps + 1):
            fed = {name: values[t % len(values)] for name, values in placeholders.items()}
            passes.append(trace := self.backpropagate(theta | fed))
            if trace.fault:
                break
            theta = {name: theta[name] - rate * float(trace.gradients[nodes[name]]) for name in theta}
        return Descent(tuple(theta), rate, tuple(passes))


def _why_undefined(node: Node, value: float, values: np.ndarray) -> str:
    if node.operation == "input":
        return f"{node.name} {'is too large for a number' if np.isinf(value) else 'has been given no value'}"
    overflow = np.isinf(value) and values[list(node.arguments)].all()
    return TOO_LARGE if overflow else NOTATION[node.operation].undefined
