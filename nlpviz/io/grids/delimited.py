"""CSV and TSV. PyArrow parses them; this finds the separator, and keeps stray quotation marks as text."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice, pairwise

import numpy as np
import pyarrow as pa
import pyarrow.csv

from nlpviz.core import limits
from nlpviz.core.errors import InputError
from nlpviz.core.progress import Progress
from nlpviz.io.grids.grid import Grid
from nlpviz.io.headers import TITLE_ROWS
from nlpviz.io.reader import Reader

SEPARATORS = {"\t": "Tab", ",": "Comma", ";": "Semicolon", "|": "Bar", " ": "Space", "": "None: one column"}
NO_SEPARATOR = "\x1f"  # PyArrow needs one, so it gets a control character
LONGEST_ROW = 1 << 24  # bytes
STRETCH = 1 << 19  # bytes, which fit the processor's cache
MOST_COLUMNS = 20_000
SAMPLE = 300  # rows that the separator is judged on
QUOTED = rb'"(?:[^"]++|"")*+"'


def read_delimited(file: Reader) -> Grid:
    if file.separator is None:
        file.refuse_other_text("a table")
    data = file.utf8()
    guess, doubt = _guess_separator(data, is_plain_text=file.suffix not in (".csv", ".tsv"))
    given = {str(file.separator): str(file.separator)} if _is_separator(file.separator) else {}
    separator = file.choose("separator", {**given, **SEPARATORS}, file.separator, guess, doubt)
    form = {"\t": "TSV", "": "text"}.get(separator, "CSV")
    mark = separator or NO_SEPARATOR

    quoting = bool(separator) or file.suffix in (".csv", ".tsv")
    if quoting and not _is_well_quoted(data, mark):
        # Programs that write tabs mostly know no quoting. Elsewhere only the stray marks are text.
        lines = islice(filter(None, data[:LONGEST_ROW].splitlines()[:-1] or [data]), SAMPLE)
        quoting = separator not in ("\t", "") or len({line.count(mark.encode()) for line in lines}) > 1
        data = _requoted(data, mark) if quoting else data

    widths = [len(row) for row in islice(_rows(data, mark, quoting), SAMPLE) if any(row)]
    if not widths:
        raise InputError(f"{file.name} has no rows.")
    if (widest := max(_usual(widths), *widths[:TITLE_ROWS])) > MOST_COLUMNS:
        raise InputError(f"{file.name} has more than the limit of {MOST_COLUMNS:,} columns.")
    cells, other_widths = _parse(file, data, mark, quoting, _usual(widths), widest)
    each = np.full(len(cells), _usual(widths))
    each[list(other_widths)] = list(other_widths.values())
    return Grid(form, cells, _usual(widths), each)


def _is_separator(value: object) -> bool:
    return isinstance(value, str) and len(value) == 1 and value.isascii() and value not in '"\r\n'


def _guess_separator(data: bytes, *, is_plain_text: bool) -> tuple[str | None, str]:
    """The mark that cuts the most rows into equally many cells; or None, and why the user must say."""
    if stated := re.match(rb"sep=([\t,;|])\r?\n", data):  # Excel's own hint
        return stated[1].decode(), ""
    shares, in_prose = {}, set()
    for mark in "\t,;|":
        rows = [row for row in islice(_rows(data, mark), SAMPLE) if any(row)]
        widths = [len(row) for row in rows]
        if not rows or (width := _usual(widths)) == 1:
            continue
        titles = next((i for i, each in enumerate(widths[:TITLE_ROWS]) if each >= width), 0)
        cut = [row for row in rows if len(row) > 1]
        if mark != "\t" and 2 * sum(_is_sentence(row, mark) for row in cut) > len(cut):
            in_prose.add(mark)
            fits = not is_plain_text and widths[0] > 1 and widths.count(width) >= 0.9 * len(rows)
        else:
            fits = len(cut) >= 0.6 * (len(rows) - titles) and 2 * titles <= len(rows)
        if fits:
            shares[mark] = widths.count(width) / len(rows)
    best = [mark for mark, share in shares.items() if share == max(shares.values())]
    best = [mark for mark in best if mark not in in_prose] or best
    if len(best) > 1 and "\t" not in shares:
        return None, f"could be cut at each {' or each '.join(SEPARATORS[mark].lower() for mark in best)}"
    return "\t" if len(best) > 1 else next(iter(best), ""), ""


def _is_sentence(row: list[bytes], mark: str) -> bool:
    """In a sentence a comma has a space after it, or else a digit on each side."""
    return any(re.search(rb"[^\d\s.eE+-]", cell) for cell in row) and all(
        right[:1] == b" " or (mark == "," and left[-1:].isdigit() and right[:1].isdigit())
        for left, right in pairwise(row)
    )


def _usual(widths: list[int]) -> int:
    counts = Counter(widths)
    return max(counts, key=lambda width: (counts[width], width))


def _cell(mark: str, quoting: bool = True) -> re.Pattern[bytes]:
    """A cell and what ends it. It counts as quoted only if its quotation marks stand at both its ends."""
    m = re.escape(mark.encode())
    quoted = (
        rb" *+(%b) *+" % QUOTED if quoting and mark != " " else rb"(%b)" % (QUOTED if quoting else b"(?!)")
    )
    return re.compile(rb"(?:%b|([^%b\r\n]*+))(%b|\r\n?|\n|\Z)" % (quoted, m, m))


def _rows(data: bytes, mark: str, quoting: bool = True) -> Iterator[list[bytes]]:
    """The first rows, slowly and whatever their widths."""
    row = []
    for cell in _cell(mark, quoting).finditer(data, 0, LONGEST_ROW):
        row.append(cell[1][1:-1].replace(b'""', b'"') if cell[1] else cell[2])
        if cell[3] != mark.encode() or len(row) > MOST_COLUMNS:
            yield row
            row = []


def _is_well_quoted(data: bytes, mark: str) -> bool:
    """Whether every quotation mark follows RFC 4180. PyArrow would let a stray one swallow rows."""
    text, count = np.frombuffer(data, np.uint8), 0
    may_touch = np.isin(np.arange(256), list(f'{mark}"\r\n'.encode()))
    for start in range(0, len(text), STRETCH):
        at = start + np.flatnonzero(text[start : start + STRETCH] == ord('"'))
        # The marks open and close by turns. Look at the byte before each opening, and after each closing.
        outside = np.concatenate([at[count % 2 :: 2] - 1, at[1 - count % 2 :: 2] + 1])
        if not may_touch[text.take(outside, mode="clip")].all():
            return False
        count += len(at)
    return count % 2 == 0


def _requoted(data: bytes, mark: str) -> bytes:
    """The same cells, with quotation marks round each that starts with a stray one."""
    m = re.escape(mark.encode())
    starts = rb'(?<![^%b\r\n]) *+(?:(%b) *+(?![^%b\r\n])|("[^%b\r\n]*+))' % (m, QUOTED, m, m)
    return re.sub(starts, lambda cell: cell[1] or b'"%b"' % cell[2].replace(b'"', b'""'), data)


def _parse(
    file: Reader, data: bytes, mark: str, quoting: bool, width: int, widest: int
) -> tuple[pa.Table, dict[int, int]]:
    """All rows as `widest` cells; and how many cells each row has, if that is not `width`."""
    names = [str(i) for i in range(widest)]
    others: dict[int, list[bytes]] = {}
    other_widths: dict[int, int] = {}

    def set_aside(row: pyarrow.csv.InvalidRow) -> str:
        cells = next(_rows(row.text.encode(), mark, quoting))
        while len(cells) > width and not cells[-1].strip():
            cells.pop()
        others[row.number - 1], other_widths[row.number - 1] = cells[:widest], len(cells)
        return "skip" if len(others) * widest <= limits.ROWS else "error"

    batches, count = [], 0
    try:
        for batch in pyarrow.csv.open_csv(
            pa.BufferReader(data),
            pyarrow.csv.ReadOptions(use_threads=False, block_size=LONGEST_ROW, column_names=names[:width]),
            pyarrow.csv.ParseOptions(
                delimiter=mark,
                quote_char='"' if quoting else False,
                newlines_in_values=quoting,
                ignore_empty_lines=False,
                invalid_row_handler=set_aside,
            ),
            pyarrow.csv.ConvertOptions(column_types=dict.fromkeys(names, pa.string()), check_utf8=False),
        ):
            batches.append(batch)
            count += len(batch)
            file.check_count(count, limits.ROWS, "rows")
            file.check_count(count * widest, limits.CELLS, "cells")
            file.report(Progress(min(len(batches) * LONGEST_ROW / len(data), 0.99), f"row {count:,}"))
    except pa.ArrowInvalid:
        raise InputError(
            f"{file.name} has a row of over {LONGEST_ROW >> 20} MB, or very many rows without {width} cells."
        ) from None
    cells = pa.Table.from_batches(batches, pa.schema(dict.fromkeys(names[:width], pa.string())))
    for name in names[width:]:
        cells = cells.append_column(name, pa.repeat("", count))
    return _put_back(cells, others), other_widths


def _put_back(cells: pa.Table, rows: dict[int, list[bytes]]) -> pa.Table:
    """The table with these further rows, each at its number."""
    if not rows:
        return cells
    columns = [[b"".join(row[j : j + 1]) for row in rows.values()] for j in range(cells.num_columns)]
    whole = pa.concat_tables([cells, pa.table(columns, schema=cells.schema)])
    is_further = np.zeros(len(whole), bool)
    is_further[list(rows)] = True
    return whole.take(np.argsort(np.argsort(is_further, kind="stable")))
