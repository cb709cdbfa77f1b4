"""Backpropagation through time (Werbos, 1990): the chain rule, once for every step back along a sequence.

The state s is all that a cell remembers: h, or [h, C] in an LSTM. A loss J at the last step T reaches the
earlier states by

    ∂J/∂s_{t-1} = ∂J/∂s_t · ∂s_t/∂s_{t-1}

Over many steps the product of these Jacobians tends to vanish or explode (Pascanu, Mikolov and Bengio, 2013).
A name such as `dh` means ∂J/∂h, and `dz` is the gradient of a layer's sum, before its activation.
"""

from collections.abc import Sequence
from functools import singledispatch
from typing import Any

import torch
from torch import Tensor

from nlpviz.textbook.recurrent_cells import (
    Cell,
    GRUCell,
    GRUStep,
    LSTMCell,
    LSTMStep,
    RNNCell,
    RNNStep,
    stacked,
)

SLOPES = {  # each activation's derivative, from its output y
    "tanh": lambda y: 1 - y * y,
    "sigmoid": lambda y: y - y * y,
    "relu": lambda y: y > 0,
}
tanh_slope, sigmoid_slope = SLOPES["tanh"], SLOPES["sigmoid"]


def backpropagate(cell: Cell, steps: Sequence[Any], dh: Tensor) -> tuple[Tensor, Tensor]:
    """From ∂J/∂h_T (or ∂J/∂s_T) and `unroll`'s steps: ∂J/∂s_t for t = T … 0, and ∂J/∂x_t for t = T … 1."""
    ds = torch.nn.functional.pad(dh, (0, cell.units * len(cell.state) - dh.shape[-1]))  # J does not read C_T
    to_states, to_inputs = [ds], []
    for t in range(len(steps) - 1, 0, -1):
        ds, dx = step_back(cell, steps[t - 1], steps[t], ds)
        to_states.append(ds)
        to_inputs.append(dx)
    return torch.cat(to_states), torch.cat(to_inputs)


def jacobians(cell: Cell, steps: Sequence[Any]) -> Tensor:
    """∂s_t/∂s_{t-1} for t = 1 … T, as (time, s, s). Row n is what a gradient of 1 on unit n turns into."""
    identity = torch.eye(cell.units * len(cell.state), dtype=steps[0].hidden.dtype)
    return step_back(cell, stacked(steps[:-1]), stacked(steps[1:]), identity)[0]


@singledispatch
def step_back(cell: Cell, last: Any, now: Any, ds: Tensor) -> tuple[Tensor, Tensor]:
    """From ∂J/∂s_t: ∂J/∂s_{t-1} and ∂J/∂x_t. Each kind of cell has its own rule."""
    raise NotImplementedError


def through_layer(dz: Tensor, W: Tensor, units: int) -> Sequence[Tensor]:
    """z = W [h, x] + b, so [dh, dx] = dz W."""
    return (dz @ W).tensor_split([units], -1)


@step_back.register
def rnn_back(cell: RNNCell, last: RNNStep, now: RNNStep, dh: Tensor) -> tuple[Tensor, Tensor]:
    dz = dh * SLOPES[cell.activation](now.hidden)  # h_t = tanh z
    dh_old, dx = through_layer(dz, cell.affine.weight, cell.units)  # W again at every step
    return dh_old, dx


@step_back.register
def lstm_back(cell: LSTMCell, last: LSTMStep, now: LSTMStep, ds: Tensor) -> tuple[Tensor, Tensor]:
    (dh, dC), (f, i, o, C_new, C, _) = ds.chunk(2, -1), now
    # h_t = o tanh C_t
    dz_o = dh * C.tanh() * sigmoid_slope(o)
    dC = dC + dh * o * tanh_slope(C.tanh())
    # C_t = f C_{t-1} + i C̃
    dz_f = dC * last.cell * sigmoid_slope(f)
    dz_i = dC * C_new * sigmoid_slope(i)
    dz_C = dC * i * tanh_slope(C_new)
    dC_old = dC * f  # this path has no matrix on it: f near 1 carries the gradient back unchanged
    dh_old, dx = through_layer(torch.cat([dz_f, dz_i, dz_o, dz_C], -1), cell.affine.weight, cell.units)
    return torch.cat([dh_old, dC_old], -1), dx


@step_back.register
def gru_back(cell: GRUCell, last: GRUStep, now: GRUStep, dh: Tensor) -> tuple[Tensor, Tensor]:
    z, r, h_new, _ = now
    # h_t = (1 - z) h_{t-1} + z h̃
    dh_kept = dh * (1 - z)  # again a path with no matrix on it
    dz_update = dh * (h_new - last.hidden) * sigmoid_slope(z)
    dz_new = dh * z * tanh_slope(h_new)
    # h̃ = tanh(W [r h_{t-1}, x_t] + b)
    d_rh, dx_new = through_layer(dz_new, cell.affine.weight, cell.units)
    dz_reset = d_rh * last.hidden * sigmoid_slope(r)
    dh_gates, dx_gates = through_layer(torch.cat([dz_update, dz_reset], -1), cell.gates.weight, cell.units)
    return dh_kept + d_rh * r + dh_gates, dx_new + dx_gates
