"""Labels for vectors: the projector's metadata, or a table of words and their groups."""

from __future__ import annotations

import re
from dataclasses import replace
from itertools import islice
from typing import TYPE_CHECKING, Unpack

import numpy as np
import pyarrow as pa

from nlpviz.core import limits
from nlpviz.core.errors import InputError
from nlpviz.io.files import Source
from nlpviz.io.headers import is_one_of
from nlpviz.io.reader import Reader, TableOptions
from nlpviz.io.user_tables import USUAL_NAMES, Column, Table, is_table, read_table
from nlpviz.words.columns import MOST_LABELS, WORD_NAMES, is_index, word_columns

if TYPE_CHECKING:
    from nlpviz.words.vectors import Vectors

Labels = dict[str, tuple[str, ...]]  # a column's title -> a cell for each vector
MOST_BYTES = 100_000_000  # of an upload
SAMPLE = 1000  # rows that are looked up among the vectors' words


def labelled(
    vectors: Vectors, source: Source, names: Column | bool | None, **options: Unpack[TableOptions]
) -> Vectors:
    """See `Vectors.with_labels`."""
    with Reader(source, **options) as file:
        count = vectors.numbered or len(vectors)
        table = _table(file, count)
        may_name = word_columns(table, table.names) if vectors.numbered else _known_columns(table, vectors)
        is_by_position = vectors.numbered or not (may_name if names is None else names)
        if is_by_position and len(table) == count + 1 and not table.has_header and file.header is None:
            file.header = True
            table = _table(file, count)
            file.note(
                "The first row is taken as a header, since there is one row more than there are vectors."
            )
            may_name = word_columns(table, table.names) if vectors.numbered else []
        if vectors.numbered and len(table.names) == 1:
            may_name = table.names
        key = table.role("names", names, may_name, "the words", needed=False)
        file.check_count(len(table.names) * max(len(table), count), MOST_LABELS, "labels")

        if key and not vectors.numbered:
            return replace(vectors, labels={**vectors.labels, **_by_word(table, key, vectors)})
        labels = _by_position(table, vectors, count)
        if key:
            words = labels[key] if len(labels) > 1 else labels.pop(key)
            vectors = replace(vectors, words=words, numbered=0)
        return replace(vectors, labels={**vectors.labels, **labels})


def count_labels(source: Source) -> int:
    """How many vectors a file of the projector names: it has a header only over several columns."""
    table = _table(Reader(source), 0)
    return len(table) - (len(table.names) > 1 and not table.has_header)


def _table(file: Reader, count: int) -> Table:
    """`count` is how many vectors there are."""
    file.limit_to(MOST_BYTES)
    if file.separator is not None or (is_table(file) and file.suffix not in (".csv", ".tsv")):
        return read_table(file, WORD_NAMES)
    file.refuse_other_text("a file of labels")
    # A word may be a comma or a quotation mark, so these count as syntax only if most lines have them.
    lines = list(islice(filter(str.strip, file.lines()), 100))
    if not lines:
        raise InputError(f"{file.name} holds no labels.")
    if any(2 * sum(mark in line for line in lines) > len(lines) for mark in "\t,;|"):
        return read_table(file, WORD_NAMES)
    if all(re.fullmatch(r"\S+ \d+", line) for line in lines):  # the vocabulary files of word2vec and GloVe
        file.separator = " "
        return read_table(file, WORD_NAMES)
    return _one_column(file, count, is_quoted=file.suffix == ".csv" or all(x.count('"') > 1 for x in lines))


def _one_column(file: Reader, count: int, *, is_quoted: bool) -> Table:
    """One label a line. Empty lines are kept if they fit the `count`: a tokeniser's first word is often blank."""
    cells = []
    for line in map(str.strip, file.lines()):
        quoted = is_quoted and re.fullmatch(r'"(.*)"', line)
        cells.append(quoted[1].replace('""', '"') if quoted else line)
        file.check_count(len(cells), limits.ROWS, "lines")
    while len(cells) > count and cells and not cells[-1]:
        cells.pop()
    if count and len(cells) - count not in (0, 1):
        cells = list(filter(None, cells))
    if not cells:
        raise InputError(f"{file.name} holds no labels.")
    is_named = len(cells) != count and is_one_of(cells[0], (*WORD_NAMES, *USUAL_NAMES))
    has_header = bool(file.choose("header", {False: "None", 1: f"1: {cells[0][:40]}"}, file.header, is_named))
    title = (cells.pop(0) if has_header else "") or "column 1"
    file.found("text", len(cells), "label", {title: cells})
    column = pa.array(cells, pa.string())
    return Table(file, pa.table({title: column}), np.arange(len(cells)) + 1 + has_header, has_header)


def _known_columns(table: Table, vectors: Vectors) -> list[str]:
    """The columns that may hold the vectors' own words."""
    known = {name: sum(word in vectors for word in set(table.column(name, SAMPLE))) for name in table.names}
    has_a_row_each = len(table) - len(vectors) in (0, 1)
    least = max(*known.values(), min(len(table), SAMPLE) / 2 if has_a_row_each else 1)
    named = [name for name in table.named(WORD_NAMES) if known[name]]
    return (named or [name for name in known if known[name] >= least]) if len(known) > 1 else []


def _by_word(table: Table, key: str, vectors: Vectors) -> Labels:
    words = table.column(key)
    rows = [vectors.find(word) for word in words]
    unknown = [word for word, row in zip(words, rows, strict=True) if row is None]
    if len(unknown) == len(words):
        raise InputError(f"No word of {table.file.name} is among the vectors.")
    if unknown:
        table.file.note(f"Words that the vectors lack: {len(unknown):,}, such as “{unknown[0][:40]}”.")
    labels = {}
    for name in (name for name in table.names if name != key and not is_index(table, name)):
        cells = dict(zip(rows, table.column(name), strict=True))
        labels[name] = tuple(cells.get(row, "") for row in range(len(vectors)))
    return labels


def _by_position(table: Table, vectors: Vectors, count: int) -> Labels:
    if len(table) != count:
        raise InputError(
            f"{table.file.name} has {len(table):,} lines, which do not fit the {count:,} vectors."
        )
    # A vector that was left out takes its label with it.
    rows = [int(number) - 1 for number in vectors.words] if vectors.numbered else range(count)
    columns = {name: table.column(name) for name in table.names}
    return {name: tuple(cells[row] for row in rows) for name, cells in columns.items()}
