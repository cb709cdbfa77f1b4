"""BLEU for whole test sets: `textbook/bleu.py` again, on arrays, a block of segments at a time.

It is several times faster, and a test holds the two equal. One sentence never comes here.
"""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from nlpviz.core.progress import Progress, Report, ignore
from nlpviz.scoring.traces import Floats, Integers, Settings, Tokens

BLOCK = 20_000  # tokens counted together: few enough to sort inside the processor's cache


class NgramCounts(NamedTuple):
    """The distinct n-grams of a block. The same words in another segment are another n-gram."""

    n: int
    counts: Integers  # (text, n-gram)
    segment: Integers  # (n-gram,) ascending
    start: Integers  # (n-gram,) where one of its occurrences starts in `Tokens.ids`

    def add_by_segment(self, values: Integers, total: Integers) -> None:
        """Add (..., n-gram) values into their segments' rows of a (segment, ...) total."""
        first = np.flatnonzero(np.diff(self.segment, prepend=-1))
        total[self.segment[first]] += np.add.reduceat(values, first, axis=-1).T


def count_ngrams(tokens: Tokens, order: int, report: Report = ignore) -> Iterator[NgramCounts]:
    """For each block of segments, its counts for n = 1 to `order`."""
    segments, texts = tokens.lengths.shape
    offsets = np.r_[0, tokens.lengths.sum(1).cumsum()]
    edges = [*np.flatnonzero(np.diff(offsets[:-1] // BLOCK, prepend=-1)), segments]
    size = int(tokens.ids.max(initial=0)) + 1
    for first, last in pairwise(edges):
        report(Progress(first / segments, "counting n-grams"))
        lengths = tokens.lengths[first:last].ravel()
        start = np.arange(offsets[first], offsets[last])
        end = np.repeat(offsets[first] + lengths.cumsum(), lengths)
        text = np.repeat(np.arange(lengths.size) % texts, lengths)
        segment_of = np.arange(first, last)
        ngram = np.repeat(np.arange(lengths.size) // texts, lengths)  # each segment has one empty 0-gram
        for n in range(1, order + 1):
            fits = start + n <= end
            start, end, text, ngram = start[fits], end[fits], text[fits], ngram[fits]
            # An n-gram is an (n-1)-gram and one more token: number the distinct pairs.
            pairs, ngram = np.unique(ngram * size + tokens.ids[start + n - 1], return_inverse=True)
            segment_of = segment_of[pairs // size]
            counts = np.bincount(text * pairs.size + ngram, minlength=texts * pairs.size)
            example = np.empty_like(pairs)
            example[ngram] = start
            yield NgramCounts(n, counts.reshape(texts, pairs.size), segment_of, example)


def ngram_totals(lengths: Integers, order: int) -> Integers:
    """A text of c tokens has c - n + 1 n-grams; n runs along a new last axis."""
    return np.maximum(lengths[..., None] - np.arange(order), 0)


def clip(counts: Integers, systems: int) -> Integers:
    """Credit an n-gram at most as often as one reference has it. Rows are systems, then references."""
    return np.minimum(counts[:systems], counts[systems:].max(0))


def segment_statistics(tokens: Tokens, systems: int, order: int, report: Report = ignore) -> Integers:
    """(segment, system, [c, r, matches..., totals...]): summed over segments, all that BLEU needs."""
    c, lengths = tokens.lengths[:, :systems], np.sort(tokens.lengths[:, systems:])
    closest = np.abs(c[:, :, None] - lengths[:, None, :]).argmin(-1)  # the shorter of two equally close
    r = np.take_along_axis(lengths, closest, 1)
    matches = np.zeros((*c.shape, order), np.int64)
    for ngrams in count_ngrams(tokens, order, report):
        ngrams.add_by_segment(clip(ngrams.counts, systems), matches[..., ngrams.n - 1])
    return np.dstack([c, r, matches, ngram_totals(c, order)])


def bleu_of_each(statistics: Integers | Floats, settings: Settings) -> Floats:
    """BLEU for statistics with any leading axes, such as each segment or each resampled test set."""
    c, r = statistics[..., 0], statistics[..., 1]
    matches, totals = np.split(statistics[..., 2:].astype(float), 2, axis=-1)
    anything_matches = matches[..., 0] > 0
    if settings.smoothing == "add-k":
        matches[..., 1:] += 1
        totals[..., 1:] += 1
    elif settings.smoothing == "floor":
        matches = np.where(matches == 0, 0.1, matches)
    elif settings.smoothing == "exp":
        matches = np.where(matches == 0, 0.5 ** np.cumsum(matches == 0, -1), matches)

    used = totals > 0 if settings.effective_order else np.ones_like(totals, bool)
    p = np.where(totals > 0, matches / np.maximum(totals, 1), 0.0)
    mean = np.where(used, p, 1.0).prod(-1) ** (1 / np.maximum(used.sum(-1), 1))
    BP = np.exp(np.minimum(1 - r / np.maximum(c, 1), 0))
    return np.where(anything_matches, 100 * BP * mean, 0.0)
