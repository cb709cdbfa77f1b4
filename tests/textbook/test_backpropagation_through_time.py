from functools import partial

import numpy as np
import pytest
import torch

from nlpviz import gradient_flow
from nlpviz.recurrent.cells import CELLS
from nlpviz.recurrent.through_time import untrained
from nlpviz.textbook import backpropagation_through_time as textbook
from nlpviz.textbook.recurrent_cells import unroll

KINDS = [*((name, "tanh") for name in CELLS), ("rnn", "relu"), ("rnn", "sigmoid")]


def advance(cell, x, s):
    """One step on the whole state as one vector."""
    last = dict.fromkeys(cell.Step._fields) | dict(zip(cell.state, s.split(cell.units), strict=True))
    step = cell(x, cell.Step(**last))
    return torch.cat([getattr(step, name) for name in cell.state])


@pytest.mark.parametrize(("name", "activation"), KINDS)
def test_jacobians_and_gradients_equal_autograd(name, activation):
    options = {"scale": 1.2, "activation": activation, "forget_bias": 1, "init": "gaussian", "seed": 2}
    cell, flow = untrained(name, **options), gradient_flow(name, length=6, **options)
    xs = torch.from_numpy(np.random.default_rng(2).normal(size=(6, 8))).requires_grad_()
    states = [torch.zeros(flow.matrices.shape[1]).double().requires_grad_()]
    for x, ours, norm in zip(xs, flow.matrices[::-1], flow.jacobian[::-1], strict=True):
        theirs = torch.autograd.functional.jacobian(partial(advance, cell, x), states[-1])
        np.testing.assert_allclose(ours, theirs, atol=1e-12)
        assert norm == pytest.approx(np.linalg.norm(theirs, 2))
        states.append(advance(cell, x, states[-1]))

    dh = torch.ones(1, cell.units).double() / cell.units**0.5
    dx, *ds = torch.autograd.grad(dh[0] @ states[-1][: cell.units], [xs, *states])
    to_states, to_inputs = textbook.backpropagate(cell, unroll(cell, xs[:, None]), dh)
    torch.testing.assert_close(to_states, torch.stack(ds[::-1]))
    torch.testing.assert_close(to_inputs, dx.flip(0))
    np.testing.assert_allclose(flow.gradient, torch.stack(ds[::-1]).norm(dim=1))


@pytest.mark.parametrize("view", ["Through time", "Jacobians", "Trained models", "Race"])
def test_a_change_to_the_step_back_changes_the_view(open_page, monkeypatch, view):
    before, step_back = open_page("gradients", {"view": view}).drawn, textbook.step_back
    monkeypatch.setattr(textbook, "step_back", lambda *given: [g / 2 for g in step_back(*given)])
    after = open_page("gradients", {"view": view}).drawn
    changed = after != before
    assert changed and after.keys() == before.keys()
