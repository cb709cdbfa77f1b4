"""Excel's .xlsx. pandas' own engine reads it a row at a time, so that the work can be cancelled and bounded."""

import datetime
import io
import warnings
from collections import defaultdict
from typing import Any

import fsspec
import openpyxl
import pyarrow as pa
from openpyxl.utils.escape import unescape

from nlpviz.core import limits
from nlpviz.core.errors import InputError
from nlpviz.core.progress import Progress
from nlpviz.io.grids.grid import Grid
from nlpviz.io.reader import Reader
from nlpviz.io.stored_file import UNPACKING_ERRORS

warnings.filterwarnings("ignore", module="openpyxl")  # of styles and other things that are not read here


def read_workbook(file: Reader) -> Grid:
    data = file.data()
    try:
        file.check_size(fsspec.filesystem("zip", fo=io.BytesIO(data)).du(""))
        book = openpyxl.load_workbook(_Watched(data, file), read_only=True, data_only=True, keep_links=False)
        sheets = {sheet.title: sheet for sheet in book.worksheets}
        for sheet in sheets.values():
            sheet.reset_dimensions()  # some programs state them wrongly
        used = [name for name, sheet in sheets.items() if _is_in_use(sheet)]
        if not used:
            raise InputError(f"{file.name} has no rows.")
        given = file.sheet
        if isinstance(given, int):
            given = str(given) if str(given) in sheets else dict(enumerate(sheets, 1)).get(given, given)
        only = used[0] if len(used) == 1 else None
        name = file.choose("sheet", list(sheets), given, only, f"has {len(used)} sheets with cells in them")
        return Grid.even("Excel", _cells(file, sheets[name]), named=False)
    except InputError:
        raise
    except (*UNPACKING_ERRORS, KeyError, ValueError, TypeError, SyntaxError):
        raise InputError(f"{file.name} is damaged, or is not an Excel workbook.") from None


class _Watched(io.BytesIO):
    """Reports as the library reads."""

    def __init__(self, data: bytes, file: Reader) -> None:
        super().__init__(data)
        self.file, self.size, self.done = file, len(data), 0

    def read(self, size: int | None = -1) -> bytes:
        self.done += len(part := super().read(size))
        self.file.report(Progress(min(self.done / self.size, 0.99), f"{self.done / 1e6:,.0f} MB"))
        return part


def _is_in_use(sheet: Any) -> bool:
    rows = sheet.iter_rows(values_only=True)
    return sheet.sheet_state == "visible" and any(value is not None for row in rows for value in row)


def _cells(file: Reader, sheet: Any) -> pa.Table:
    """Only the columns that hold anything, since one stray cell may stand far from the rest."""
    columns: defaultdict[int, list[str]] = defaultdict(list)
    count = filled = 0
    for i, row in enumerate(sheet.iter_rows(values_only=True)):
        for j, value in enumerate(row):
            if value is not None:
                column, count, filled = columns[j], i + 1, filled + 1
                column += [""] * (i - len(column))
                column.append(_as_text(value))
        file.check_count(count * len(columns), limits.CELLS, "cells")
        file.check_count(filled, limits.WORKBOOK_CELLS, "filled cells")
    padded = (columns[j] + [""] * (count - len(columns[j])) for j in sorted(columns))
    return pa.table([pa.array(column, pa.string()) for column in padded], list(map(str, sorted(columns))))


def _as_text(value: Any) -> str:
    if isinstance(value, str):
        return unescape(value).encode(errors="replace").decode() if "_x" in value else value
    if isinstance(value, datetime.datetime):
        return str(value).removesuffix(" 00:00:00")
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return str(value).upper() if isinstance(value, bool) else str(value)
