"""The measured worth of each improvement to the encoder-decoder: figures, stored like a model."""

from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple, Self

from nlpviz.core.plotted import Plotted
from nlpviz.io.store import Stored


class Variant(NamedTuple):
    name: str
    bleu: float
    by_length: tuple[float, ...]  # BLEU in each group of source lengths
    parameters: int
    seconds: float  # of training, on one core


@dataclass(frozen=True)
class Ablations(Plotted):
    variants: tuple[Variant, ...]  # each keeps the changes of those before it
    lengths: tuple[int, ...]  # where each group of source lengths starts, in words
    sentences: tuple[int, ...]  # how many held-out sentences each group has

    @property
    def groups(self) -> list[str]:
        """The name of each group of source lengths."""
        return [f"{low}–{high - 1}" for low, high in pairwise(self.lengths)] + [f"{self.lengths[-1]}+"]

    def to_stored(self) -> Stored:
        variants = [variant._asdict() for variant in self.variants]
        settings = {"variants": variants, "lengths": self.lengths, "sentences": self.sentences}
        return Stored("translation-ablations", settings, {})

    @classmethod
    def from_stored(cls, stored: Stored) -> Self:
        facts = stored.settings
        variants = [Variant(**v | {"by_length": tuple(v["by_length"])}) for v in facts["variants"]]
        return cls(tuple(variants), tuple(facts["lengths"]), tuple(facts["sentences"]))
