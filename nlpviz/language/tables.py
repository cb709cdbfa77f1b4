"""N-gram counts as sorted arrays, so that a whole text is counted or looked up at once.

An n-gram's key is history × V + word. Its history is an (n-1)-gram, numbered by its row in the
table below, from 1. History 0 is the start of a line (or, for unigrams, no history at all).
"""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from nlpviz.core.progress import Progress, Report, ignore
from nlpviz.text.vocabulary import Ids
from nlpviz.textbook.ngram_smoothing import Counts, continuation_counts

UNSEEN = -1  # the number of any n-gram that its table lacks


@dataclass(frozen=True)
class Table:
    """All n-grams of one order."""

    keys: Ids  # (n-gram,), sorted
    counts: Counts  # (n-gram,)

    def find(self, keys: Ids) -> Ids:
        """Each key's number, or UNSEEN."""
        order = keys.argsort()  # a search in order stays in the processor's cache
        rows = np.empty_like(keys)
        rows[order] = self.keys.searchsorted(keys[order]).clip(max=len(self.keys) - 1)
        return np.where(self.keys[rows] == keys, rows + 1, UNSEEN)


def histories_after(grams: Ids, ids: Ids, end: int) -> Ids:
    """The n-gram that ends at a place is the history of the next place, within a line."""
    return np.append(0, np.where(ids == end, 0, grams))[:-1]


def count_tables(ids: Ids, size: int, end: int, order: int, report: Report = ignore) -> list[Table]:
    """A table for each n from 1 to `order`."""
    tables, histories = [], np.zeros_like(ids)
    for n in range(order):
        report(Progress(0.5 + n / order / 2, f"Counting order {n + 1}"))
        keys, rows, counts = np.unique(histories * size + ids, return_inverse=True, return_counts=True)
        tables.append(Table(keys, counts.astype(np.int32)))
        histories = histories_after(rows + 1, ids, end)
    return tables


def continuations(tables: list[Table], size: int, report: Report = ignore) -> list[Counts]:
    """The continuation count of each n-gram, for all orders but the highest."""
    found: list[Counts] = []
    suffix = np.zeros(len(tables[0].keys) + 1, np.int64)  # each n-gram's number without its first word
    for lower, table in pairwise(tables):
        report(Progress(1, f"Counting the contexts of order {len(found) + 1}"))
        history, word = np.divmod(table.keys, size)
        rows = lower.find(suffix[history] * size + word) - 1
        found.append(continuation_counts(rows, len(lower.keys)).astype(np.int32))
        suffix = np.append(0, rows + 1)
    return found
