"""Count the n-grams of every segment of every text, a whole block of segments at a time."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from nlpviz.scoring.traces import Integers, Tokens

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


def count_ngrams(tokens: Tokens, order: int) -> Iterator[NgramCounts]:
    """For each block of segments, its counts for n = 1 to `order`."""
    segments, texts = tokens.lengths.shape
    offsets = np.r_[0, tokens.lengths.sum(1).cumsum()]
    edges = [*np.flatnonzero(np.diff(offsets[:-1] // BLOCK, prepend=-1)), segments]
    size = int(tokens.ids.max(initial=0)) + 1
    for first, last in pairwise(edges):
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
