"""A recurrent network reads a text, and every gate is written down."""

import math
import re
from collections.abc import Collection

import torch

from nlpviz.core import limits
from nlpviz.core.errors import InputError
from nlpviz.core.progress import Report, ignore
from nlpviz.io.models import name_of_model
from nlpviz.recurrent.network import UNKNOWN, Model, RecurrentNetwork, network_of
from nlpviz.recurrent.traces import CELL_NAMES, GATES, Clamp, GateTrace

LONG_LINE, BREAK = re.compile(r".{81,}"), re.compile(r"(?=.{72})(.{1,70}) ")


def wrapped(text: str) -> str:
    """Long lines broken near 70 characters. A text that has lines of up to 80 keeps them."""
    return LONG_LINE.sub(lambda line: BREAK.sub("\\1\n", line[0]), text)


def gates(
    text: str,
    model: Model = "lstm",
    *,
    layer: int = 0,
    clamp: Clamp | None = None,
    wrap: bool = False,
    truncate: bool = False,
    start: int = 0,
    length: int = limits.TEXT_CHARACTERS,
    keep: Collection[str] | None = None,
    report: Report = ignore,
) -> GateTrace:
    """Each gate, state and prediction at each character. `model` is "lstm", "gru", a file or a network.

    `wrap` breaks lines near 70 characters, as in the bundled models' training text. Reading begins at
    character `start`, and with `truncate` it stops after `length` characters. `keep` names the values
    to hold, such as ["hidden"]: each takes four bytes for every unit and character.
    """
    if start and not 0 < start < len(text):
        raise InputError(f"There is no character {start:,} to start at: the text has {len(text):,}.")
    text = limits.check_text(text[start : start + length] if truncate else text[start:])
    return read(
        network_of(model), wrapped(text) if wrap else text, layer=layer, clamp=clamp, keep=keep, report=report
    )


@torch.inference_mode()
def read(
    network: RecurrentNetwork,
    text: str,
    *,
    layer: int = 0,
    clamp: Clamp | None = None,
    keep: Collection[str] | None = None,
    report: Report = ignore,
) -> GateTrace:
    _check(network, layer, clamp)
    names = network.cells[0].Step._fields
    if keep is not None and not set(keep) <= set(names):
        raise InputError(
            f"The {CELL_NAMES[network.cell]} can keep a list of these values: {', '.join(names)}."
        )
    ids = network.encode(text)
    logits, tracks = network(ids[:, None], clamp, report)
    tracks = tracks[layer * network.directions : (layer + 1) * network.directions]
    values = {
        name: torch.cat(directions, -1)[:, 0].numpy()
        for name, *directions in zip(tracks[0]._fields, *tracks, strict=True)
        if keep is None or name in keep
    }
    log_p = logits[:, 0].log_softmax(-1)
    unknown = {c for c, i in zip(text, ids.tolist(), strict=True) if network.alphabet[i] == UNKNOWN}
    return GateTrace(
        tuple(text),
        values,
        network.cell,
        network.units * network.directions,
        network.units,
        network.labels,
        log_p.numpy(),
        -log_p[torch.arange(len(ids) - 1), ids[1:]].numpy() / math.log(2) if network.predicts_next else None,
        "".join(sorted(unknown)),
        network.settings["activation"],
        name_of_model(network),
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
