"""Two variants of the LSTM, each with its rule for one step of backpropagation through time.

With peepholes (Gers and Schmidhuber, 2000), each gate also looks at its own unit's cell.
With coupled gates (Greff and others, 2017), a unit writes exactly as much as it forgets.
"""

import torch
from torch import Tensor, nn

from nlpviz.textbook.backpropagation_through_time import sigmoid_slope, step_back, tanh_slope, through_layer
from nlpviz.textbook.recurrent_cells import Cell, Hold, LSTMCell, LSTMStep, free


class PeepholeCell(LSTMCell):
    def __init__(self, inputs: int, units: int) -> None:
        super().__init__(inputs, units)
        self.peepholes = nn.Parameter(torch.zeros(3, units))  # p_f, p_i and p_o

    def forward(self, x: Tensor, last: LSTMStep, hold: Hold = free) -> LSTMStep:
        z_f, z_i, z_o, z_C = self.affine(torch.cat([last.hidden, x], -1)).chunk(4, -1)
        p_f, p_i, p_o = self.peepholes
        f = hold("forget", (z_f + p_f * last.cell).sigmoid())  # f and i see the old cell
        i = hold("input", (z_i + p_i * last.cell).sigmoid())
        C_new = z_C.tanh()
        C = f * last.cell + i * C_new
        o = hold("output", (z_o + p_o * C).sigmoid())  # o sees the new one
        return LSTMStep(f, i, o, C_new, C, hold("hidden", o * C.tanh()))


@step_back.register
def peephole_back(cell: PeepholeCell, last: LSTMStep, now: LSTMStep, ds: Tensor) -> tuple[Tensor, Tensor]:
    (dh, dC), (f, i, o, C_new, C, _), (p_f, p_i, p_o) = ds.chunk(2, -1), now, cell.peepholes
    dz_o = dh * C.tanh() * sigmoid_slope(o)
    dC = dC + dh * o * tanh_slope(C.tanh()) + dz_o * p_o  # each peephole is one more path to the cell
    dz_f = dC * last.cell * sigmoid_slope(f)
    dz_i = dC * C_new * sigmoid_slope(i)
    dz_C = dC * i * tanh_slope(C_new)
    dh_old, dx = through_layer(torch.cat([dz_f, dz_i, dz_o, dz_C], -1), cell.affine.weight, cell.units)
    return torch.cat([dh_old, dC * f + dz_f * p_f + dz_i * p_i], -1), dx


class CoupledCell(Cell):
    Step, state = LSTMStep, ("hidden", "cell")

    def __init__(self, inputs: int, units: int) -> None:
        super().__init__()
        self.units = units
        self.affine = nn.Linear(units + inputs, 3 * units)  # there is no W_i

    def forward(self, x: Tensor, last: LSTMStep, hold: Hold = free) -> LSTMStep:
        z_f, z_o, z_C = self.affine(torch.cat([last.hidden, x], -1)).chunk(3, -1)
        f = hold("forget", z_f.sigmoid())
        i = hold("input", 1 - f)
        o = hold("output", z_o.sigmoid())
        C_new = z_C.tanh()
        C = f * last.cell + i * C_new
        return LSTMStep(f, i, o, C_new, C, hold("hidden", o * C.tanh()))


@step_back.register
def coupled_back(cell: CoupledCell, last: LSTMStep, now: LSTMStep, ds: Tensor) -> tuple[Tensor, Tensor]:
    (dh, dC), (f, i, o, C_new, C, _) = ds.chunk(2, -1), now
    dz_o = dh * C.tanh() * sigmoid_slope(o)
    dC = dC + dh * o * tanh_slope(C.tanh())
    dz_f = dC * (last.cell - C_new) * sigmoid_slope(f)  # C_t = f C_{t-1} + (1 - f) C̃
    dz_C = dC * i * tanh_slope(C_new)
    dh_old, dx = through_layer(torch.cat([dz_f, dz_o, dz_C], -1), cell.affine.weight, cell.units)
    return torch.cat([dh_old, dC * f], -1), dx
