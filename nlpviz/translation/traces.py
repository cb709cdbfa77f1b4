"""The working of a translation, neural or statistical."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from nlpviz.core.plotted import Plotted
from nlpviz.io.store import Stored
from nlpviz.io.tables import Columns, unused_name
from nlpviz.io.tatoeba import Pair
from nlpviz.textbook.ibm_model1 import alignment_probabilities

if TYPE_CHECKING:
    import pyarrow as pa

    from nlpviz.translation.translator import Translator

Floats = NDArray[np.floating]
NULL = "NULL"  # the empty English word, which explains French words that translate nothing
FEW_HELD_OUT = 30
CLEAR_GAP = 1.0  # in BLEU; another seed could give less


@dataclass(frozen=True)
class Translation(Plotted):
    """One sentence through an encoder-decoder. `scores` and `weights` are None without attention."""

    source: tuple[str, ...]  # T_x pieces
    target: tuple[str, ...]  # T_y pieces
    text: str
    states: Floats  # a⟨t′⟩, (T_x, unit)
    scores: Floats | None  # e, (T_y, T_x)
    weights: Floats | None  # α, (T_y, T_x)
    context: Floats  # c, (T_y, unit); without attention, the encoder's summary at every step
    candidates: tuple[tuple[str, ...], ...]  # the likeliest pieces at each step
    candidate_p: Floats  # (T_y, candidate)
    p: Floats  # of the piece written, (T_y,)
    scoring: str  # none, dot or additive
    forced: tuple[int, ...] = ()  # the steps whose piece was given
    moved: tuple[int, ...] = ()  # the steps whose weights were given
    note: str = ""
    sentences: tuple[str, ...] = ()  # a long text is read a sentence at a time
    sentence: int = 0  # the one that this is


@dataclass(frozen=True)
class AttentionStep(Plotted):
    """One step of attention, on given states."""

    words: tuple[str, ...]
    s: Floats  # the decoder's state, (unit,)
    states: Floats  # a, (word, unit)
    scores: Floats  # e, (word,)
    weights: Floats  # α, (word,)
    context: Floats  # c, (unit,)


@dataclass(frozen=True)
class Untrained(Plotted):
    """What a training run starts from."""

    pairs: list[Pair]  # a few of those to learn
    example: Translation  # the new model, made to write one pair's target


@dataclass(frozen=True)
class TrainedTranslator(Plotted):
    """A trained model, and how it does on pairs that it never saw."""

    model: "Translator"
    held_out: list[Pair]
    outputs: list[str]
    example: Translation  # the model, made to write one held-out pair's target
    curves: dict[str, list[tuple[int, float]]]
    note: str
    answers: list[tuple[str, ...]]  # every right output for each held-out source

    @property
    def right(self) -> list[bool]:
        """Whether each held-out output is, in every character, a target that the pairs give for its source."""
        return [output in answers for output, answers in zip(self.outputs, self.answers, strict=True)]

    @property
    def accuracy(self) -> float:
        """The share of held-out outputs that are right."""
        return sum(self.right) / len(self.right)

    @property
    def verdict(self) -> str:
        """In words, how well the model does, and whether it has overfitted."""
        said = [
            f"Exactly right: {sum(self.right)} of {len(self.right)} held-out outputs ({self.accuracy:.0%})."
        ]
        if len(self.right) < FEW_HELD_OUT:
            said.append("So few are weak evidence.")
        losses = self.curves["held-out loss"]
        step, lowest = min(losses, key=lambda point: point[1])
        if losses[-1][1] > 1.2 * lowest + 0.05:
            said.append(
                f"The held-out loss rose after step {step:,}: the model is overfitting its training pairs."
            )
        return " ".join(said)


@dataclass(frozen=True)
class Translations(Plotted):
    """A test set through one or more translators."""

    sources: list[str]
    systems: dict[str, list[str]]  # each translator's outputs
    references: list[list[str]]  # as `bleu` takes them; empty if only sources were given
    bleu: dict[str, float]
    cells: "pa.Table | None" = None  # the file that the sources were read from
    places: Sequence[int] = ()  # of the sources among its rows

    def columns(self) -> Columns:
        """Every row of the file, in order, with its own columns and then each translator's output."""
        if self.cells is None:
            references = {"reference": self.references[0]} if self.references else {}
            return {"source": self.sources, **references, **self.systems}
        columns = self.cells.to_pydict()
        for name, outputs in self.systems.items():
            at = dict(zip(self.places, outputs, strict=True))
            # The file may be an earlier download, with this column.
            columns[unused_name(name, columns)] = [at.get(row, "") for row in range(len(self.cells))]
        return dict(columns)


class Variant(NamedTuple):
    name: str
    bleu: float
    by_length: tuple[float, ...]  # BLEU in each group of source lengths
    parameters: int
    seconds: float  # of training, on one core


@dataclass(frozen=True)
class Ablations(Plotted):
    """The measured worth of each improvement to the encoder-decoder. These scores are stored like a model."""

    variants: tuple[Variant, ...]  # each keeps the changes of those before it
    lengths: tuple[int, ...]  # where each group of source lengths starts, in words
    sentences: tuple[int, ...]  # how many held-out sentences each group has

    @property
    def groups(self) -> list[str]:
        """The name of each group of source lengths."""
        return [f"{low}–{high - 1}" for low, high in pairwise(self.lengths)] + [f"{self.lengths[-1]}+"]

    @property
    def verdict(self) -> str:
        """In words, which changes raised BLEU, which lowered it, and which made too small a difference to tell."""
        groups: dict[str, list[str]] = {"Helped": [], "Hurt": [], "Too weak to tell from one run": []}
        helped, hurt, weak = groups.values()
        for before, after in pairwise(self.variants):
            gap = after.bleu - before.bleu
            group = weak if abs(gap) < CLEAR_GAP else helped if gap > 0 else hurt
            group.append(f"{after.name.lower()} ({gap:+.1f})".replace("(-", "(−"))
        return " ".join(f"{title}: {', '.join(changes)}." for title, changes in groups.items() if changes)

    def to_stored(self) -> Stored:
        variants = [variant._asdict() for variant in self.variants]
        settings = {"variants": variants, "lengths": self.lengths, "sentences": self.sentences}
        return Stored("translation-ablations", settings, {})

    @classmethod
    def from_stored(cls, stored: Stored) -> Self:
        facts = stored.settings
        variants = [Variant(**v | {"by_length": tuple(v["by_length"])}) for v in facts["variants"]]
        return cls(tuple(variants), tuple(facts["lengths"]), tuple(facts["sentences"]))


@dataclass(frozen=True)
class Alignments(Plotted):
    """One sentence pair under IBM Model 1, before training and after each round of EM."""

    french: tuple[str, ...]
    english: tuple[str, ...]  # NULL first
    t: Floats  # t(f_j | e_i), (round, j, i)
    log_likelihood: Floats  # of the corpus, in nats for each French word, (round,)
    unknown: tuple[str, ...] = ()  # words of either side that the corpus lacks

    @property
    def posterior(self) -> Floats:
        """p(a_j = i | f, e), (round, j, i). It is 0 for a French word that the corpus lacks."""
        with np.errstate(invalid="ignore"):
            return np.nan_to_num(alignment_probabilities(self.t))


class Candidate(NamedTuple):
    words: tuple[str, ...]
    origin: str  # "typed", "word for word" or "search"
    channel: tuple[float, ...]  # log10 p(f_j | e) for each French word
    language: tuple[float, ...]  # log10 p(e_i | the words before) for each English word and the end

    @property
    def total(self) -> float:
        return sum(self.channel) + sum(self.language)


@dataclass(frozen=True)
class Ranking(Plotted):
    """English candidates for a French sentence, best first by p(f | e) p(e)."""

    french: tuple[str, ...]
    candidates: tuple[Candidate, ...]
    unknown: tuple[str, ...]  # French words that the corpus lacks
    unknown_english: tuple[str, ...] = ()  # and those of the typed candidates
