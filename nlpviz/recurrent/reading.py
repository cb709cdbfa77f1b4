"""A recurrent network reads a text, and every gate is written down."""

import math
from pathlib import Path

import torch

from nlpviz.core import limits
from nlpviz.core.errors import InputError
from nlpviz.io import models
from nlpviz.recurrent.network import UNKNOWN, RecurrentNetwork
from nlpviz.recurrent.traces import CELL_NAMES, GATES, Clamp, GateTrace

BUNDLED = {"lstm": "char-lstm", "gru": "char-gru"}
Model = str | Path | RecurrentNetwork


def network_of(model: Model) -> RecurrentNetwork:
    network = models.load(BUNDLED.get(str(model), model)) if isinstance(model, str | Path) else model
    if not isinstance(network, RecurrentNetwork):
        raise InputError("That model is not a recurrent character network: choose “lstm” or “gru”.")
    return network


def gates(text: str, model: Model = "lstm", *, layer: int = 0, clamp: Clamp | None = None) -> GateTrace:
    """Each gate, state and prediction at each character. `model` is "lstm", "gru", a file or a network."""
    return read(network_of(model), limits.check_text(text), layer=layer, clamp=clamp)


@torch.inference_mode()
def read(network: RecurrentNetwork, text: str, *, layer: int = 0, clamp: Clamp | None = None) -> GateTrace:
    _check(network, layer, clamp)
    ids = network.encode(text)
    logits, tracks = network(ids[:, None], clamp)
    tracks = tracks[layer * network.directions : (layer + 1) * network.directions]
    values = {
        name: torch.cat(directions, -1)[:, 0].numpy()
        for name, *directions in zip(tracks[0]._fields, *tracks, strict=True)
    }
    log_p = logits[:, 0].log_softmax(-1)
    unknown = {c for c, i in zip(text, ids.tolist(), strict=True) if network.alphabet[i] == UNKNOWN}
    return GateTrace(
        tuple(text),
        values,
        network.cell,
        network.units,
        network.labels,
        log_p.numpy(),
        -log_p[torch.arange(len(ids) - 1), ids[1:]].numpy() / math.log(2) if network.predicts_next else None,
        "".join(sorted(unknown)),
        network.settings["activation"],
    )


def clampable(network: RecurrentNetwork) -> list[str]:
    return [name for name in network.cells[0].Step._fields if name in (*GATES, "hidden")]


def _check(network: RecurrentNetwork, layer: int, clamp: Clamp | None) -> None:
    for number in (layer, clamp.layer if clamp else 0):
        if not 0 <= number < network.layers:
            raise InputError(f"There is no layer {number}: they run from 0 to {network.layers - 1}.")
    if clamp and clamp.name not in (names := clampable(network)):
        raise InputError(
            f"The {CELL_NAMES[network.cell]} has no “{clamp.name}” to clamp: only {', '.join(names)}."
        )
    width = network.units * network.directions
    if clamp and (absent := [unit for unit in clamp.units or () if not 0 <= unit < width]):
        raise InputError(f"There is no unit {absent[0]}: they run from 0 to {width - 1}.")
