"""The classic improvements to the encoder-decoder, each a switch."""

from dataclasses import dataclass
from typing import Literal, get_args

from nlpviz.core.errors import InputError

Scoring = Literal["none", "dot", "additive"]


@dataclass(frozen=True)
class Architecture:
    shared: bool = False  # the encoder and the decoder are one LSTM
    summary: bool = False  # the encoder's summary goes into every decoder step (Cho, 2014)
    reverse: bool = False  # the source is read from its last piece (Sutskever, 2014)
    depth: int = 1
    bidirectional: bool = False
    attention: Scoring = "none"  # dot-product (Luong, 2015) or additive (Bahdanau, 2015)
    units: int = 64

    def __post_init__(self) -> None:
        if self.attention not in get_args(Scoring):
            raise InputError(f"The attention must be one of {', '.join(get_args(Scoring))}.")
        if not (1 <= self.depth <= 4 and 2 <= self.units <= 1024 and self.units % 2 == 0):
            raise InputError("The depth must be from 1 to 4, and the units an even number up to 1,024.")

    def describe(self) -> str:
        switches = {
            "shared weights" if self.shared else "separate weights": True,
            "summary at every step": self.summary,
            "reversed source": self.reverse,
            f"{self.depth} layers": self.depth > 1,
            "bidirectional": self.bidirectional,
            "dot-product attention": self.attention == "dot",
            "additive attention": self.attention == "additive",
        }
        return ", ".join(name for name, on in switches.items() if on)
