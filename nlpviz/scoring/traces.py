"""Scores together with the counts that they came from."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray
from scipy.special import bdtr

from nlpviz.core.plotted import Plotted
from nlpviz.io.tables import Columns

Integers = NDArray[np.int64]
Floats = NDArray[np.float64]
FEWEST_SEGMENTS = 30  # fewer hold too little variety to resample: one segment always gives p near 0
Verdict = Literal["matched", "clipped", "missed"]


@dataclass(frozen=True)
class Settings:
    """Everything besides the texts that a BLEU score depends on."""

    tokenize: str = "13a"
    lowercase: bool = False
    order: int = 4
    smoothing: str = "exp"
    effective_order: bool = False  # average only over the orders that the hypothesis is long enough for


@dataclass(frozen=True)
class Bleu(Plotted):
    """BLEU = brevity penalty x the geometric mean of the precisions."""

    score: float  # 0 to 100
    precisions: tuple[float, ...]  # percent, after smoothing; the first is for single words
    brevity_penalty: float
    matches: tuple[int, ...]  # clipped n-gram counts
    totals: tuple[int, ...]  # n-grams in the hypotheses
    hypothesis_length: int  # c
    reference_length: int  # r
    orders_used: int
    settings: Settings
    signature: str


@dataclass(frozen=True)
class Chrf:
    """The F-score, with recall counted twice, of character 1- to 6-grams. All are percent."""

    score: float
    precision: float
    recall: float


@dataclass(frozen=True)
class Ngram:
    """One n-gram at one place in a hypothesis."""

    start: int
    order: int
    verdict: Verdict
    count: int  # times in the hypothesis
    allowed: int  # most times in any one reference
    places: tuple[tuple[int, int], ...]  # (reference, start) wherever a reference has it


@dataclass(frozen=True)
class Breakdown(Plotted):
    """One hypothesis, n-gram by n-gram."""

    hypothesis: tuple[str, ...]
    references: tuple[tuple[str, ...], ...]
    ngrams: tuple[Ngram, ...]
    sentence: Bleu
    corpus: Bleu  # the same pair, scored as a test set of one segment
    chrf: Chrf

    def words_of(self, ngram: Ngram) -> str:
        return " ".join(self.hypothesis[ngram.start : ngram.start + ngram.order])

    def explain(self, ngram: Ngram) -> str:
        """The clipping of one of `ngrams`, with its numbers."""
        return (
            f"“{self.words_of(ngram)}” is {ngram.verdict}: credit = min({ngram.count} in the hypothesis, "
            f"at most {ngram.allowed} in a reference) = {min(ngram.count, ngram.allowed)}"
        )


@dataclass(frozen=True)
class Tokens:
    """Parallel texts as numbers: segment 0 of every text, then segment 1 of every text, and so on."""

    ids: NDArray[np.int32]
    lengths: Integers  # (segment, text)
    vocabulary: tuple[str, ...] = ()


@dataclass(frozen=True)
class Bootstrap(Plotted):
    """Each system's BLEU on the same resampled test sets. The first system is the baseline."""

    systems: tuple[str, ...]
    scores: Floats  # (system,) on the test set itself
    samples: Floats  # (resample, system)
    low: Floats  # (system,) ends of the 95% interval
    high: Floats
    p_values: Floats  # (system, system): the chance of so large a gap between equally good systems
    wins: Floats  # (system, system): the share of resamples in which the row beats the column
    segments: int = 0  # different ones in the test set, counted up to FEWEST_SEGMENTS

    def verdict(self, system: int, baseline: int) -> str:
        """In words, whether the gap between two systems is more than chance."""
        if (self.samples[:, system] == self.samples[:, baseline]).all():
            return "No gap: the scores are equal"
        if self.segments < FEWEST_SEGMENTS:
            some = "1 segment" if self.segments == 1 else f"{self.segments} different segments"
            return f"Weak test: only {some}"
        if self.p_values[system, baseline] > 0.05:
            return "The gap may be chance"
        return f"Significantly {'better' if self.scores[system] > self.scores[baseline] else 'worse'}"


@dataclass(frozen=True)
class LengthScores(Plotted):
    """BLEU on the segments whose first reference has a length in each range."""

    systems: tuple[str, ...]
    ranges: tuple[str, ...]
    segments: Integers  # (range,)
    scores: Floats  # (range, system)
    order: int  # the longest n-gram that was asked for
    orders: tuple[int, ...]  # and, for each range, the longest that its references have

    @property
    def cautions(self) -> list[str]:
        """Which ranges say little, and which do not compare with the others."""
        few = [name for name, n in zip(self.ranges, self.segments, strict=True) if n < FEWEST_SEGMENTS]
        weak = [f"Weak, with under {FEWEST_SEGMENTS} segments: {', '.join(few)}."] if few else []
        return weak + [
            f"The references in {name} are so short that its BLEU stops at {n}-grams."
            for name, n in zip(self.ranges, self.orders, strict=True)
            if n < self.order
        ]


@dataclass(frozen=True)
class WordAccuracy(Plotted):
    """How well each system produces the first reference's words, by how often that reference uses them."""

    systems: tuple[str, ...]
    ranges: tuple[str, ...]
    words: Integers  # (range,) words of the reference
    precision: Floats  # (range, system), percent; NaN where the system writes no word of the range
    recall: Floats
    f1: Floats
    outside: Floats  # (system,) percent of its words that the reference never uses, which are in no range


@dataclass(frozen=True)
class NgramContrast(Plotted):
    """N-grams that one system matches more often than another; the first system's best come first."""

    systems: tuple[str, str]
    ngrams: tuple[str, ...]
    matches: Integers  # (n-gram, 2)
    places: tuple[int, ...]  # of the two systems in their comparison, which gives each its colour
    found: int  # how many differ, before the list was cut
    ahead: Integers  # (n-gram, 2): the segments in which each system matches it more often than the other

    @property
    def is_weak(self) -> bool:
        """Whether chance could well give each listed lead to one of so many n-grams.

        This is a sign test on the segments in which the systems differ, with Bonferroni's correction.
        """
        a, b = self.ahead.T
        return bool(2 * bdtr(np.minimum(a, b), a + b, 0.5).min(initial=1) * max(self.found, 1) > 0.05)

    def columns(self) -> Columns:
        matched = {f"times matched by {name}": self.matches[:, k] for k, name in enumerate(self.systems)}
        return {"n-gram": self.ngrams, **matched}


@dataclass(frozen=True)
class SegmentScores(Plotted):
    """Some segments of a test set, each with every system's sentence BLEU."""

    segments: Integers  # their numbers, from 0
    hypotheses: tuple[str, ...]  # of the system that they are sorted for
    scores: dict[str, Floats]  # that system's first, then its baseline's
    found: int  # how many there were before the list was cut
    start: int = 0  # the place of the first among those
