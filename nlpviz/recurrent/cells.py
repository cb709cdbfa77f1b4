"""The textbook's cells by name, and the weights that decide how long a new cell remembers."""

import torch
from torch import Tensor

from nlpviz.core.errors import InputError
from nlpviz.textbook.lstm_variants import CoupledCell, PeepholeCell
from nlpviz.textbook.recurrent_cells import ACTIVATIONS, Cell, GRUCell, LSTMCell, RNNCell

CELLS = {"rnn": RNNCell, "lstm": LSTMCell, "peephole": PeepholeCell, "coupled": CoupledCell, "gru": GRUCell}


def new_cell(name: str, inputs: int, units: int, activation: str = "tanh") -> Cell:
    """Only the vanilla cell has a choice of activation."""
    if name not in CELLS:
        raise InputError(f"There is no cell “{name}”. The cells are {', '.join(CELLS)}.")
    if activation not in ACTIVATIONS:
        raise InputError(f"There is no activation “{activation}”: choose from {', '.join(ACTIVATIONS)}.")
    return RNNCell(inputs, units, activation) if name == "rnn" else CELLS[name](inputs, units)


def recurrent_matrix(cell: Cell) -> Tensor:
    """The weights from h_{t-1} to the new content: h_t in the vanilla cell, or else the candidate."""
    return cell.affine.weight[-cell.units :, : cell.units]


@torch.no_grad()
def set_forget_bias(cell: Cell, bias: float | Tensor) -> None:
    """Make a gated cell start by keeping σ(bias) of its memory at each step."""
    if isinstance(cell, LSTMCell | CoupledCell):
        cell.affine.bias[: cell.units] = bias
    elif isinstance(cell, GRUCell):
        cell.gates.bias[: cell.units] = -bias  # the GRU keeps 1 - z, and 1 - σ(-b) = σ(b)
