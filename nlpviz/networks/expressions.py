"""Typed mathematics to a flow graph, by recursive descent. Nothing typed is ever run as code.

line    = [name ["(" name {"," name} ")"] "="] sum
sum     = product {("+" | "-") product}
product = signed {("*" | "/") signed | power}      (x + y) z and 2x multiply
signed  = ("-" | "+") signed | power
power   = atom ["^" signed]
atom    = number | name | function "(" sum {"," sum} ")" | "(" sum ")"
"""

import math
import re
from collections.abc import Mapping
from itertools import count

from nlpviz.core import limits
from nlpviz.core.errors import InputError
from nlpviz.networks.graph import CONSTANTS, Graph
from nlpviz.networks.notation import NOTATION
from nlpviz.networks.traces import Backprop
from nlpviz.textbook.backpropagation import Node

NUMBER = r"(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][+-]?[0-9]+)?"
NAME = r"[^\W\d]\w*'*"
TOKEN = re.compile(rf"{NUMBER}|{NAME}\(?|\S")  # a name keeps a bracket that touches it
SPELLINGS = str.maketrans({"−": "-", "–": "-", "×": "*", "·": "*", "÷": "/", "π": " π "})
RAISED = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ˣ", "0123456789+-x")
BRACKETS = str.maketrans("[]{}", "()()")
HEAD = re.compile(rf"\s*({NAME})\s*(?:\(\s*({NAME}(?:\s*[,;]\s*{NAME})*)\s*\)\s*)?=")  # f(x, y) =
PLAIN = ("exp", "log", "sqrt", "sin", "cos", "tanh", "sigmoid", "relu", "abs", "max", "min")
FUNCTIONS = {name: name for name in PLAIN} | {"ln": "log", "σ": "sigmoid"}
EXAMPLE = "“w = 0.5, x = [1, 2]”"
DEEPEST = 100  # brackets, signs and powers inside one another


def flow_graph(expression: str) -> Graph:
    """The graph of the last line. Earlier lines, ended by a line break or `;`, name its parts."""
    builder = Builder()
    text = _plain(limits.check_text(expression))
    outputs = [builder.line(line) for line in re.split(r"\n|;(?![^()]*\))", text) if line.strip()]
    if not outputs:
        raise InputError("There is no expression yet: type one, or choose an example.")
    used = {outputs[-1], *(argument for node in builder.nodes for argument in node.arguments)}
    for i, node in enumerate(builder.nodes):
        if i not in used:
            raise InputError(
                f"The last line is the output, and it does not use {node.name or 'an earlier line'}."
            )
    spare = (f"v{k}" for k in count(1) if f"v{k}" not in builder.names)
    *labels, last = (
        n.name or (f"{n.constant:g}" if n.operation == "constant" else next(spare)) for n in builder.nodes
    )
    unnamed_output = builder.nodes[-1].arguments and not builder.nodes[-1].name and "f" not in builder.names
    return Graph(tuple(builder.nodes), (*labels, "f" if unnamed_output else last))


def _plain(text: str) -> str:
    """Signs from a printed page, such as x⁴, |x| and √x, as the grammar writes them."""
    text = text.translate(SPELLINGS | BRACKETS).replace("**", "^")
    text = re.sub(f"[{''.join(map(chr, RAISED))}]+", lambda raised: f"^({raised[0].translate(RAISED)})", text)
    text = re.sub(r"\|([^|]+)\|", r" abs(\1)", text)
    return re.sub(rf"√\s*({NAME}|{NUMBER})(?![\w(])", r" sqrt(\1)", text).replace("√", " sqrt")


def backpropagate(expression: str | Graph, inputs: Mapping[str, float]) -> Backprop:
    """An expression's value, and its gradient with respect to every node that an input can change."""
    return (flow_graph(expression) if isinstance(expression, str) else expression).backpropagate(inputs)


class Builder:
    """One method for each rule of the grammar. Each returns the number of the node that it made."""

    def __init__(self) -> None:
        self.nodes: list[Node] = []
        self.names: dict[str, int] = {}
        self.heads: dict[str, list[str]] = {}  # the arguments of each name that was defined as f(x, y)
        self.tokens: list[str] = []  # what is left of the line, last first
        self.operations = 0

    def line(self, text: str) -> int:
        head = HEAD.match(text)
        name = head[1] if head else ""
        self.tokens = ["", *reversed(TOKEN.findall(text, head.end() if head else 0))]
        result = self.sum(0)
        self.expect("")
        if name in self.names:
            raise InputError(f"{name} is given a value after it is used or defined: choose a new name.")
        if head and head[2]:
            self.heads[name] = re.findall(NAME, head[2])
        if name:
            self.names[name] = result
            self.nodes[result] = self.nodes[result]._replace(name=self.nodes[result].name or name)
        return result

    def sum(self, depth: int) -> int:
        left = self.product(depth)
        while sign := self.take("+", "-"):
            left = self.apply("add" if sign == "+" else "subtract", left, self.product(depth))
        return left

    def product(self, depth: int) -> int:
        left = self.signed(depth)
        while (sign := self.take("*", "/")) or re.match(rf"\(|{NAME}", self.tokens[-1]):
            left = self.apply("divide" if sign == "/" else "multiply", left, self.signed(depth))
        return left

    def signed(self, depth: int) -> int:
        if depth > DEEPEST:
            raise InputError(f"Brackets, signs and powers are nested past the limit of {DEEPEST}.")
        if sign := self.take("-", "+"):
            operand = self.signed(depth + 1)
            return self.apply("negate", operand) if sign == "-" else operand
        base = self.atom(depth)
        return self.apply("power", base, self.signed(depth + 1)) if self.take("^") else base

    def atom(self, depth: int) -> int:
        token = self.tokens.pop()
        if token == "(":
            inner = self.sum(depth + 1)
            self.expect(")")
            return inner
        if token.endswith("(") and token[:-1] in self.heads:
            return self.mention(token[:-1])
        if token.endswith("(") and token[:-1] in CONSTANTS:  # pi(x + 1) multiplies
            self.tokens.append("(")
            token = token[:-1]
        if token.endswith("(") or (token.lower() in FUNCTIONS and self.take("(")):
            return self.call(token.removesuffix("("), depth)
        if token.lower() in FUNCTIONS and token != "σ":
            raise InputError(f"{token} is a function: write {token}(x).")
        if re.fullmatch(NUMBER, token):
            return self.add(Node("constant", constant=finite(token)))
        if re.fullmatch(NAME, token):
            if token not in self.names:
                operation = "constant" if token in CONSTANTS else "input"
                self.names[token] = self.add(Node(operation, name=token, constant=CONSTANTS.get(token, 0.0)))
            return self.names[token]
        raise InputError(f"A number, a name or “(” should stand in place of {quoted(token)}.")

    def mention(self, name: str) -> int:
        """g(x), after the line g(x) = ..., is that line's node."""
        written = ", ".join(self.heads[name])
        for wanted in TOKEN.findall(f"{written})"):
            if not self.take(wanted):
                raise InputError(f"{name} was defined as {name}({written}), and can be used only as that.")
        return self.names[name]

    def call(self, name: str, depth: int) -> int:
        if name.lower() not in FUNCTIONS:
            raise InputError(f"{name} is not one of {', '.join(PLAIN)}; to multiply, write {name} * (…).")
        arguments = [self.sum(depth + 1)]
        while self.take(","):
            arguments.append(self.sum(depth + 1))
        self.expect(")")
        operation = FUNCTIONS[name.lower()]
        if len(arguments) != (wanted := len(NOTATION[operation].rules)):
            takes = "one argument" if wanted == 1 else "two arguments"
            raise InputError(f"{name} takes {takes}, not {len(arguments)}.")
        return self.apply(operation, *arguments)

    def apply(self, operation: str, *arguments: int) -> int:
        self.operations += 1
        if self.operations > limits.EXPRESSION_OPERATIONS:
            raise InputError(
                f"The expression has more than the limit of {limits.EXPRESSION_OPERATIONS} operations."
            )
        return self.add(Node(operation, arguments))

    def add(self, node: Node) -> int:
        self.nodes.append(node)
        return len(self.nodes) - 1

    def take(self, *wanted: str) -> str:
        return self.tokens.pop() if self.tokens[-1] in wanted else ""

    def expect(self, wanted: str) -> None:
        if (found := self.tokens.pop()) != wanted:
            raise InputError(f"Expected an operator or {quoted(wanted)}, and found {quoted(found)}.")


def read_values(text: str) -> dict[str, list[float]]:
    """`w = 0.5, a = pi/2, x = [1, 2, 3]` as each name's numbers."""
    before, *parts = re.split(rf"(?<![^\s,;])({NAME})\s*[=:]", limits.check_length(text).translate(SPELLINGS))
    if before.strip(" \n,;"):
        raise InputError(f"Write values as {EXAMPLE}, not “{before[:20]}”.")
    values: dict[str, list[float]] = {}
    for name, written in zip(parts[::2], parts[1::2], strict=True):
        if name in values:
            raise InputError(f"{name} is given a value twice.")
        written = written.strip(" \n,;")
        is_list = written.startswith("[") and written.endswith("]")
        numbers = [
            _value(each) for each in (re.split(r"[\s,]+", written.strip("[], ")) if is_list else [written])
        ]
        if not all(map(math.isfinite, numbers)):
            raise InputError(f"Write values as {EXAMPLE}, not “{name} = {written[:20]}”.")
        values[name] = numbers
    return values


def _value(text: str) -> float:
    """A number, or arithmetic on numbers and constants. NaN for anything else."""
    if re.fullmatch(rf"[+-]?{NUMBER}", text):
        return finite(text)
    try:
        return float(flow_graph(text).evaluate({}).values[-1])
    except InputError:
        return math.nan


def finite(number: str) -> float:
    if math.isinf(value := float(number)):
        raise InputError(f"{number[:20]} is too large for a number.")
    return value


def quoted(token: str) -> str:
    return f"“{token}”" if token else "the end of the line"
