"""Labels for vectors: the projector's metadata, or a table of words and their groups."""

from __future__ import annotations

import csv
from dataclasses import replace
from itertools import zip_longest
from typing import TYPE_CHECKING

from nlpviz.core.errors import InputError
from nlpviz.io.files import Source, name_of, suffix_of
from nlpviz.io.reader import read_text
from nlpviz.io.tables import read_table

if TYPE_CHECKING:
    from nlpviz.words.vectors import Vectors

WORD_COLUMNS = ("word", "words", "token", "term", "name", "label")
Labels = dict[str, tuple[str, ...]]  # a column's title -> a cell for each vector


def label_rows(source: Source) -> list[list[str]]:
    """One list of cells a line. In one column, empty lines are kept: a tokeniser's first word is often blank."""
    if suffix_of(source) == ".csv":
        return read_table(source)
    lines = read_text(source).removesuffix("\n").split("\n")
    full = [line for line in lines if line.strip()]
    # A word may be a comma or a quotation mark, so these count as syntax only if every line has them.
    alike = (mark for mark in ";," if len(full) > 2 and len({line.count(mark) for line in full}) == 1)
    separator = next((mark for mark in ("\t", *alike) if any(mark in line for line in full)), "\t")
    quote = '"' if all(line.count('"') > 1 for line in full) else None
    try:
        rows = list(csv.reader(lines, delimiter=separator, quotechar=quote))
    except csv.Error as error:
        raise InputError(f"{name_of(source)} is not a file of labels: {error}.") from error
    columns = [[cell.strip() for cell in column] for column in zip_longest(*rows, fillvalue="")]
    columns = [column for column in columns if any(column)] or [[""]]
    return [list(row) for row in zip(*columns, strict=True) if len(columns) == 1 or any(row)]


def labelled(vectors: Vectors, source: Source, *, rename: bool = False) -> Vectors:
    """The vectors with a file's columns as labels.

    A file with a column of the vectors' own words is matched by word. Otherwise there is one row a
    vector, as in the projector, after an optional header. `rename` takes the words from the file.
    """
    rows, name = label_rows(source), name_of(source)
    if not any(map(any, rows)):
        raise InputError(f"{name} holds no labels.")
    if rename:
        columns = _by_position(rows, len(vectors), name)
        texts = [title for title, column in columns.items() if any(map(str.isalpha, "".join(column)))]
        word = next((title for title in columns if title.lower() in WORD_COLUMNS), [*texts, *columns][0])
        return replace(vectors, words=columns[word], labels=columns if len(columns) > 1 else {})
    known = [sum(word in vectors for word in set(column)) for column in zip(*rows[:1000], strict=True)]
    key, fits = known.index(max(known)), len(rows) - len(vectors) in (0, 1)
    if len(known) > 1 and max(known) >= (min(len(rows), 1000) / 2 if fits else 1):
        return replace(vectors, labels=_by_word(rows, key, vectors, name))
    return replace(vectors, labels=_by_position(rows, len(vectors), name))


def _by_word(rows: list[list[str]], key: int, vectors: Vectors, name: str) -> Labels:
    header = rows[0][key].lower() in WORD_COLUMNS or rows[0][key] not in vectors
    found = {vectors.find(row[key]): row for row in rows[header:]}
    if not found.keys() - {None}:
        raise InputError(f"No word of {name} is among the vectors.")
    return {
        title: tuple(found[i][column] if i in found else "" for i in range(len(vectors)))
        for column, title in enumerate(_titles(rows[0], header))
        if column != key
    }


def _by_position(rows: list[list[str]], count: int, name: str) -> Labels:
    while len(rows) > count and not any(rows[-1]):
        rows.pop()
    if len(rows) - count not in (0, 1):
        rows = list(filter(any, rows))
    header = len(rows) == count + 1 or (len(rows[0]) > 1 and rows[0][0].lower() == "word")
    if len(rows) != count + header:
        raise InputError(f"{name} has {len(rows):,} lines, which do not fit the {count:,} vectors.")
    return dict(zip(_titles(rows[0], header), zip(*rows[header:], strict=True), strict=True))


def _titles(first: list[str], header: bool) -> list[str]:
    return [t if header and t and first.count(t) == 1 else f"column {i}" for i, t in enumerate(first, 1)]
