"""CoNLL's columns as a table. They are no CSV: a run of spaces is one gap, and a lone " is a word."""

import re
from collections import Counter
from itertools import islice

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from nlpviz.core import limits
from nlpviz.io.findings import FIRST_ROWS
from nlpviz.io.grids.delimited import SEPARATORS
from nlpviz.io.reader import Reader
from nlpviz.io.user_tables import Table
from nlpviz.networks.tag_schemes import is_tag

SAMPLE = 500  # lines looked at to find the columns
MOST_COLUMNS = 30
# An empty line, a comment such as "# text = ...", or the start of a document.
NO_WORD = '^\\s*$|^"?#[^\t=]{2,30}[ \xa0]=([ \xa0]|$)|^"?-DOCSTART-'
HEADER = r"word|token|text|tag|label"


def read_columns(file: Reader) -> Table | None:
    """None if the file does not have a word and a tag on each line, set apart by tabs or spaces."""
    if file.start().startswith((b"PK\x03\x04", b"PAR1")):
        return None
    numbered = enumerate((line[:1000] for line in islice(file.lines(), SAMPLE)), 1)
    lines = {number: line for number, line in numbered if not re.match(NO_WORD, line)}
    guess = "\t" if 2 * sum("\t" in line for line in lines.values()) > len(lines) else " "
    if (separator := guess if file.separator is None else file.separator) not in ("\t", " "):
        return None
    rows = dict(zip(lines, _cut(pa.array(lines.values(), pa.string()), separator).to_pylist(), strict=True))
    tagged = {n: row for n, row in rows.items() if row[1:] and any(is_tag(c.strip(' "')) for c in row)}
    if not tagged or (separator == " " and file.separator is None and not _is_spaced(list(rows.values()))):
        return None
    file.choose("separator", SEPARATORS, separator, None)
    widths = Counter(map(len, tagged.values()))
    width = min(max(widths) if separator == "\t" else widths.most_common(1)[0][0], MOST_COLUMNS)
    header, first = _start(file, rows, min(tagged), width)
    cells, numbers = _cells(file, separator, width, first)
    names = [cell.strip(' "') for cell in rows[header][:width]] if header else []
    has_header = len({*names} - {""}) == width - (names[:1] == [""]) and len(names) == width
    titles = [(names[j] if has_header else "") or f"column {j + 1}" for j in range(width)]
    table = Table(file, cells.rename_columns(titles), numbers, has_header)
    file.summary.format = "CoNLL"
    file.summary.first = {name: table.column(name, FIRST_ROWS) for name in titles}
    return table


def _cut(lines: pa.Array, separator: str) -> pa.Array:
    if separator == "\t":
        return pc.split_pattern(pc.ascii_rtrim_whitespace(lines), "\t", max_splits=MOST_COLUMNS)
    return pc.ascii_split_whitespace(pc.ascii_trim_whitespace(lines), max_splits=MOST_COLUMNS)


def _is_spaced(rows: list[list[str]]) -> bool:
    """Most lines have equally many cells, and the spaces do not just follow a table's commas."""
    [(width, count)] = Counter(map(len, rows)).most_common(1)
    with_commas = sum(any(re.search(r"\S[,;|]", cell) for cell in row) for row in rows)
    return width > 1 and count > 0.6 * len(rows) and 2 * with_commas < len(rows)


def _start(file: Reader, rows: dict[int, list[str]], first_tagged: int, width: int) -> tuple[int, int]:
    """The numbers of the header's line, or False, and of the first line of data."""
    above = [number for number, row in rows.items() if number < first_tagged and row[0][:1] != "#"]
    named = [n for n in above if len(rows[n]) == width and re.search(HEADER, str(rows[n]), re.I)]
    options = {False: "None"} | {n: f"{n}: {', '.join(row)[:40]}" for n, row in islice(rows.items(), 50)}
    given = min(rows) if file.header is True else file.header
    header = file.choose("header", options, given, named[-1] if named else False)
    first = header + 1 if header else next((n for n in above if len(rows[n]) == width), first_tagged)
    if titles := [" ".join(rows[number]) for number in above if number < (header or first)]:
        file.note(f"Above the table, and not read: “{' / '.join(titles)[:100]}”.")
    return header, first


def _cells(file: Reader, separator: str, width: int, first: int) -> tuple[pa.Table, np.ndarray]:
    """The lines from number `first` that hold words, and their numbers."""
    parts, numbers, done, count = [], [], 0, 0
    for block in file.blocks():
        lines = pa.array(block.removesuffix("\n").split("\n"))
        number = done + 1 + np.arange(len(lines))
        kept = ~pc.match_substring_regex(lines, NO_WORD).to_numpy(zero_copy_only=False) & (number >= first)
        rows = _cut(lines.filter(kept), separator)
        even = pc.list_slice(rows, 0, width, return_fixed_size_list=True)
        columns = [_unquoted(pc.list_element(even, j).fill_null("")) for j in range(width)]
        if separator == " ":  # nothing tells which cells of a longer line belong together
            is_long = pc.greater(pc.list_value_length(rows), width)
            columns[1:] = [pc.if_else(is_long, "", column) for column in columns[1:]]
        parts.append(pa.table(columns, list(map(str, range(width)))))
        numbers.append(number[kept])
        done, count = done + block.count("\n"), count + len(rows)
        file.check_count(count, limits.LABELLED_WORDS, "words")
        file.check_count(count * width, limits.CELLS, "cells")
    return pa.concat_tables(parts), np.concatenate(numbers)


def _unquoted(cells: pa.Array) -> pa.Array:
    """A spreadsheet writes the word " as four of them."""
    if not pc.any(pc.and_(pc.starts_with(cells, '"'), pc.not_equal(cells, '"'))).as_py():
        return cells
    inside = pc.replace_substring(pc.utf8_slice_codeunits(cells, 1, -1), '""', '"')
    return pc.if_else(pc.match_substring_regex(cells, r'^"([^"]|"")+"$'), inside, cells)
