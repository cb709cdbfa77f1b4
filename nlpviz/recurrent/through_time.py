"""How much of a gradient gets back through time, in untrained cells and in trained networks."""

from collections.abc import Sequence
from copy import deepcopy
from typing import Any

import numpy as np
import torch
from torch import Tensor

from nlpviz.core import limits
from nlpviz.core.errors import InputError
from nlpviz.core.progress import Progress, Report, ignore, part
from nlpviz.nn.training import seeded
from nlpviz.recurrent.cells import CELLS, new_cell, recurrent_matrix, set_forget_bias
from nlpviz.recurrent.network import STRETCH, Model, RecurrentNetwork, network_of, unroll_with_progress
from nlpviz.recurrent.traces import CELL_NAMES, Floats, GradientFlow, GradientNorms, Reach
from nlpviz.textbook.backpropagation_through_time import backpropagate, jacobians
from nlpviz.textbook.recurrent_cells import Cell, unroll

UNITS, INPUTS, LONGEST = 24, 8, 200
INITIALISATIONS = ("gaussian", "orthogonal", "identity")


def _norms(gradients: Tensor) -> Floats:
    return np.hypot.reduce(gradients.numpy(), 1, np.float64)  # hypot keeps 1e-200 from rounding to zero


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


@torch.inference_mode()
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
    steps = unroll(model, torch.from_numpy(np.random.default_rng(seed).normal(size=(length, 1, INPUTS))))
    if not steps[-1].hidden.isfinite().all():
        raise InputError("The state itself overflowed on the way forward: lower the weight scale.")
    dh = torch.ones_like(steps[-1].hidden) / UNITS**0.5  # for J = Σ h_T / √units
    to_states, _ = backpropagate(model, steps, dh)
    chain = jacobians(model, steps).numpy()[::-1]
    return GradientFlow(cell, _norms(to_states), chain, recurrent_matrix(model).numpy())


def compare_gradient_flows(cells: Sequence[str] = tuple(CELLS), **options: Any) -> GradientNorms:
    """The norms of `gradient_flow` for several cells, each with the same options."""
    flows = [gradient_flow(cell, **options) for cell in cells]
    return GradientNorms({CELL_NAMES[flow.cell]: flow.gradient for flow in flows})


def gradient_reach(text: str, *models: Model, report: Report = ignore) -> Reach:
    """How far back trained language models' gradients get, for J = the surprise at the text's last character.

    Each model is as in `gates`. With none given, they are the bundled LSTM and GRU.
    """
    if len(limits.check_text(text)) < 2:
        raise InputError("The text needs two characters: one to read and one to predict.")
    to_states, to_inputs = dict[str, Floats](), dict[str, Floats]()
    networks = [network_of(model) for model in models or ("lstm", "gru")]
    for number, network in enumerate(networks, 1):
        stage = part(report, (number - 1) / len(networks), number / len(networks))
        if network.layers > 1 or not network.predicts_next:
            raise InputError("This needs a network of one layer that predicts the next character.")
        name = CELL_NAMES[network.cell]
        name = f"{name} {number}" if name in to_states else name
        to_states[name], to_inputs[name] = surprise_gradients(
            network, text[:-1], int(network.encode(text[-1])), stage
        )
    return Reach(text, to_states, to_inputs)


@torch.inference_mode()
def surprise_gradients(
    network: RecurrentNetwork, text: str, label: int, report: Report = ignore
) -> tuple[Floats, Floats]:
    """‖∂J/∂s_t‖ and ‖∂J/∂x_t‖ for t = T … 1, where J = -ln p(label) after the text."""
    network = deepcopy(network).double()  # single precision ends near 1e-38, a few hundred steps back
    cell, xs = network.cells[0], network.embedding(network.encode(text))[:, None]
    steps = unroll_with_progress(cell, xs, report=part(report, 0, 0.5))
    error = network.readout(steps[-1].hidden).softmax(-1)
    error[0, label] -= 1  # δ = ŷ - t
    ds, state_norms, input_norms = error @ network.readout.weight, [], []
    for end in range(len(xs), 0, -STRETCH):  # a stretch at a time, so that a long text can be cancelled
        report(Progress(1 - end / len(xs) / 2, f"Back to character {end:,}"))
        to_states, to_inputs = backpropagate(cell, steps[max(end - STRETCH, 0) : end + 1], ds)
        ds = to_states[-1:]
        state_norms.append(_norms(to_states[:-1]))
        input_norms.append(_norms(to_inputs))
    return np.concatenate(state_norms), np.concatenate(input_norms)
