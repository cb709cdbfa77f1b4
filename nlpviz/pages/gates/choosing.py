"""The text, network and value that every tab works on."""

import re
from dataclasses import dataclass

import nlpviz
from nlpviz import ui
from nlpviz.core import limits, places
from nlpviz.core.errors import InputError
from nlpviz.recurrent import reading
from nlpviz.recurrent.network import RecurrentNetwork
from nlpviz.recurrent.traces import Clamp, GateTrace

STORY = (places.ASSETS / "examples" / "recurrent" / "story.txt").read_text(encoding="utf-8")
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
OWN = ui.Own(RecurrentNetwork.kind, part="network", chosen_by="model")
LONG_LINE = re.compile(r"(?=.{72})(.{1,70}) ")


@dataclass(frozen=True)
class Reader:
    """A network, and the layer of it that is shown."""

    name: str
    network: RecurrentNetwork
    layer: int

    def read(self, text: str, clamp: Clamp | None = None) -> GateTrace:
        return ui.call(nlpviz.gates, text, self.network, layer=self.layer, clamp=clamp)


def reader(label: str = "Model", *, key: str = "model", default: str = "lstm") -> Reader:
    """Controls for choosing a bundled network or the visitor's own."""
    name = ui.model_choice(label, MODELS, key=key, default=default)
    if name != "own":
        return Reader(name, ui.model(reading.BUNDLED[name]), 0)
    ui.model_files(OWN)
    if (own := ui.own_model(OWN)) is None:
        raise InputError(
            "You have no model yet: make one under “Train”, or open a saved one in the settings."
        )
    return Reader(name, own, ui.slider("Layer", 0, own.layers - 1, own.layers - 1, key=f"{key}-layer"))


def value_of(reader: Reader, label: str = "Value", *, key: str = "value", default: str = "hidden") -> str:
    return ui.choice(label, reader.network.cells[0].Step._fields, key=key, default=default)


def prepared(text: str, *readers: Reader) -> str:
    """The part of the text that is read, with line breaks if the networks are used to them."""
    text = text[: limits.TEXT_CHARACTERS]
    if any(each.name == "own" for each in readers):
        return text
    reason = "The bundled models learnt from lines of about 70 characters."
    return wrapped(text) if ui.toggle("Break long lines", True, key="wrap", help=reason) else text


def wrapped(text: str) -> str:
    return LONG_LINE.sub("\\1\n", text)


def caveats(text: str, trace: GateTrace) -> str:
    """What of the input the network did not really read."""
    cut = f"Only the first {len(trace.tokens):,} of {len(text):,} characters are read. "
    unknown = (
        f"The network has never seen {' '.join(trace.unknown[:12])}; all such characters share one symbol. "
    )
    return cut * (len(text) > len(trace.tokens)) + unknown * bool(trace.unknown)
