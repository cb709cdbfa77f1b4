"""A user's table, in any format: its header, its rows, and the columns that a reader needs from it."""

import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from nlpviz.core.errors import InputError
from nlpviz.io.findings import FIRST_ROWS, MOST_LISTED
from nlpviz.io.grids.delimited import SAMPLE, read_delimited
from nlpviz.io.grids.grid import Grid
from nlpviz.io.headers import TITLE_ROWS, Row, find_start, is_one_of, words_of
from nlpviz.io.reader import Reader
from nlpviz.io.tables import unused_name

Rows = NDArray[np.int64]
Column = str | int  # a column's name, or its number from 1
SUFFIXES = (".csv", ".tsv", ".xlsx", ".xlsm", ".json", ".jsonl", ".ndjson", ".parquet")
SAMPLE_CELLS = 30_000  # that the header is judged on
USUAL_NAMES = ("id", "index", "name", "date", "title", "text", "label")  # in any kind of table


@dataclass(frozen=True, eq=False)
class Table:
    """Every cell is text as it was written, so `null` and `NA` are words. Empty rows and columns are gone.

    A row that could not be read keeps its place, with empty cells, so that results line up with the file.
    """

    file: Reader
    cells: pa.Table
    numbers: Rows  # of the rows in the file, from 1, as a spreadsheet shows them
    has_header: bool  # without one, the columns are "column 1", "column 2", ...

    def __len__(self) -> int:
        return len(self.cells)

    @property
    def names(self) -> list[str]:
        return self.cells.column_names

    def column(self, name: str, most: int | None = None) -> list[str]:
        """A column's cells, or its first ones, without the spaces round them."""
        cells = pc.utf8_trim_whitespace(self.cells[name].slice(0, most))
        return pc.replace_substring_regex(cells, r"\r\n?", "\n").to_pylist()

    def named(self, words: Collection[str]) -> list[str]:
        """The columns whose name is one of these words; or failing that, holds one."""
        names = self.names if self.has_header else []
        exact = [name for name in names if is_one_of(name, words)]
        return exact or [name for name in names if not words_of(name).isdisjoint(words)]

    def find(self, column: Any) -> Any:
        """The name of the column that a user means by this name or number; or else the argument as it is."""
        if column is None or isinstance(column, bool):
            return column
        alike = [name for name in self.names if name.casefold() == str(column).strip().casefold()]
        if str(column) in self.names or len(alike) == 1:
            return str(column) if str(column) in self.names else alike[0]
        return self.names[column - 1] if isinstance(column, int) and 0 < column <= len(self.names) else column

    def role(
        self,
        argument: str,
        given: Column | bool | None,
        candidates: Sequence[str],
        holds: str,
        *,
        needed: bool = True,
    ) -> str | None:
        """The column for an argument: the `given` one, or else the only candidate. Otherwise the user is asked.

        `holds` is what the column should hold, such as "the texts". If it is not `needed`, False stands for none.
        """
        options: dict[Any, str] = {name: name for name in self.names} | ({} if needed else {False: "(none)"})
        guess = candidates[0] if len(candidates) == 1 else None if candidates or needed else False
        doubt = f"does not make clear which column holds {holds}"
        return self.file.choose(argument, options, self.find(given), guess, doubt) or None


def is_table(file: Reader) -> bool:
    """For a reader that takes plain text too."""
    return file.suffix in SUFFIXES or file.separator is not None or _format(file) != "delimited"


def offer_tabs(file: Reader) -> None:
    """For a lone text file: Excel saves a table as "Text", but prose may have tabs too, so the user decides."""
    lines = [line for line in next(file.blocks(), "")[:20_000].split("\n") if line.strip()]
    if not file.among_several and 2 * sum("\t" in line.strip() for line in lines) > len(lines):
        file.choose("separator", {"": "None: plain text", "\t": "Tab"}, None, "")
        file.note("Most lines have a tab. If this is a table, choose that as its separator.")


def read_table(file: Reader, names: Collection[str] = (), values: Collection[str] = ()) -> Table:
    """`names` are lower-case words that mark a header, and `values` are cells that mark a row of data."""
    grid = _grid(file)
    filled = [_is_filled(column) for column in grid.cells.columns]
    rows = np.flatnonzero(np.logical_or.reduce(filled)) if filled else np.zeros(0, np.int64)
    if not len(rows):
        raise InputError(" ".join([f"{file.name} has no rows.", *file.summary.faults(1)]))
    header, width = grid.cells.column_names, grid.width
    if grid.named:
        rows = np.union1d(rows, np.array(list(file.unread_rows), np.int64) - 1) if file.unread_rows else rows
    else:
        row, rows = _split(file, grid, rows, {*names, *USUAL_NAMES}, values)
        header, width = (row.cells, int(grid.widths[row.number - 1])) if row else ([], width)
    if not len(rows):
        raise InputError(f"{file.name} has a header, and no rows under it.")

    cells = _without_long_rows(
        file, _take(grid.cells, rows), rows, grid.widths[rows], min(width, len(filled))
    )
    kept = [j for j in range(cells.num_columns) if (header and header[j]) or filled[j][rows].any()]
    table = Table(file, cells.select(kept).rename_columns(_titles(header, kept)), rows + 1, bool(header))
    first = {name: table.column(name, FIRST_ROWS) for name in table.names[:30]}
    file.found(grid.format, len(rows) - len(file.unread_rows), "row", first)
    return table


def _format(file: Reader) -> str:
    start = file.start()
    if start.startswith(b"PAR1") or file.suffix == ".parquet":
        return "parquet"
    if start.startswith(b"PK") and (file.suffix in (".xlsx", ".xlsm") or "Excel" in file.kind()):
        return "workbook"
    is_json = re.match(rb'(\xef\xbb\xbf)?\s*(\[\s*)?\{\s*"[^"\n]*"\s*:', start)
    return "json" if is_json or file.suffix in (".json", ".jsonl", ".ndjson") else "delimited"


def _grid(file: Reader) -> Grid:
    match _format(file):  # each library loads only when a file needs it
        case "workbook":
            from nlpviz.io.grids.workbooks import read_workbook as read
        case "parquet":
            from nlpviz.io.grids.records import read_parquet as read
        case "json":
            from nlpviz.io.grids.records import read_json as read
        case _:
            return read_delimited(file)
    return read(file)


def _is_filled(column: pa.ChunkedArray) -> NDArray[np.bool_]:
    return (pc.binary_length(column).to_numpy() > 0) & ~pc.utf8_is_space(column).to_numpy()


def _take(cells: pa.Table, rows: Rows) -> pa.Table:
    is_one_run = rows[-1] - rows[0] + 1 == len(rows)
    return cells.slice(rows[0], len(rows)) if is_one_run else cells.take(rows)


def _split(
    file: Reader, grid: Grid, rows: Rows, names: Collection[str], values: Collection[str]
) -> tuple[Row | None, Rows]:
    """The header, if there is one, and the rows of data. Titles above them are dropped."""
    sample = rows[: max(TITLE_ROWS + 2, min(SAMPLE, SAMPLE_CELLS // grid.cells.num_columns))]
    top = [
        Row(i + 1, [cell.strip() for cell in cells.values()], grid.widths[i] - grid.width)
        for i, cells in zip(sample.tolist(), _take(grid.cells, sample).to_pylist(), strict=True)
    ]
    first, is_header = find_start(top, names, values)
    if file.header == 0 and file.header is not False:
        raise InputError("Rows count from 1: give header=1 for the first row, or header=False for none.")
    options = {False: "None"} | {
        row.number: f"{row.number}: {', '.join(row.filled)[:40]}" for row in top[:50]
    }
    given = top[first].number if file.header is True else file.header
    if number := file.choose("header", options, given, is_header and top[first].number):
        first = [row.number for row in top].index(number)
    if titles := [" ".join(row.filled) for row in top[:first] if not row.cells[0].startswith("sep=")]:
        file.note(f"Above the table, and not read: “{' / '.join(titles)[:100]}”.")
    return (top[first], rows[first + 1 :]) if number else (None, rows[first:])


def _without_long_rows(file: Reader, cells: pa.Table, rows: Rows, widths: Rows, width: int) -> pa.Table:
    """Empty each row with more than `width` cells, since nothing tells which of them belong together."""
    is_long = np.logical_or.reduce([widths > cells.num_columns, *map(_is_filled, cells.columns[width:])])
    for count, i in enumerate(np.flatnonzero(is_long).tolist()):
        start = [column[i].as_py() for column in cells.columns[:10]] if count < MOST_LISTED else []
        file.leave_out_row(int(rows[i]) + 1, f"has {widths[i]} cells, not {width}: {' | '.join(start)[:200]}")
    if len(short := rows[widths < width]):
        file.note(
            f"Rows that lack a cell: {len(short):,}, from row {short[0] + 1:,}. Their last cells are empty."
        )
    columns = [
        pc.if_else(is_long, "", column) if is_long.any() else column for column in cells.columns[:width]
    ]
    return pa.table(columns, cells.column_names[:width])


def _titles(header: list[str], kept: Iterable[int]) -> list[str]:
    titles: dict[str, None] = {}
    for number, j in enumerate(kept, 1):
        title = (" ".join(header[j].split()) if header else "") or f"column {number}"
        titles[unused_name(title, titles)] = None
    return list(titles)
