"""Backpropagation through time: ∂J/∂s_t = ∂J/∂s_{t+1} · ∂s_{t+1}/∂s_t, once for every step back."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from nlpviz.core import limits
from nlpviz.core.errors import InputError
from nlpviz.nn.training import seeded
from nlpviz.recurrent.cells import Cell, new_cell, set_forget_bias, unroll
from nlpviz.recurrent.jacobians import jacobians
from nlpviz.recurrent.network import RecurrentNetwork
from nlpviz.recurrent.reading import Model, network_of
from nlpviz.recurrent.traces import Floats, GradientFlow, Reach

UNITS, INPUTS, LONGEST = 24, 8, 200
INITIALISATIONS = ("gaussian", "orthogonal", "identity")


class Pass(NamedTuple):
    to_states: Floats  # ‖∂J/∂s_t‖ for t = T … 1
    to_inputs: Floats  # ‖∂J/∂x_t‖ for t = T … 1


def advance(cell: Cell, x: Tensor, s: Tensor) -> Tensor:
    """One step on the whole memory as one vector s: h, or [h, C] in an LSTM."""
    last = cell.start(s)._replace(**dict(zip(cell.memory, s.split(cell.units, -1), strict=True)))
    step = cell(x, last)
    return torch.cat([getattr(step, name) for name in cell.memory], -1)


@torch.enable_grad()
def backpropagate(cell: Cell, xs: Tensor, loss: Callable[[Tensor], Tensor]) -> Pass:
    """Forwards over inputs (time, input), and back from J = loss(h_T) by autograd, which forms no Jacobian."""
    xs = xs.detach().requires_grad_()
    states = [xs.new_zeros(1, cell.units * len(cell.memory))]
    for x in xs:
        states.append(advance(cell, x[None], states[-1]))
    dx, *ds = torch.autograd.grad(loss(states[-1][0, : cell.units]), [xs, *states[1:]])
    return Pass(_norms(torch.cat(ds).numpy()[::-1]), _norms(dx.numpy()[::-1]))


def _norms(rows: Floats) -> Floats:
    return np.hypot.reduce(rows, 1, np.float64)  # hypot keeps 1e-200 from rounding to zero


def recurrent_matrix(cell: Cell) -> Tensor:
    """The weights from h_{t-1} to the new content: h_t in the vanilla cell, or else the candidate."""
    return cell.affine.weight[-cell.units :, : cell.units]


def untrained(name: str, *, scale: float, activation: str, forget_bias: float, init: str, seed: int) -> Cell:
    """Every kind of cell gets the same recurrent matrix for the same seed."""
    if init not in INITIALISATIONS:
        raise InputError(f"There is no initialisation “{init}”: choose from {', '.join(INITIALISATIONS)}.")
    with seeded(seed):
        W = torch.randn(UNITS, UNITS) / UNITS**0.5  # its eigenvalues fill about the unit disc
        cell = new_cell(name, INPUTS, UNITS, activation).requires_grad_(False)
        for matrix in (p for p in cell.parameters() if p.shape[-1] == UNITS + INPUTS):
            matrix[:, :UNITS].normal_(0, scale / UNITS**0.5)
        for key, vector in cell.named_parameters():
            if key.endswith("bias"):
                vector.zero_()
            elif key == "peepholes":
                vector.normal_(0, 0.1)
    W = {"gaussian": W, "orthogonal": torch.linalg.qr(W).Q, "identity": torch.eye(UNITS)}[init]
    recurrent_matrix(cell).copy_(scale * W)
    set_forget_bias(cell, forget_bias)
    return cell.double()


def gradient_flow(
    cell: str = "rnn",
    *,
    length: int = 60,
    scale: float = 1.0,
    activation: str = "tanh",
    forget_bias: float = 3.0,
    init: str = "gaussian",
    seed: int = 0,
) -> GradientFlow:
    """An untrained cell reads random inputs, and a gradient of norm 1 is sent back from its last state."""
    if not 1 <= length <= LONGEST:
        raise InputError(f"The length is {length:,}, and must be from 1 to {LONGEST}.")
    model = untrained(cell, scale=scale, activation=activation, forget_bias=forget_bias, init=init, seed=seed)
    xs = torch.from_numpy(np.random.default_rng(seed).normal(size=(length, INPUTS)))
    with torch.inference_mode():
        steps = unroll(model, xs[:, None])
    if not steps.hidden.isfinite().all():
        raise InputError("The state itself overflowed on the way forward: lower the weight scale.")
    chain = jacobians(model, steps)[::-1]
    g = [(np.arange(chain.shape[1]) < UNITS) / UNITS**0.5]  # ∂J/∂s_T, for J = Σ h_T / √units
    for jacobian in chain:
        g.append(g[-1] @ jacobian)
    return GradientFlow(cell, _norms(np.array(g)), chain, recurrent_matrix(model).numpy())


def reach(text: str, model: Model = "lstm") -> Reach:
    """How far back a trained language model's gradient gets, for J = the surprise at the last character."""
    network = network_of(model)
    if len(limits.check_text(text)) < 2:
        raise InputError("The text needs two characters: one to read and one to predict.")
    if network.layers > 1 or not network.predicts_next:
        raise InputError("This needs a network of one layer that predicts the next character.")
    ids = network.encode(text)
    back = backpropagate(network.cells[0], network.embedding(ids[:-1]), surprise(network, int(ids[-1])))
    return Reach(network.cell, text, *back)


def surprise(network: RecurrentNetwork, label: int) -> Callable[[Tensor], Tensor]:
    """J(h) = -log p(label | h)"""
    return lambda h: -network.readout(h).log_softmax(-1)[label]
