"""Five recurrent cells. Each takes x_t and its last step, and returns all of its working.

Gates act on [h_{t-1}, x_t], and every tensor is (batch, unit). A cell passes each value through
`hold`, which leaves it alone unless the user has clamped it.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

import torch
from torch import Tensor, nn

from nlpviz.core.errors import InputError

Hold = Callable[[str, Tensor], Tensor]

ACTIVATIONS: dict[str, Callable[[Tensor], Tensor]] = {
    "tanh": torch.tanh,
    "sigmoid": torch.sigmoid,
    "relu": torch.relu,
}


def free(name: str, value: Tensor) -> Tensor:
    """Clamp nothing."""
    return value


class Cell(nn.Module):
    """What a loop over time needs to know about a cell."""

    Step: Any  # the named tuple that the cell returns
    memory: tuple[str, ...] = ("hidden",)  # the fields that the next step reads
    units: int
    affine: nn.Linear  # its last `units` rows write the new content

    def start(self, like: Tensor) -> Any:
        """The step before the first: all zeros, for a batch shaped as `like`."""
        return self.Step(*(like.new_zeros(len(like), self.units) for _ in self.Step._fields))


class RNNStep(NamedTuple):
    hidden: Tensor


class RNNCell(Cell):
    """The vanilla cell (Elman, 1990): the whole state is rewritten at every step."""

    Step = RNNStep

    def __init__(self, inputs: int, units: int, activation: str = "tanh") -> None:
        super().__init__()
        self.units, self.activation = units, activation
        self.affine = nn.Linear(units + inputs, units)

    def forward(self, x: Tensor, last: RNNStep, hold: Hold = free) -> RNNStep:
        z = self.affine(torch.cat([last.hidden, x], -1))
        return RNNStep(hold("hidden", ACTIVATIONS[self.activation](z)))


class LSTMStep(NamedTuple):
    forget: Tensor  # how much of the old cell survives, 0 to 1
    input: Tensor  # how much of the candidate is written, 0 to 1
    output: Tensor  # how much of the cell is shown, 0 to 1
    candidate: Tensor
    cell: Tensor
    hidden: Tensor


class LSTMCell(Cell):
    """The LSTM with a forget gate (Gers, Schmidhuber and Cummins, 2000)."""

    Step, memory = LSTMStep, ("hidden", "cell")

    def __init__(self, inputs: int, units: int) -> None:
        super().__init__()
        self.units = units
        self.affine = nn.Linear(units + inputs, 4 * units)

    def forward(self, x: Tensor, last: LSTMStep, hold: Hold = free) -> LSTMStep:
        z_f, z_i, z_o, z_c = self.affine(torch.cat([last.hidden, x], -1)).chunk(4, -1)
        f = hold("forget", z_f.sigmoid())
        i = hold("input", z_i.sigmoid())
        o = hold("output", z_o.sigmoid())
        c_new = z_c.tanh()
        c = f * last.cell + i * c_new  # f near 1 carries the gradient back unchanged
        return LSTMStep(f, i, o, c_new, c, hold("hidden", o * c.tanh()))


class PeepholeCell(LSTMCell):
    """An LSTM whose gates each look at their own unit's cell (Gers and Schmidhuber, 2000)."""

    def __init__(self, inputs: int, units: int) -> None:
        super().__init__(inputs, units)
        self.peepholes = nn.Parameter(torch.zeros(3, units))

    def forward(self, x: Tensor, last: LSTMStep, hold: Hold = free) -> LSTMStep:
        z_f, z_i, z_o, z_c = self.affine(torch.cat([last.hidden, x], -1)).chunk(4, -1)
        p_f, p_i, p_o = self.peepholes
        f = hold("forget", (z_f + p_f * last.cell).sigmoid())  # f and i see the old cell
        i = hold("input", (z_i + p_i * last.cell).sigmoid())
        c_new = z_c.tanh()
        c = f * last.cell + i * c_new
        o = hold("output", (z_o + p_o * c).sigmoid())  # o sees the new one
        return LSTMStep(f, i, o, c_new, c, hold("hidden", o * c.tanh()))


class CoupledCell(Cell):
    """An LSTM that writes exactly as much as it forgets (Greff and others, 2017)."""

    Step, memory = LSTMStep, ("hidden", "cell")

    def __init__(self, inputs: int, units: int) -> None:
        super().__init__()
        self.units = units
        self.affine = nn.Linear(units + inputs, 3 * units)

    def forward(self, x: Tensor, last: LSTMStep, hold: Hold = free) -> LSTMStep:
        z_f, z_o, z_c = self.affine(torch.cat([last.hidden, x], -1)).chunk(3, -1)
        f = hold("forget", z_f.sigmoid())
        i = hold("input", 1 - f)
        o = hold("output", z_o.sigmoid())
        c_new = z_c.tanh()
        c = f * last.cell + i * c_new
        return LSTMStep(f, i, o, c_new, c, hold("hidden", o * c.tanh()))


class GRUStep(NamedTuple):
    update: Tensor  # how much of the state is replaced by the candidate, 0 to 1
    reset: Tensor  # how much of the old state the candidate may read, 0 to 1
    candidate: Tensor
    hidden: Tensor


class GRUCell(Cell):
    """The gated recurrent unit, as Chung and others (2014) write it.

    PyTorch's differs twice. It resets after the matrix product, r * (W h + b), and its z is the
    share that is kept, h = z h + (1 - z) h~.
    """

    Step = GRUStep

    def __init__(self, inputs: int, units: int) -> None:
        super().__init__()
        self.units = units
        self.gates = nn.Linear(units + inputs, 2 * units)
        self.affine = nn.Linear(units + inputs, units)

    def forward(self, x: Tensor, last: GRUStep, hold: Hold = free) -> GRUStep:
        h = last.hidden
        z, r = self.gates(torch.cat([h, x], -1)).sigmoid().chunk(2, -1)
        z, r = hold("update", z), hold("reset", r)
        h_new = self.affine(torch.cat([r * h, x], -1)).tanh()
        return GRUStep(z, r, h_new, hold("hidden", (1 - z) * h + z * h_new))


CELLS: dict[str, Callable[[int, int], Cell]] = {
    "rnn": RNNCell,
    "lstm": LSTMCell,
    "peephole": PeepholeCell,
    "coupled": CoupledCell,
    "gru": GRUCell,
}


def new_cell(name: str, inputs: int, units: int, activation: str = "tanh") -> Cell:
    """Only the vanilla cell has a choice of activation."""
    if name not in CELLS:
        raise InputError(f"There is no cell “{name}”. The cells are {', '.join(CELLS)}.")
    if activation not in ACTIVATIONS:
        raise InputError(f"There is no activation “{activation}”: choose from {', '.join(ACTIVATIONS)}.")
    return RNNCell(inputs, units, activation) if name == "rnn" else CELLS[name](inputs, units)


def unroll(cell: Cell, xs: Tensor, hold: Hold = free) -> Any:
    """Run a cell over `xs`, shaped (time, batch, input). Each field of the result is (time, batch, unit)."""
    steps = [cell.start(xs[0])]
    for x in xs:
        steps.append(cell.forward(x, steps[-1], hold))
    return cell.Step(*map(torch.stack, zip(*steps[1:], strict=True)))


@torch.no_grad()
def set_forget_bias(cell: Cell, bias: float | Tensor) -> None:
    """Make a gated cell start by keeping σ(bias) of its memory at each step."""
    if isinstance(cell, LSTMCell | CoupledCell):
        cell.affine.bias[: cell.units] = bias
    elif isinstance(cell, GRUCell):
        cell.gates.bias[: cell.units] = -bias  # the GRU keeps 1 - z, and 1 - σ(-b) = σ(b)
