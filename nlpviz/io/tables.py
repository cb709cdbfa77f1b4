"""CSV and TSV files as people save them, and CSV that is safe to open in a spreadsheet."""

import csv
import io
import re
from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from pathlib import Path
from typing import Any

from nlpviz.core.errors import InputError
from nlpviz.io.files import Source, name_of, read_text, replacing, suffix_of

Columns = Mapping[str, Iterable[Any]]  # a column's name -> its values
SEPARATORS = "\t;,|"  # a tie goes to the earlier, since commas also occur inside text
SAMPLE = 100_000  # characters looked at to choose the separator
NUMBER = re.compile(r"[+-]?\d*\.?\d+([eE][+-]?\d+)?")


def read_table(source: Source) -> list[list[str]]:
    """Rows of strings, all of one width, the header (if any) first. See `split_header`.

    Empty rows and columns, and title rows above the table, are dropped. A file with no separator
    gives rows of one cell.
    """
    name, text = name_of(source), re.sub(r"\Asep=.\n", "", read_text(source))
    # In plain text a comma is punctuation, and only a tab can separate.
    candidates = "\t" if suffix_of(source) == ".txt" else SEPARATORS
    separator = max(candidates, key=lambda mark: _agreement(cut(text[:SAMPLE], mark)))
    if _agreement(cut(text[:SAMPLE], separator)) < 0.5:
        separator = "\t"
    rows = cut(text, separator)
    if not rows:
        raise InputError(f"{name} has no rows.")
    width = _usual_width(rows)
    rows = rows[_titles(rows, width) :]
    for line, row in rows:
        if len(row) < width or any(row[width:]):
            raise InputError(f"Line {line} of {name} has {len(row)} cells where the others have {width}.")
    used = [column for column in range(width) if any(row[column] for _, row in rows)]
    return [[row[column] for column in used] for _, row in rows]


def split_header(rows: list[list[str]], known: Collection[str]) -> tuple[list[str], list[list[str]]]:
    """Column names and body. The first row is the header if it holds one of the `known` lower-case names."""
    if any(cell.lower() in known for cell in rows[0]):
        return rows[0], rows[1:]
    return [f"column {i + 1}" for i in range(len(rows[0]))], rows


def cut(text: str, separator: str) -> list[tuple[int, list[str]]]:
    """The rows that hold anything, each with its line number."""
    reader = csv.reader(io.StringIO(text), delimiter=separator, strict=True)
    try:
        rows = [(reader.line_num, row) for row in reader]
    except csv.Error:  # quotes that do not pair up are part of the text
        rows = [(i, line.split(separator)) for i, line in enumerate(text.split("\n"), 1)]
    stripped = ((line, [cell.strip() for cell in row]) for line, row in rows)
    return [(line, row) for line, row in stripped if any(row)]


def _titles(rows: list[tuple[int, list[str]]], width: int) -> int:
    """How many rows stand above the table.

    A spreadsheet pads a title with empty cells, so it looks like data with a cell missing. Such a row is
    a title only above a header, or set apart by an empty line.
    """
    first = next((i for i, (_, row) in enumerate(rows[:10]) if sum(map(bool, row)) >= min(width, 2)), 0)
    (line, top), body = rows[first], rows[first + 1 : first + 200]
    header = all(
        len(cell.split()) <= 3
        and not NUMBER.fullmatch(cell)
        and all(row[j : j + 1] != [cell] for _, row in body)
        for j, cell in enumerate(top)
        if cell
    )
    apart = line - rows[first - 1][0] > (body[0][0] - line if body else 1)
    return first if header or apart else next((i for i in range(first) if len(rows[i][1]) >= width), first)


def _usual_width(rows: list[tuple[int, list[str]]]) -> int:
    counts = Counter(len(row) for _, row in rows)
    return max(counts, key=lambda width: (counts[width], width))


def _agreement(rows: list[tuple[int, list[str]]]) -> float:
    """The share of rows that have the usual width, if that is more than one cell."""
    if not rows or (width := _usual_width(rows)) == 1:
        return 0.0
    return sum(len(row) == width for _, row in rows) / len(rows)


def to_csv(columns: Columns) -> str:
    """CSV in which no text can run as a formula: text that starts like one gets an apostrophe first."""

    def inert(cell: Any) -> Any:
        formula = isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@"))
        return f"'{cell}" if formula and not NUMBER.fullmatch(cell) else cell

    out = io.StringIO()
    rows = [columns.keys(), *zip(*columns.values(), strict=True)]
    csv.writer(out).writerows(map(inert, row) for row in rows)
    return out.getvalue()


def as_bytes(content: str | bytes | Columns) -> bytes:
    """A file's content. Columns become CSV, with the mark by which spreadsheets know UTF-8."""
    if isinstance(content, Mapping):
        return to_csv(content).encode("utf-8-sig")
    return content.encode() if isinstance(content, str) else content


def write_file(content: str | bytes | Columns, path: str | Path) -> None:
    """Write text, bytes or columns as a page's button saves them."""
    with replacing(path) as partial:
        partial.write_bytes(as_bytes(content))
