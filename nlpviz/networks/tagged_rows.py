"""The sentences of a table that has a word in each row, or a whole sentence in each row."""

import ast
import json
import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import pyarrow.compute as pc

from nlpviz.core.progress import Progress
from nlpviz.io.user_tables import Column, Table

SAMPLE = 2000  # rows
ITEM = re.compile(r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|[^\s,]+""")


class Written(NamedTuple):
    """A sentence as its file has it."""

    rows: range | np.ndarray  # the number of each word's row; or of its only row
    words: list[str]
    tags: list[str]


def items(cell: str) -> list[str]:
    """A list as JSON, Python or NumPy prints it, or with only spaces between its items."""
    if not re.match(r"""\[\s*(['"\d\]]|-\d)""", cell) or not cell.endswith("]"):
        return cell.split()
    try:
        return list(map(str, json.loads(cell)))
    except (ValueError, RecursionError):
        return [_unquoted(item) for item in ITEM.findall(cell[1:-1])]


def _unquoted(item: str) -> str:
    if len(item) < 2 or item[0] not in "'\"":
        return item
    try:
        return str(ast.literal_eval(item)) if "\\" in item else item[1:-1]
    except (ValueError, SyntaxError):
        return item


def sentence_rows(table: Table, word: str, tag: str) -> Iterator[Written]:
    shared = lru_cache(100_000)(str.strip)  # equal words share memory
    for start in range(0, len(table), SAMPLE):
        table.file.report(Progress(start / len(table), f"sentence {start:,}"))
        cells = table.cells.slice(start, SAMPLE)
        pairs = zip(cells[word].to_pylist(), cells[tag].to_pylist(), strict=True)
        for row, (words, tags) in zip(table.numbers[start : start + SAMPLE].tolist(), pairs, strict=True):
            yield Written(range(row, row + 1), list(map(shared, items(words.strip()))), items(tags.strip()))


def word_rows(table: Table, word: str, tag: str, sentence: Column | bool | None) -> Iterator[Written]:
    others = [name for name in table.names if name not in (word, tag)]
    has_gaps = bool((np.diff(table.numbers) > 1).any())
    candidates = [name for name in table.named(["sentence", "sent"]) if name in others]
    candidates = [name for name in candidates if _has_runs(table, name)] or candidates
    if not candidates and not has_gaps:
        candidates = [name for name in others if _has_runs(table, name)]
    column = table.role("sentence", sentence, candidates, "the sentences' numbers", needed=False)
    words, tags = _strings(table, word), _strings(table, tag)

    starts = np.ones(len(table), bool)
    if column:
        labels = _strings(table, column)
        filled = np.flatnonzero(labels != "")  # an empty cell continues the sentence above
        starts[1:] = False
        starts[filled[1:]] = labels[filled[1:]] != labels[filled[:-1]]
    else:
        starts[1:] = np.diff(table.numbers) > 1
        for name in (name for name in others if _counts_words(table, name)):
            starts |= _strings(table, name) == table.column(name, 1)[0]
    if not starts[1:].any() and len(table) > 200:
        table.file.note("Nothing sets its sentences apart, so each is taken to end at . ! or ?")
        starts[1:] = np.isin(words[:-1], list(".!?。"))
    for k, (start, end) in enumerate(pairwise([*np.flatnonzero(starts), len(table)])):
        if k % SAMPLE == 0:
            table.file.report(Progress(start / len(table), f"sentence {k:,}"))
        yield Written(table.numbers[start:end], words[start:end].tolist(), tags[start:end].tolist())


def _strings(table: Table, name: str) -> np.ndarray:
    """A column, in which equal cells share one string."""
    coded = pc.dictionary_encode(pc.utf8_trim_whitespace(table.cells[name])).combine_chunks()
    return np.array(coded.dictionary.to_pylist(), object)[coded.indices.to_numpy()]


def _has_runs(table: Table, name: str) -> bool:
    """Each value stands for several rows in a run, and never comes back."""
    cells = table.column(name, SAMPLE)
    runs = [now for before, now in pairwise(["", *filter(None, cells)]) if now != before]
    return 1 < len(runs) == len(set(runs)) <= len(cells) / 2


def _counts_words(table: Table, name: str) -> bool:
    """Each number is one more than the last, or else starts again."""
    cells = table.column(name, SAMPLE)
    if cells[0] not in ("0", "1") or not all(cell.isdecimal() and len(cell) < 9 for cell in cells):
        return False
    return len(set(cells)) > 2 and all(b == cells[0] or int(b) == int(a) + 1 for a, b in pairwise(cells))
