"""How a flow graph's arithmetic is written: in symbols, and then in numbers."""

import math
from typing import NamedTuple

from nlpviz.networks.traces import Backprop, Fault, Step
from nlpviz.textbook.backpropagation import Flow

TOO_LARGE = "The result is too large for a number"
NO_POWER = "A fractional power of a negative number, or a negative power of zero"


class Notation(NamedTuple):
    symbol: str
    written: str  # in terms of the arguments {a} and {b}
    rules: tuple[str, ...]  # each argument's local gradient, in which {y} is the result
    undefined: str = TOO_LARGE


NOTATION = {
    "add": Notation("+", "{a} + {b}", ("1", "1")),
    "subtract": Notation("−", "{a} − {b}", ("1", "−1")),
    "multiply": Notation("×", "{a} × {b}", ("{b}", "{a}")),
    "divide": Notation("÷", "{a} / {b}", ("1 / {b}", "−{a} / {b}²"), "Division by zero"),
    "power": Notation("^", "{a} ^ {b}", ("{b} {a} ^ ({b} − 1)", "{y} log {a}"), NO_POWER),
    "max": Notation("max", "max({a}, {b})", ("[{a} > {b}]", "[{b} > {a}]")),
    "min": Notation("min", "min({a}, {b})", ("[{a} < {b}]", "[{b} < {a}]")),
    "negate": Notation("neg", "−{a}", ("−1",)),
    "abs": Notation("abs", "|{a}|", ("sign {a}",)),
    "sqrt": Notation("√", "√{a}", ("1 / (2 {y})",), "The square root of a negative number"),
    "exp": Notation("exp", "exp({a})", ("{y}",)),
    "log": Notation("log", "log({a})", ("1 / {a}",), "The log of zero or less"),
    "sin": Notation("sin", "sin({a})", ("cos {a}",)),
    "cos": Notation("cos", "cos({a})", ("−sin {a}",)),
    "tanh": Notation("tanh", "tanh({a})", ("1 − {y}²",)),
    "sigmoid": Notation("σ", "σ({a})", ("{y} (1 − {y})",)),
    "relu": Notation("relu", "relu({a})", ("[{a} > 0]",)),
}


def number(value: float, digits: int = 3) -> str:
    digits = 5 if 10 <= abs(value) < 1e5 and value == round(value) else digits
    return f"{value + 0.0:.{digits}g}".replace("e-0", "e-").replace("e+0", "e").replace("-", "−")


def operand(value: float) -> str:
    return f"({number(value)})" if value < 0 else number(value)


def value_working(trace: Backprop, i: int) -> str:
    """v1 = x + y = (−2) + 5 = 3"""
    node, labels = trace.graph.nodes[i], trace.graph.labels
    sides = [labels[i]]
    if node.arguments:
        written = NOTATION[node.operation].written
        sides.append(written.format(a=labels[node.arguments[0]], b=labels[node.arguments[-1]]))
        a, b = trace.values[[node.arguments[0], node.arguments[-1]]]
        if math.isfinite(a) and math.isfinite(b):
            spell = number if written.endswith((")", "|")) else operand
            sides.append(written.format(a=spell(a), b=spell(b)))
    if math.isfinite(trace.values[i]):
        sides.append(number(trace.values[i]))
    return " = ".join(sides)


def fault_working(trace: Backprop, fault: Fault) -> str:
    return f"{fault.reason}, at {value_working(trace, fault.node)}."


def local_rule(trace: Backprop, flow: Flow) -> str:
    """An edge's local gradient in symbols."""
    node, labels = trace.graph.nodes[flow.node], trace.graph.labels
    a, b = labels[node.arguments[0]], labels[node.arguments[-1]]
    return NOTATION[node.operation].rules[flow.slot].format(a=a, b=b, y=labels[flow.node])


def gradient_working(trace: Backprop, i: int) -> str:
    """The chain rule at one node: a term for each of its users."""
    labels, flows = trace.graph.labels, [flow for flow in trace.flows if flow.argument == i]
    left = f"∂{labels[-1]}/∂{labels[i]}"
    if not flows or math.isnan(trace.gradients[i]):
        return f"{left} = 1" if trace.gradients[i] == 1 else ""
    symbols = " + ".join(f"∂{labels[f.node]}/∂{labels[i]} × ∂{labels[-1]}/∂{labels[f.node]}" for f in flows)
    numbers = " + ".join(f"{operand(f.local)} × {operand(f.upstream)}" for f in flows)
    return f"{left} = {symbols} = {numbers} = {number(trace.gradients[i])}"


def caption(trace: Backprop, step: Step) -> str:
    labels = trace.graph.labels
    if trace.fault and step == trace.steps[-1]:
        return fault_working(trace, trace.fault)
    if step.direction == "feed":
        return "The inputs have their values. Nothing else is computed yet."
    if step.direction == "forward":
        return f"Forward: {value_working(trace, step.node)}"
    if step.direction == "seed":
        return f"The backward pass starts at the output: ∂{labels[-1]}/∂{labels[-1]} = 1"
    passed = []
    for flow in (each for each in trace.flows if each.node == step.node):
        rule = local_rule(trace, flow)
        product = f"{f'({rule})' if ' ' in rule else rule} × {operand(flow.upstream)}"
        passed.append(f"{labels[flow.argument]} gets {product} = {number(flow.local * flow.upstream)}")
    return f"Back through {labels[step.node]}: {', and '.join(passed)}"
