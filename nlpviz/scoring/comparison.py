"""Compare systems on a test set, then ask where they differ, as compare-mt does (Neubig et al., 2019)."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nlpviz.core.errors import InputError
from nlpviz.core.plotted import Plotted
from nlpviz.core.progress import Progress, Report, ignore, part
from nlpviz.io.tables import Columns, unused_name
from nlpviz.scoring import traces
from nlpviz.scoring.bleu import as_counts, check_parallel, choose_settings, scored
from nlpviz.scoring.bootstrap import paired_bootstrap
from nlpviz.scoring.breakdown import break_down
from nlpviz.scoring.chrf import chrf
from nlpviz.scoring.ngram_counts import bleu_of_each, clip, count_ngrams, segment_statistics
from nlpviz.scoring.tokens import splitter, word_tokens
from nlpviz.scoring.traces import LengthScores, NgramContrast, SegmentScores, WordAccuracy

LENGTHS = (0, 5, 10, 15, 20, 30, 40, 60)  # where each range starts
FREQUENCIES = (0, 1, 2, 3, 4, 5, 10, 100, 1000)
MOST_SYSTEMS = 30


@dataclass(frozen=True)
class Comparison(Plotted):
    """Several systems scored against the same references."""

    systems: tuple[str, ...]
    outputs: tuple[Sequence[str], ...] = field(repr=False)
    references: tuple[Sequence[str], ...] = field(repr=False)
    scores: tuple[traces.Bleu, ...]
    sentence_scores: traces.Floats  # (segment, system)
    statistics: traces.Integers  # (segment, system, [c, r, matches..., totals...])
    tokens: traces.Tokens  # the systems' texts, then the references
    bootstrap: traces.Bootstrap

    def place(self, system: str) -> int:
        """The position of a system, by its name."""
        if system not in self.systems:
            raise InputError(f"There is no system {system!r}; choose from {', '.join(self.systems)}.")
        return self.systems.index(system)

    def chrf(self, report: Report = ignore) -> list[traces.Chrf]:
        """Each system's chrF."""
        lowercase, S = self.scores[0].settings.lowercase, len(self.outputs)
        return [
            chrf(output, self.references, lowercase=lowercase, report=part(report, k / S, (k + 1) / S))
            for k, output in enumerate(self.outputs)
        ]

    def columns(self, table: Mapping[str, Sequence[str]] | None = None) -> Columns:
        """Every segment, in order, with each system's sentence BLEU. `table` is the file's own columns."""
        references = {f"reference {k}": text for k, text in enumerate(self.references, 1)}
        columns: dict[str, Any] = dict(
            table or references | dict(zip(self.systems, self.outputs, strict=True))
        )
        for system, scores in zip(self.systems, self.sentence_scores.T, strict=True):
            name = f"BLEU: {system}"
            # The file may be an earlier download, with this column.
            columns[unused_name(name, columns)] = scores.round(4)
        return columns

    def ngram_columns(self, first: str, second: str, *, n: int = 2) -> Columns:
        """Every n-gram that one of two systems matches more often than the other."""
        return contrast_ngrams(self, first, second, n=n, top=len(self.tokens.ids) + 1).columns()

    def segments(
        self,
        system: str,
        baseline: str,
        *,
        sort: str = "ahead",
        containing: str = "",
        start: int = 0,
        top: int = 500,
        report: Report = ignore,
    ) -> SegmentScores:
        """Segments in the order "file", "worst", "best", or "ahead" of or "behind" the baseline.

        `containing` keeps those with a phrase in a reference. `top` of them are listed, from `start`.
        """
        scores = {
            name: self.sentence_scores[:, self.place(name)] for name in (system, baseline, *self.systems)
        }
        own, gap = scores[system], scores[system] - scores[baseline]
        keys = {"file": 0 * own, "worst": own, "best": -own, "ahead": -gap, "behind": gap}
        if sort not in keys:
            raise InputError(f"sort must be one of {', '.join(keys)}.")
        ranked = np.argsort(keys[sort], kind="stable")
        if containing.strip():
            ranked = ranked[self._having(containing, report)[ranked]]
        start = max(min(start, len(ranked) - 1), 0)
        rows, output = ranked[start : start + top], self.outputs[self.place(system)]
        listed = {name: each[rows] for name, each in scores.items()}
        return SegmentScores(rows, tuple(output[i] for i in rows), listed, len(ranked), start)

    def _having(self, phrase: str, report: Report) -> NDArray[np.bool_]:
        """Whether each segment has the phrase in a reference, in any case: as whole tokens, if any has it so."""
        split = splitter(replace(self.scores[0].settings, lowercase=True))
        letters, tokens = "".join(phrase.lower().split()), f" {' '.join(split(phrase))} "
        loosely, wholly = np.zeros((2, len(self.statistics)), bool)
        for i, references in enumerate(zip(*self.references, strict=True)):
            if i % 100 == 0:
                report(Progress(i / len(self.statistics), "searching"))
            if found := [line for line in references if letters in "".join(line.lower().split())]:
                loosely[i], wholly[i] = True, any(tokens in f" {' '.join(split(line))} " for line in found)
        return np.asarray(wholly if wholly.any() else loosely)

    def breakdown(self, system: str, segment: int) -> traces.Breakdown:
        """`sentence_bleu` for one segment, counted from 0, under the comparison's settings."""
        used, output = self.scores[0].settings, self.outputs[self.place(system)]
        return break_down(output[segment], [text[segment] for text in self.references], used)


def compare_systems(
    systems: Mapping[str, Sequence[str]],
    references: Sequence[Sequence[str]] | Mapping[str, Sequence[str]],
    tokenize: str | None = None,
    *,
    lowercase: bool = False,
    order: int = 4,
    smoothing: str = "exp",
    resamples: int = 1000,
    seed: int = 12345,  # sacreBLEU's, so that both draw the same test sets
    report: Report = ignore,
) -> Comparison:
    """BLEU for each named system and each of its segments, with intervals and paired tests."""
    references = tuple(references.values() if isinstance(references, Mapping) else references)
    check_parallel(systems, references)
    if len(systems) > MOST_SYSTEMS:
        raise InputError(f"There are {len(systems):,} systems; the limit is {MOST_SYSTEMS}.")
    if resamples < 1:
        raise InputError("The bootstrap needs at least one resample.")
    settings = choose_settings(references, tokenize, lowercase, order, smoothing)
    tokens = word_tokens([*systems.values(), *references], settings, part(report, 0, 0.5))
    statistics = segment_statistics(tokens, len(systems), order, part(report, 0.5, 0.8))
    return Comparison(
        systems=tuple(systems),
        outputs=tuple(systems.values()),
        references=references,
        scores=tuple(scored(as_counts(row), settings, len(references)) for row in statistics.sum(0)),
        sentence_scores=bleu_of_each(statistics, replace(settings, effective_order=True)),
        statistics=statistics,
        tokens=tokens,
        bootstrap=paired_bootstrap(
            tuple(systems),
            statistics,
            settings,
            resamples=resamples,
            seed=seed,
            different=_different_segments([*systems.values(), *references]),
            report=part(report, 0.8, 1),
        ),
    )


def _different_segments(texts: Sequence[Sequence[str]]) -> int:
    """Copies of a segment are no new evidence. The count stops when there are enough for a test."""
    seen = set()
    for segment in zip(*texts, strict=True):
        seen.add(segment)
        if len(seen) == traces.FEWEST_SEGMENTS:
            break
    return len(seen)


def bleu_by_length(comparison: Comparison) -> LengthScores:
    """Corpus BLEU within each range of reference length that has any segments.

    Where the references are too short for the longest n-grams, a perfect output would score 0. There all
    systems are scored on the orders that the references have.
    """
    settings, lengths = comparison.scores[0].settings, comparison.tokens.lengths[:, len(comparison.systems)]
    ranges = np.digitize(lengths, LENGTHS) - 1
    present, segments = np.unique(ranges, return_counts=True)
    orders, scores = [], []
    for k in present:
        orders.append(N := int(np.clip(lengths[ranges == k].max(), 1, settings.order)))
        c_r, matches, totals = np.split(comparison.statistics[ranges == k].sum(0), [2, 2 + settings.order], 1)
        scores.append(bleu_of_each(np.hstack([c_r, matches[:, :N], totals[:, :N]]), settings))
    names = tuple(range_name(LENGTHS, k) for k in present)
    return LengthScores(comparison.systems, names, segments, np.array(scores), settings.order, tuple(orders))


def word_accuracy(comparison: Comparison, report: Report = ignore) -> WordAccuracy:
    """Precision, recall and F1 of words against the first reference, from rare words to common ones."""
    tokens, S = comparison.tokens, len(comparison.systems)
    # For each word: how often each system matches it, how often each offers it, and how often it is wanted.
    used = np.zeros((len(tokens.vocabulary), 2 * S + 1), np.int64)
    for words in count_ngrams(tokens, 1, report):
        counts = words.counts[: S + 1]
        np.add.at(used, tokens.ids[words.start], np.vstack([clip(counts, S), counts]).T)

    ranges = np.digitize(used[:, -1], FREQUENCIES) - 1
    present = np.unique(ranges[ranges > 0])  # a word that the reference never uses cannot match
    sums = np.array([used[ranges == k].sum(0) for k in present]).reshape(-1, 2 * S + 1)
    matched, offered, wanted = sums[:, :S], sums[:, S:-1], sums[:, -1:]
    return WordAccuracy(
        systems=comparison.systems,
        ranges=tuple(range_name(FREQUENCIES, k) for k in present),
        words=wanted[:, 0],
        precision=100 * matched / np.where(offered > 0, offered, np.nan),
        recall=100 * matched / wanted,
        f1=200 * matched / (offered + wanted),
        outside=100 * used[ranges == 0, S:-1].sum(0) / np.maximum(used[:, S:-1].sum(0), 1),
    )


def contrast_ngrams(
    comparison: Comparison, first: str, second: str, *, n: int = 2, top: int = 10, report: Report = ignore
) -> NgramContrast:
    """The n-grams most to each system's credit, by its share of their matches: (a + 1) / (a + b + 2)."""
    tokens, pair = comparison.tokens, [comparison.place(first), comparison.place(second)]
    starts, credits = [], []
    for ngrams in count_ngrams(tokens, n, report):
        if ngrams.n == n:
            matched = clip(ngrams.counts, len(comparison.systems))[pair]
            starts.append(ngrams.start[matched.any(0)])
            credits.append(matched[:, matched.any(0)])

    # The same words in different segments are now one n-gram.
    start = np.concatenate(starts)
    ngram = np.zeros_like(start)
    for k in range(n):
        report(Progress(1, "adding up the segments"))
        _, example, ngram = np.unique(
            ngram * len(tokens.vocabulary) + tokens.ids[start + k], return_index=True, return_inverse=True
        )
    report(Progress(1, "ranking"))
    credit_a, credit_b = np.hstack(credits)
    a, b, a_ahead, b_ahead = (
        np.bincount(ngram, each).astype(np.int64)
        for each in (credit_a, credit_b, credit_a > credit_b, credit_b > credit_a)
    )
    differing = np.flatnonzero(a != b)
    ranked = differing[np.lexsort(((b - a)[differing], (-(a + 1) / (a + b + 2))[differing]))]
    lead = (a - b)[ranked]
    chosen = np.r_[ranked[lead > 0][:top], ranked[lead < 0][-top:]]
    texts = (
        " ".join(tokens.vocabulary[word] for word in tokens.ids[i : i + n]) for i in start[example[chosen]]
    )
    matches, ahead = np.c_[a[chosen], b[chosen]], np.c_[a_ahead[chosen], b_ahead[chosen]]
    return NgramContrast((first, second), tuple(texts), matches, tuple(pair), len(ranked), ahead)


def range_name(starts: Sequence[int], k: int) -> str:
    if k == len(starts) - 1:
        return f"{starts[k]}+"
    return str(starts[k]) if starts[k + 1] == starts[k] + 1 else f"{starts[k]}–{starts[k + 1] - 1}"
