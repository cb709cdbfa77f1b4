"""Recurrent cells. At each step a cell reads an input x_t and its last state, and makes a new state.

The vanilla cell (Elman, 1990) rewrites its whole state. The LSTM (Gers, Schmidhuber and Cummins, 2000) and
the GRU (Chung and others, 2014) have gates: numbers from 0 to 1 that choose what each unit keeps and writes.

Every tensor is (batch, unit). `hold(name, value)` gives the value back, unless the user has clamped it.
"""

from collections import namedtuple
from collections.abc import Callable, Sequence
from typing import Any

import torch
from torch import Tensor, nn

Hold = Callable[[str, Tensor], Tensor]
ACTIVATIONS = {"tanh": torch.tanh, "sigmoid": torch.sigmoid, "relu": torch.relu}

RNNStep = namedtuple("RNNStep", "hidden")
LSTMStep = namedtuple("LSTMStep", "forget input output candidate cell hidden")
GRUStep = namedtuple("GRUStep", "update reset candidate hidden")


def free(name: str, value: Tensor) -> Tensor:
    return value


class Cell(nn.Module):
    Step: Any  # all that the cell works out at one step
    state: tuple[str, ...] = ("hidden",)  # the fields of it that the next step reads
    units: int
    affine: nn.Linear  # W [h_{t-1}, x_t] + b; its last `units` rows make the new content


class RNNCell(Cell):
    Step = RNNStep

    def __init__(self, inputs: int, units: int, activation: str = "tanh") -> None:
        super().__init__()
        self.units, self.activation = units, activation
        self.affine = nn.Linear(units + inputs, units)

    def forward(self, x: Tensor, last: RNNStep, hold: Hold = free) -> RNNStep:
        z = self.affine(torch.cat([last.hidden, x], -1))
        return RNNStep(hold("hidden", ACTIVATIONS[self.activation](z)))  # h_t = tanh(W [h_{t-1}, x_t] + b)


class LSTMCell(Cell):
    Step, state = LSTMStep, ("hidden", "cell")

    def __init__(self, inputs: int, units: int) -> None:
        super().__init__()
        self.units = units
        self.affine = nn.Linear(units + inputs, 4 * units)  # W_f, W_i, W_o and W_C, one above another

    def forward(self, x: Tensor, last: LSTMStep, hold: Hold = free) -> LSTMStep:
        z_f, z_i, z_o, z_C = self.affine(torch.cat([last.hidden, x], -1)).chunk(4, -1)
        f = hold("forget", z_f.sigmoid())  # f = σ(W_f [h_{t-1}, x_t] + b_f): how much of the cell survives
        i = hold("input", z_i.sigmoid())  # how much of the candidate is written
        o = hold("output", z_o.sigmoid())  # how much of the cell is shown
        C_new = z_C.tanh()  # the candidate C̃
        C = f * last.cell + i * C_new  # C_t = f C_{t-1} + i C̃
        h = hold("hidden", o * C.tanh())  # h_t = o tanh C_t
        return LSTMStep(f, i, o, C_new, C, h)


class GRUCell(Cell):
    """PyTorch's GRU differs twice: it resets after the matrix product, and its z is the share that is kept."""

    Step = GRUStep

    def __init__(self, inputs: int, units: int) -> None:
        super().__init__()
        self.units = units
        self.gates = nn.Linear(units + inputs, 2 * units)  # W_z above W_r
        self.affine = nn.Linear(units + inputs, units)

    def forward(self, x: Tensor, last: GRUStep, hold: Hold = free) -> GRUStep:
        z, r = self.gates(torch.cat([last.hidden, x], -1)).sigmoid().chunk(2, -1)
        z = hold("update", z)  # z = σ(W_z [h_{t-1}, x_t] + b_z): how much of the state is replaced
        r = hold("reset", r)  # how much of the old state the candidate may read
        h_new = self.affine(torch.cat([r * last.hidden, x], -1)).tanh()  # h̃ = tanh(W [r h_{t-1}, x_t] + b)
        h = hold("hidden", (1 - z) * last.hidden + z * h_new)  # h_t = (1 - z) h_{t-1} + z h̃
        return GRUStep(z, r, h_new, h)


def unroll(cell: Cell, xs: Tensor, hold: Hold = free, first: Any = None) -> list[Any]:
    """Steps 0 to T of a cell that reads `xs`, shaped (time, batch, input). Step 0 is `first`, or zeros."""
    zero = xs.new_zeros(xs.shape[1], cell.units)
    steps = [first or cell.Step(*(zero for _ in cell.Step._fields))]
    for x in xs:
        steps.append(cell.forward(x, steps[-1], hold))  # the same weights at every step
    return steps


def stacked(steps: Sequence[Any]) -> Any:
    """Many steps as one, in which each field is (time, batch, unit)."""
    return steps[0]._make(map(torch.stack, zip(*steps, strict=True)))
