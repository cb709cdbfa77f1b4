"""Vectors in a table, with a column for each dimension or one column of lists; and as a JSON dictionary."""

import json
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import compress

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from nlpviz.core import limits
from nlpviz.core.errors import InputError
from nlpviz.core.progress import Progress
from nlpviz.io.grids.records import as_text
from nlpviz.io.headers import is_one_of
from nlpviz.io.reader import Reader
from nlpviz.io.user_tables import Column, Table, read_table
from nlpviz.words.columns import MOST_LABELS, WORD_NAMES, holds_numbers, is_index, word_columns
from nlpviz.words.formats.text import NUMBER
from nlpviz.words.vectors import Floats, Vectors, numbered

NO_DIMENSIONS = ("id", "index", "count", "freq", "frequency", "rank", "label", "class", "cluster", "year")
LIST = re.compile(r"[\[(]?\s*[-+\d.eE]*\d\.?((,\s*|\s+)[-+\d.eE]*\d\.?)+\s*[\])]?")
BATCH = 2_000  # lists read at a time


def read_columns(file: Reader, word: Column | bool | None, label: Sequence[Column] | None) -> Vectors:
    if file.suffix == ".parquet":  # its numbers take five times the room as text
        file.limit_to(limits.TEXT_FILE_BYTES)
    table = read_table(file, WORD_NAMES)
    counting = [str(j) for j in range(len(table.names))]
    if file.header is None and len(counting) > 2 and [table.column(x, 1)[0] for x in table.names] == counting:
        file.header = True  # pandas' column names
        table = read_table(file)
    numeric = [name for name in table.names if holds_numbers(table, name)]
    lists = [name for name in table.names if name not in numeric and _holds_lists(table, name)]
    if not numeric and not lists:
        raise InputError(f"{file.name} is not a file of vectors: it has no columns of numbers.")

    usual = lists or _dimensions(table, numeric) or numeric
    others = [name for name in table.names if name not in usual]
    words = table.role("word", word, word_columns(table, others), "the words", needed=False)
    if len(lists) > 1 and label is None:
        file.choose("label", table.names, None, None, "has several columns of vectors", several=True)
    given = label and [table.find(name) for name in ([label] if isinstance(label, str | int) else label)]
    rest = [name for name in table.names if name != words]
    titles = file.choose("label", rest, given, [name for name in others if name != words], several=True)
    if not (dimensions := [name for name in rest if name not in titles]):
        raise InputError(f"{file.name} has no column left for the numbers.")
    file.check_count(len(table) * len(titles), MOST_LABELS, "labels")

    matrix = _matrix(table, dimensions, lists)
    good = np.asarray(~np.isnan(matrix).any(1))
    for number in table.numbers[~good].tolist():
        if number not in file.unread_rows:
            file.leave_out(f"Row {number:,}", f"does not hold {matrix.shape[1]} numbers")
    matrix = matrix if good.all() else matrix[good]
    labels = {name: tuple(compress(table.column(name), good)) for name in titles if not is_index(table, name)}
    if words is None:
        return replace(numbered(matrix, good), labels=labels)
    return Vectors(tuple(compress(table.column(words), good)), matrix, labels)


def read_dictionary(file: Reader) -> Vectors | None:
    """`{"sun": [1, 0], "moon": [0, 1]}`; or None for any other file."""
    if file.suffix != ".json" or not re.match(rb'\W*\{\s*"(\\.|[^"\\])*"\s*:\s*\[\s*-?\d', file.start()):
        return None
    file.limit_to(limits.JSON_BYTES)
    content = file.text()
    try:
        rows = json.loads(content)
        dim = Counter(map(len, rows.values())).most_common(1)[0][0]
        kept = {word: row for word, row in rows.items() if len(row) == dim}
        matrix = np.array(list(kept.values()), np.float32).reshape(len(kept), dim)
    except (ValueError, TypeError, AttributeError, OverflowError, RecursionError):
        return None
    for word in (word for word in rows if word not in kept):
        file.leave_out(f"The vector of “{as_text(word)[:60]}”", f"does not hold {dim} numbers")
    return Vectors(tuple(map(as_text, kept)), matrix)


def _holds_lists(table: Table, name: str) -> bool:
    cells = table.column(name, 5)
    return 2 * sum(bool(LIST.fullmatch(cell)) for cell in cells) > len(cells)


def _dimensions(table: Table, numeric: list[str]) -> list[str]:
    """The columns of numbers, except those that number or count the rows."""
    whole = {name for name in numeric if all(map(str.isdecimal, table.column(name, 50)))}
    stand_out = len(table) >= 20 and 2 * len(whole) < len(numeric)
    return [
        name
        for name in numeric
        if not (is_one_of(name, NO_DIMENSIONS) or is_index(table, name) or (stand_out and name in whole))
    ]


def _matrix(table: Table, dimensions: list[str], lists: list[str]) -> Floats:
    """The columns side by side. A cell that cannot be read gives NaN."""
    parts: list[Floats] = []
    for name in dimensions:
        table.file.report(Progress(len(parts) / len(dimensions), "reading the numbers"))
        parts.append(_lists(table, name).T if name in lists else _numbers(table.cells[name])[None])
    return np.ascontiguousarray(np.concatenate(parts).T)


def _numbers(cells: pa.ChunkedArray | pa.Array) -> Floats:
    try:
        return cells.cast(pa.float32()).to_numpy(zero_copy_only=False)
    except pa.ArrowInvalid:  # as a spreadsheet writes them, or not numbers at all
        cells = pc.replace_substring(pc.replace_substring(pc.utf8_trim_whitespace(cells), ",", "."), "−", "-")
        fits = pc.match_substring_regex(cells, f"^({NUMBER.pattern.decode()})$", ignore_case=True)
        return pc.if_else(fits, cells, "nan").cast(pa.float32()).to_numpy(zero_copy_only=False)


def _lists(table: Table, name: str) -> Floats:
    """Cells such as `[0.5, -1]`, or `[ 0.5 -1. ]` as NumPy prints them."""

    def fields(start: int) -> pa.Array:
        cells = pc.replace_substring(table.cells[name].slice(start, BATCH), ",", " ")
        return pc.ascii_split_whitespace(pc.utf8_trim(cells, "[]() \r\n")).combine_chunks()

    dim = int(np.bincount(pc.list_value_length(fields(0)).to_numpy()).argmax())
    table.file.check_count(len(table) * dim, 2 * limits.CELLS, "numbers")
    matrix = np.full((len(table), dim), np.nan, np.float32)
    for start in range(0, len(table), BATCH):
        table.file.report(Progress(start / len(table), f"row {start:,}"))
        batch = fields(start)
        fits = pc.list_value_length(batch).to_numpy() == dim
        matrix[start : start + BATCH][fits] = _numbers(batch.filter(fits).flatten()).reshape(-1, dim)
    return matrix
