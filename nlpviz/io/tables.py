"""Columns as CSV that is safe to open in a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from nlpviz.io.files import replacing

Columns = Mapping[str, Iterable[Any]]  # a column's name -> its values
NUMBER = re.compile(r"[+-]?\d*\.?\d+([eE][+-]?\d+)?")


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
