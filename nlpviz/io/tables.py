"""Columns as CSV that is safe to open in a spreadsheet."""

import csv
import io
import re
from collections.abc import Container, Iterable, Mapping
from itertools import chain
from pathlib import Path
from typing import Any

from nlpviz.io.files import replacing

Columns = Mapping[str, Iterable[Any]]  # a column's name -> its values
NUMBER = re.compile(r"[+-]?\d*\.?\d+([eE][+-]?\d+)?")


def unused_name(name: str, taken: Container[str]) -> str:
    """The name, with as many primes after it as set it apart from those taken."""
    while name in taken:
        name += "′"
    return name


def to_csv(columns: Columns) -> bytes:
    """CSV in which no text can run as a formula: text that starts like one gets an apostrophe first."""

    def inert(cell: Any) -> Any:
        formula = isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@"))
        return f"'{cell}" if formula and not NUMBER.fullmatch(cell) else cell

    rows = chain([columns.keys()], zip(*columns.values(), strict=True))
    # Spreadsheets know UTF-8 by the mark at its start.
    with io.TextIOWrapper(out := io.BytesIO(), "utf-8-sig", newline="") as text:
        csv.writer(text).writerows(map(inert, row) for row in rows)
        text.flush()
        return out.getvalue()


def as_bytes(content: str | bytes | Columns) -> bytes:
    """A file's content. Columns become CSV."""
    if isinstance(content, Mapping):
        return to_csv(content)
    return content.encode() if isinstance(content, str) else content


def write_file(content: str | bytes | Columns, path: str | Path) -> None:
    """Write text, bytes or columns as a page's button saves them."""
    with replacing(path) as partial:
        partial.write_bytes(as_bytes(content))
