"""The text, network and value that every tab works on."""

from dataclasses import dataclass
from typing import Any

import nlpviz
from nlpviz import ui
from nlpviz.core import limits
from nlpviz.core.errors import InputError
from nlpviz.recurrent.figures.units import SHOWN, parts_in
from nlpviz.recurrent.network import BUNDLED, RecurrentNetwork
from nlpviz.recurrent.traces import Clamp, GateTrace
from nlpviz.ui.messages import Pending

STORY = nlpviz.read_text(nlpviz.example("recurrent/story.txt"))
EXAMPLES = {
    "A conversation": 'The old woman turned to the young man beside her and said, "I have crossed this water every '
    'day for forty years, and I never knew the boat to be late." He could think of nothing to say, and so he '
    "took off his hat and looked out to the sea.",
    "Names and brackets": "Mr. Darcy (who had said nothing for an hour) looked at Mrs. Bennet, and Sherlock Holmes "
    "(who had heard everything) looked at them both.",
    "Unlike its training": "Download version 3.14 at 09:30, then type: for x in range(10): print(x * 2)",
    "A short story": " ".join(STORY.split()),
}
MODELS = {"lstm": "LSTM", "gru": "GRU", "own": "Yours"}
STEPPED = 2000  # characters of a long file that are stepped through at a time
SEARCHES = "gates searches"  # counts runs of Find units; each one ends a unit that was picked before it
OWN = ui.Own(RecurrentNetwork.kind, part="network", chosen_by="model")


@dataclass(frozen=True)
class Layer:
    """The layer of a network that is shown."""

    network: RecurrentNetwork
    number: int = 0
    bundled: bool = False

    @property
    def identity(self) -> tuple[RecurrentNetwork, int]:
        """A unit's number means something only in one layer of one network."""
        return self.network, self.number

    def read(
        self, text: str, wrap: bool = False, clamp: Clamp | None = None, *, keep: list[str] | None = None
    ) -> GateTrace:
        """Of a long text, only the values that the view draws are kept."""
        options: dict[str, Any] = {"layer": self.number, "clamp": clamp, "wrap": wrap}
        if len(text) > limits.TEXT_CHARACTERS:
            options |= {"truncate": True, "start": start_in(text), "length": _length(text)}
        if len(text) >= STEPPED:
            options["keep"] = keep
        if _length(text) <= STEPPED:
            return ui.call(nlpviz.gates, text, self.network, **options)
        if not (trace := ui.background("Reading", nlpviz.gates, text, self.network, **options)):
            raise Pending
        return trace


def _length(text: str) -> int:
    """The characters that are read at a time. The tabs that send each step to the browser read less of a file."""
    if len(text) <= limits.TEXT_CHARACTERS:
        return len(text)
    return limits.TEXT_CHARACTERS if ui.setting("view", "") in ("Find units", "Clamp") else STEPPED


def choose_start(text: str) -> None:
    """A file that is too long to read at once gets a control for where to start."""
    ui.tie("start", to=text)
    if (last := len(text) - _length(text)) > 0:
        with ui.settings():
            ui.number("Start at character", 0, last, 0, key="start", step=_length(text))


def start_in(text: str) -> int:
    return max(min(ui.setting("start", 0), len(text) - _length(text)), 0)


def choose_part(trace: GateTrace, default: int, *, of: Any) -> int | None:
    """Which part of a long text is painted. A choice lasts as long as `of`."""
    ui.tie("part", to=of)
    if (parts := parts_in(len(trace.tokens))) == 1:
        return None
    hint = f"All the text counts in the numbers. It is painted {SHOWN} characters at a time."
    return ui.slider(f"Part painted, of {parts}", 1, parts, default, key="part", help=hint, width=400)


def choose_layer(label: str = "Model") -> Layer:
    """The page's main network. Units that were found or typed in any tab go when it changes."""
    layer = layer_controls(label, key="model", default="lstm")
    ui.tie("unit", "units", to=layer.identity)
    return layer


def layer_controls(label: str, *, key: str, default: str) -> Layer:
    """Controls for choosing a bundled network or the visitor's own."""
    name = ui.model_choice(label, MODELS, key=key, default=default)
    if name != "own":
        return Layer(ui.model(BUNDLED[name]), bundled=True)
    if key == "model":
        ui.model_files(OWN, shared="recurrent network")
        own = ui.own_model(OWN)
    elif file := ui.upload("Open another saved model", key=f"{key}-file"):
        ui.name_model(f"yours, from the file {file.name}")
        own = ui.call(nlpviz.load, file, kind=OWN.kind)
    else:
        own = ui.own_model(OWN)
    if own is None:
        raise InputError(
            "You have no model yet: make one under “Training a network”, or open a saved one in the settings."
        )
    return Layer(own, ui.slider("Layer", 0, own.layers - 1, own.layers - 1, key=f"{key}-layer"))


def choose_value(layer: Layer, label: str = "Value", *, key: str = "value", default: str = "hidden") -> str:
    return ui.choice(label, layer.network.cells[0].Step._fields, key=key, default=default)


def choose_wrap(*layers: Layer) -> bool:
    """Whether to break long lines, which is offered only to networks that are used to it."""
    reason = "The bundled models learnt from lines of about 70 characters."
    return all(each.bundled for each in layers) and ui.toggle(
        "Break long lines", True, key="wrap", help=reason
    )


def caveats(text: str, *traces: GateTrace) -> str:
    """What of the input the network, or each of two, did not really read."""
    said, read = "", len(traces[0].tokens)
    if len(text) > read:
        start = start_in(text)
        said += f"Only {read:,} characters from {start:,}" if start else f"Only the first {read:,}"
        said += f" of {len(text):,}{'' if start else ' characters'} are read; the settings choose where to start. "
    names = ["network"] if len(traces) == 1 else ["left network", "right network"]
    for name, trace in zip(names, traces, strict=True):
        if unknown := " ".join(trace.unknown[:12]):
            said += f"The {name} has never seen “{unknown}”; all such characters share one symbol. "
    return said
