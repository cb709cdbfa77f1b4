"""The Through time, Jacobians and Trained models tabs: a gradient on its way back through a sequence."""

from collections.abc import Mapping
from functools import partial
from typing import Any

import nlpviz
from nlpviz import ui
from nlpviz.recurrent.figures.gates import visible
from nlpviz.recurrent.figures.gradients import PAINTED
from nlpviz.recurrent.network import BUNDLED
from nlpviz.recurrent.through_time import INITIALISATIONS, LONGEST, UNITS
from nlpviz.recurrent.traces import CELL_NAMES, Floats
from nlpviz.textbook.recurrent_cells import ACTIVATIONS

SETTINGS = ("scale", "bias", "length", "activation", "init", "seed", "main.zoom")  # of Through time
QUICK = 1000  # characters; a longer text is read in the background
EXAMPLES = {
    "A name": "There was nobody in the room but my friend Mr. Sherlock H",
    "A closing quote": 'She looked up and said, "I do not know what you mean by that."',
}


def through_time() -> None:
    flows, cells = ui.call(nlpviz.compare_gradient_flows, **_untrained()), list(CELL_NAMES)
    ui.show(flows, on_pick=lambda pick: ui.remember(view="Jacobians", cell=cells[pick.trace], k=pick.row))
    factors = ", ".join(f"{name} ×{factor:.2f}" for name, factor in flows.factors.items())
    ui.note(f"Untrained, {UNITS} units. Each step back, on average: {factors}.")
    _note_zeros(flows.norms)


def jacobians() -> None:
    with ui.settings():
        cell = ui.select("Cell", CELL_NAMES, key="cell")
    flow = ui.call(nlpviz.gradient_flow, cell, **_untrained(gated=cell != "rnn"))
    length = len(flow.matrices)
    k = min(max(ui.pick("k", length, of=length), 1), length)
    ui.show(
        flow, "jacobians", key="jacobians", on_pick=lambda pick: ui.remember(k=None if pick.panel else pick.x)
    )
    ui.note(
        f"{CELL_NAMES[cell]}, {k} steps back: the gradient's norm is {flow.gradient[k]:.3g}, and can be at most the "
        f"product of the {k} Jacobian norms, {flow.jacobian[:k].prod():.3g}. Click a step for its numbers."
    )
    _note_zeros({CELL_NAMES[cell]: flow.gradient})


def _untrained(*, gated: bool = True) -> dict[str, Any]:
    """Controls for the untrained cells, as the arguments of `gradient_flow`."""
    with ui.row(gap="large"):
        options: dict[str, Any] = {
            "scale": ui.slider("Weight scale", 0.2, 4.0, 1.0, key="scale", step=0.1, format="%.1f"),
            "forget_bias": ui.slider(
                "Forget bias", -2.0, 6.0, 3.0, key="bias", step=0.5, format="%.1f", disabled=not gated
            ),
            "length": ui.slider("Length", 5, LONGEST, 60, key="length", step=5),
        }
    with ui.settings():
        options["activation"] = ui.choice("Vanilla cell's activation", list(ACTIVATIONS), key="activation")
        options["init"] = ui.select("Recurrent matrix", INITIALISATIONS, key="init")
        options["seed"] = ui.number("Seed", 0, 999, 0, key="seed")
    return options


def _note_zeros(norms: Mapping[str, Floats]) -> None:
    for name, norm in norms.items():
        if not norm[-1]:
            ui.note(
                f"{name}: the gradient is exactly zero from {norm.argmin()} steps back, so its line ends."
            )


def trained_models() -> None:
    text = ui.text_source(EXAMPLES)
    networks = [ui.model(name) for name in BUNDLED.values()]
    run = ui.call if len(text) <= QUICK else partial(ui.background, "Reading")
    if not (reach := run(nlpviz.gradient_reach, text, *networks)):
        return
    ui.show(reach, key="reach")
    said = f"The loss J is each model's surprise at “{visible(text[-1])}”."
    if len(text) - 1 > PAINTED:
        said += f" The last {PAINTED} are painted; the chart goes back to the first."
    if not networks[0].encode(text[-1]).item():
        said += (
            " They have never seen that character, so J is for the symbol that stands for all unknown ones."
        )
    ui.note(said)
