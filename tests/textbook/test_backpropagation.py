import doctest

import pytest
import torch

from nlpviz import backpropagate
from nlpviz.textbook import backpropagation

CASES = {
    "(x + y) z": lambda x, y, z: (x + y) * z,
    "x^y + y**z^2": lambda x, y, z: x**y + y ** (z**2),
    "-x^2 + 2^-y − z²": lambda x, y, z: -(x**2) + 2**-y - z**2,
    "x / y / z - x - y": lambda x, y, z: x / y / z - x - y,
    "2x y·z + 1e-1x": lambda x, y, z: 2 * x * y * z + 0.1 * x,
    "h = tanh(x y); k = h h\nσ(k + h z)": lambda x, y, z: (
        (x * y).tanh() ** 2 + (x * y).tanh() * z
    ).sigmoid(),
    "exp(z) ln(x) sqrt(y) + Sin (x) cos(z)": lambda x, y, z: z.exp() * x.log() * y.sqrt() + x.sin() * z.cos(),
    "max(x, y) min(y, z) + relu(z) + relu(x) + abs(z)": lambda x, y, z: y * z + z.relu() + x.relu() + z.abs(),
}
VALUES = {"x": 0.7, "y": 1.3, "z": -0.4}


@pytest.mark.parametrize("expression", CASES)
def test_equals_pytorch_and_finite_differences(expression):
    leaves = {name: torch.tensor(v, dtype=torch.float64, requires_grad=True) for name, v in VALUES.items()}
    expected = CASES[expression](**leaves)
    expected.backward()
    trace = backpropagate(expression, VALUES)
    assert trace.values[-1] == pytest.approx(expected.item())
    for name, node in trace.graph.inputs.items():
        assert trace.gradients[node] == pytest.approx(leaves[name].grad.item())
    assert trace.graph.check_gradients(VALUES).errors[:, 4].max() < 1e-8


def test_a_node_used_twice_sums_its_edges():
    trace = backpropagate("x * x + x", {"x": 3})
    assert [f.local * f.upstream for f in trace.flows if f.argument == 0] == [1, 3, 3]
    assert trace.gradients[0] == 7


def test_a_tie_and_a_kink_follow_pytorch():
    x, y = (torch.zeros((), requires_grad=True) for _ in "xy")
    (torch.maximum(x, y) + 3 * torch.minimum(x, y) + x.relu() + y.abs()).backward()
    trace = backpropagate("max(x, y) + 3 min(x, y) + relu(x) + abs(y)", {"x": 0, "y": 0})
    assert trace.gradients[:2].tolist() == [x.grad, y.grad]


def test_the_docstrings_example_runs():
    assert doctest.testmod(backpropagation) == (0, 4)


def test_a_wrong_derivative_changes_the_views(open_page, monkeypatch):
    assert any("All agree" in note for note in open_page("backprop", {"view": "Check"}).notes)
    right = open_page("backprop").drawn
    monkeypatch.setitem(backpropagation.OPERATIONS, "multiply", (lambda a, b: a * b, lambda a, b, y: [a, b]))
    assert open_page("backprop").drawn != right
    assert any("Some differ" in note for note in open_page("backprop", {"view": "Check"}).notes)
