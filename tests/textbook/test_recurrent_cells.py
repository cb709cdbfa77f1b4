import inspect
import math
import textwrap

import pytest
import torch
from torch import nn

from nlpviz.nn.training import seeded
from nlpviz.recurrent.cells import CELLS, set_forget_bias
from nlpviz.recurrent.network import RecurrentNetwork
from nlpviz.textbook import recurrent_cells
from nlpviz.textbook.lstm_variants import CoupledCell, PeepholeCell
from nlpviz.textbook.recurrent_cells import GRUCell, GRUStep, LSTMCell, stacked, unroll


def working(cell, xs):
    return stacked(unroll(cell, xs)[1:])


def sigmoid(z):
    return 1 / (1 + math.exp(-z))


def hidden(cell, xs):
    return working(cell, xs).hidden


def fill(parameter, values):
    parameter.data = torch.tensor(values, dtype=torch.float32)


@pytest.mark.parametrize("bidirectional", [False, True])
@pytest.mark.parametrize("layers", [1, 3])
@pytest.mark.parametrize(
    ("cell", "activation"), [("lstm", "tanh"), ("peephole", "tanh"), ("rnn", "tanh"), ("rnn", "relu")]
)
def test_networks_equal_pytorchs(cell, activation, layers, bidirectional):
    shape = {"bidirectional": bidirectional}
    with seeded(1):
        ours = RecurrentNetwork(
            alphabet="?abc", labels="01", cell=cell, units=5, layers=layers, activation=activation, **shape
        )
        theirs = (
            nn.RNN(32, 5, layers, activation, **shape) if cell == "rnn" else nn.LSTM(32, 5, layers, **shape)
        )
        ids = torch.randint(4, (30, 3))
    order = [0] if cell == "rnn" else [1, 0, 3, 2]  # f i o C~ as PyTorch's i f g o
    for mine, (w_x, w_h, b_x, b_h) in zip(ours.cells, theirs.all_weights, strict=True):
        W, b = (torch.cat([p.split(5)[i] for i in order]) for p in (mine.affine.weight, mine.affine.bias))
        w_h.data, w_x.data, b_x.data, b_h.data = W[:, :5].contiguous(), W[:, 5:].contiguous(), b, 0 * b
    torch.testing.assert_close(ours(ids)[0], ours.readout(theirs(ours.embedding(ids))[0]))


def test_peepholes_by_hand():
    cell = PeepholeCell(1, 1)
    fill(cell.affine.weight, [[0.1, 0.2], [0.3, -0.4], [0.5, 0.6], [-0.7, 0.8]])
    fill(cell.affine.bias, [0, 0, 0, 0])
    fill(cell.peepholes, [[1.0], [-2.0], [3.0]])
    h = c = 0
    steps = working(cell, torch.tensor([1.0, -2, 3]).view(3, 1, 1))
    for t, x in enumerate([1, -2, 3]):
        f, i = sigmoid(0.1 * h + 0.2 * x + c), sigmoid(0.3 * h - 0.4 * x - 2 * c)
        c = f * c + i * math.tanh(-0.7 * h + 0.8 * x)
        h = sigmoid(0.5 * h + 0.6 * x + 3 * c) * math.tanh(c)
        assert [
            value[t].item() for value in (steps.forget, steps.input, steps.cell, steps.hidden)
        ] == pytest.approx([f, i, c, h], abs=1e-6)


def test_coupled_is_an_lstm_whose_input_gate_mirrors_its_forget_gate():
    with seeded(0):
        coupled, lstm, xs = CoupledCell(3, 4), LSTMCell(3, 4), torch.randn(20, 2, 3)
    for source, target in zip(coupled.parameters(), lstm.parameters(), strict=True):
        target.data = torch.cat([source[:4], -source[:4], source[4:]])
    torch.testing.assert_close(hidden(coupled, xs), hidden(lstm, xs))


def test_gru_by_hand_resets_before_the_matrix_product():
    cell = GRUCell(1, 2)
    fill(cell.gates.weight, [[0, 0, 1], [0, 0, -1], [0, 0, 2], [0, 0, -2]])
    fill(cell.gates.bias, [0, 0, 0, 0])
    fill(cell.affine.weight, [[0, 1, 0.5], [1, 0, 0]])  # each unit's candidate reads the other unit
    fill(cell.affine.bias, [0, 0])
    x = torch.ones(1, 1)
    step = cell(x, GRUStep(None, None, None, torch.tensor([[0.3, -0.6]])))
    first = (1 - sigmoid(1)) * 0.3 + sigmoid(1) * math.tanh(sigmoid(-2) * -0.6 + 0.5)
    second = (1 - sigmoid(-1)) * -0.6 + sigmoid(-1) * math.tanh(sigmoid(2) * 0.3)
    assert step.hidden[0].tolist() == pytest.approx([first, second])


@pytest.mark.parametrize("diagonal", [True, False])
def test_gru_equals_pytorchs_only_where_reset_and_product_commute(diagonal):
    with seeded(0):
        ours, theirs, xs = GRUCell(3, 4), nn.GRU(3, 4), torch.randn(20, 2, 3)
    if diagonal:
        ours.affine.weight.data[:, :4] *= torch.eye(4)
    W, b = (
        torch.cat([g[4:], -g[:4], a])
        for g, a in zip(ours.gates.parameters(), ours.affine.parameters(), strict=True)
    )
    w_x, w_h, b_x, b_h = theirs.all_weights[0]
    w_h.data, w_x.data, b_x.data, b_h.data = W[:, :4].contiguous(), W[:, 4:].contiguous(), b, 0 * b
    assert torch.allclose(hidden(ours, xs), theirs(xs)[0], atol=1e-5) == diagonal


@pytest.mark.parametrize("name", ["lstm", "peephole", "coupled", "gru"])
def test_forget_bias_sets_the_share_kept(name):
    cell = CELLS[name](3, 4)
    set_forget_bias(cell, 2.0)
    step = working(cell, torch.zeros(1, 1, 3))
    kept = 1 - step.update if name == "gru" else step.forget
    assert kept[0, 0].tolist() == pytest.approx([sigmoid(2)] * 4)


@pytest.mark.parametrize(
    ("cell", "gate", "page", "view"),
    [
        *((LSTMCell, "f * ", "gates", {"view": view}) for view in ("Gates", "Cell", "Clamp", "Compare")),
        (GRUCell, "r * ", "gates", {"model": "gru"}),
        (LSTMCell, "f * ", "gradients", {"view": "Through time"}),
    ],
)
def test_deleting_a_gate_changes_the_view(open_page, monkeypatch, cell, gate, page, view):
    before = open_page(page, view).drawn
    source, names = textwrap.dedent(inspect.getsource(cell.forward)), dict(vars(recurrent_cells))
    assert f"{gate}last." in source
    exec(source.replace(f"{gate}last.", "last."), names)
    monkeypatch.setattr(cell, "forward", names["forward"])
    after = open_page(page, view).drawn
    changed = after != before
    assert changed and after.keys() == before.keys()
