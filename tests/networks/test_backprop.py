import numpy as np
import pytest
import torch

import nlpviz
from nlpviz.core.errors import InputError
from nlpviz.networks.expressions import backpropagate, flow_graph, read_values


@pytest.mark.parametrize(
    ("expression", "operation", "reason"),
    [
        ("1 + log(x - 2)", "log", "log of zero"),
        ("exp(1 / (x - 2))", "divide", "Division by zero"),
        ("sqrt(-x) + 1", "sqrt", "negative"),
        ("9^9^9^9 + x", "power", "too large"),
        ("1 + sqrt(x - 2)", "sqrt", "slope"),
        ("x + y", "input", "y has been given no value"),
    ],
)
def test_a_fault_is_placed_at_its_node(expression, operation, reason):
    trace = backpropagate(expression, {"x": 2})
    assert trace.graph.nodes[trace.fault.node].operation == operation
    assert reason in trace.fault.reason


@pytest.mark.parametrize(
    ("expression", "message"),
    [
        (" ", "no text"),
        (";", "no expression"),
        ("(x + y", "“\\)”"),
        ("x +", "end of the line"),
        ("x 2", "found “2”"),
        ("print('a')", "print is not one of"),
        ("x.real", "found “.”"),
        ("🙂", "🙂"),
        ("max(x)", "two arguments"),
        ("log x", "write log"),
        ("x = x + 1", "new name"),
        ("h = x + 1; x y", "does not use h"),
        ("1e999", "too large"),
        ("x" + " + x" * 201, "limit of 200"),
        ("(" * 4000 + "x" + ")" * 4000, "nested"),
    ],
    ids=lambda text: text[:20],
)
def test_refusals_name_the_cause(expression, message):
    with pytest.raises(InputError, match=message):
        flow_graph(expression)


def test_a_constant_needs_no_slope():
    trace = backpropagate("x^2 + sqrt(0)", {"x": -3})
    assert trace.fault is None and trace.gradients[0] == -6


def test_values():
    assert read_values("w=−.5; x = [1, 2 3]\nb: 1e2,") == {"w": [-0.5], "x": [1, 2, 3], "b": [100]}
    for text in ("x = 1,5", "x", "x = []", "x = 1, x = 2", "x = nan"):
        with pytest.raises(InputError):
            read_values(text)


def test_lazy_evaluation_needs_only_the_inputs_upstream():
    graph = flow_graph("y = w x; (y - t)^2")
    trace = graph.evaluate({"w": 2, "x": 3}, graph.labels.index("y"))
    assert trace.fault is None
    assert trace.values[np.isfinite(trace.values)].tolist() == [2, 3, 6]


def test_descent_follows_pytorchs_gradients():
    xs, ts = [1.0, 2.0, 3.0], [2.0, 4.0, 7.0]
    descent = flow_graph("(w x - t)^2").descend({"w": 0.0}, {"x": xs, "t": ts}, rate=0.05, steps=7)
    w = torch.zeros((), dtype=torch.float64, requires_grad=True)
    for step in range(7):
        (gradient,) = torch.autograd.grad((w * xs[step % 3] - ts[step % 3]) ** 2, w)
        w = w - 0.05 * gradient
    assert descent.passes[-1].values[0] == pytest.approx(w.item())


@pytest.mark.parametrize(
    ("expression", "inputs", "value", "gradients"),
    [
        ("1/(1+e^(-x))", {"x": 0}, 0.5, [0.25]),
        ("sin(pi x)", {"x": 1}, 0, [-np.pi]),
        ("2πr + pi(r + 1)", {"r": 1}, 4 * np.pi, [3 * np.pi]),
        ("f(x,y) = x y", {"x": 2, "y": 3}, 6, [3, 2]),
        ("g(x) = x^2; f(x; w) = w [g(x) + 1]", {"x": 2, "w": 3}, 15, [12, 5]),
        ("x⁴ + |y| √x + e⁻ˣ", {"x": 1, "y": -2}, 3 + 1 / np.e, [5 - 1 / np.e, -1]),
        ("e x", {"e": 2, "x": 3}, 6, [3, 2]),
        ("e = y - 1; e^2", {"y": 4}, 9, [6]),
    ],
)
def test_mathematics_as_students_write_it(expression, inputs, value, gradients):
    trace = backpropagate(expression, inputs)
    assert trace.values[-1] == pytest.approx(value)
    assert [trace.gradients[trace.graph.inputs[name]] for name in inputs] == pytest.approx(gradients)
    assert flow_graph(expression).check_gradients(inputs).numeric[:, 4] == pytest.approx(gradients)


def test_a_value_may_be_arithmetic():
    assert read_values("x = pi/2, y = [1/4, -e]") == {"x": [np.pi / 2], "y": [0.25, -np.e]}


def test_a_gap_of_zero_is_drawn_as_zero_and_not_as_a_tiny_number():
    check = nlpviz.flow_graph("x^3 + 0 y").check_gradients({"x": 1, "y": 2})
    figure = nlpviz.plot(check)
    x, y, *zeros = figure.data
    assert 10 ** x.y[0] == pytest.approx(0.1**2 / 3)  # h² f‴ / 6, relative to the gradient 3
    assert np.isnan(y.y).all() and len(zeros[-1].x) == len(check.sizes)
    assert (figure.layout.yaxis.tickvals[0], figure.layout.yaxis.ticktext[0]) == (zeros[-1].y[0], "exactly 0")
