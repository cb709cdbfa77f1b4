"""The operations of a flow graph, each with its derivative under it."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np


class Operation(NamedTuple):
    symbol: str
    written: str  # in terms of its arguments {a} and {b}
    forward: Callable[..., Any]
    local: Callable[..., tuple[Any, ...]]  # given the arguments and the result y: ∂y/∂argument, for each
    rules: tuple[str, ...]  # the same in symbols
    undefined: str = "The result is too large for a number"


def share(a: float, b: float) -> float:
    """All of the gradient goes to the larger; a tie splits it."""
    return 0.5 if a == b else float(a > b)


# fmt: off
OPERATIONS = {
    "add": Operation(
        "+", "{a} + {b}", lambda a, b: a + b,
        lambda a, b, y: (1, 1), ("1", "1")),
    "subtract": Operation(
        "−", "{a} − {b}", lambda a, b: a - b,
        lambda a, b, y: (1, -1), ("1", "−1")),
    "multiply": Operation(
        "×", "{a} × {b}", lambda a, b: a * b,
        lambda a, b, y: (b, a), ("{b}", "{a}")),
    "divide": Operation(
        "÷", "{a} / {b}", lambda a, b: a / b,
        lambda a, b, y: (1 / b, -y / b), ("1 / {b}", "−{a} / {b}²"),
        "Division by zero"),
    "power": Operation(
        "^", "{a} ^ {b}", lambda a, b: a**b,
        lambda a, b, y: (b * a ** (b - 1) if b else 0, y * np.log(a) if y else 0),
        ("{b} {a} ^ ({b} − 1)", "{y} log {a}"),
        "A fractional power of a negative number, or a negative power of zero"),
    "negate": Operation(
        "neg", "−{a}", lambda a: -a,
        lambda a, y: (-1,), ("−1",)),
    "exp": Operation(
        "exp", "exp({a})", np.exp,
        lambda a, y: (y,), ("{y}",)),
    "log": Operation(
        "log", "log({a})", np.log,
        lambda a, y: (1 / a,), ("1 / {a}",),
        "The log of zero or less"),
    "sqrt": Operation(
        "√", "√{a}", np.sqrt,
        lambda a, y: (0.5 / y,), ("1 / (2 {y})",),
        "The square root of a negative number"),
    "sin": Operation(
        "sin", "sin({a})", np.sin,
        lambda a, y: (np.cos(a),), ("cos {a}",)),
    "cos": Operation(
        "cos", "cos({a})", np.cos,
        lambda a, y: (-np.sin(a),), ("−sin {a}",)),
    "tanh": Operation(
        "tanh", "tanh({a})", np.tanh,
        lambda a, y: (1 - y**2,), ("1 − {y}²",)),
    "sigmoid": Operation(
        "σ", "σ({a})", lambda a: 1 / (1 + np.exp(-a)),
        lambda a, y: (y * (1 - y),), ("{y} (1 − {y})",)),
    "relu": Operation(
        "relu", "relu({a})", lambda a: np.maximum(a, 0),
        lambda a, y: (a > 0,), ("[{a} > 0]",)),
    "abs": Operation(
        "abs", "|{a}|", abs,
        lambda a, y: (np.sign(a),), ("sign {a}",)),
    "max": Operation(
        "max", "max({a}, {b})", np.maximum,
        lambda a, b, y: (share(a, b), share(b, a)), ("[{a} > {b}]", "[{b} > {a}]")),
    "min": Operation(
        "min", "min({a}, {b})", np.minimum,
        lambda a, b, y: (share(b, a), share(a, b)), ("[{a} < {b}]", "[{b} < {a}]")),
}
# fmt: on
