"""Where a table starts under its titles, and whether its first row names the columns.

A row is a header only on evidence, since a row of data that is taken for one is lost. The page shows the
guess, with a control to change it.
"""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from typing import NamedTuple

NUMBER = re.compile(r"[+−-]?[\d.,]*\d([eE][+-]?\d+)?")
TITLE_ROWS = 10  # that may stand above a table


class Row(NamedTuple):
    number: int  # in the file, from 1
    cells: list[str]
    surplus: int  # how many more cells it has than most rows; below 0 if it has fewer

    @property
    def filled(self) -> list[str]:
        return list(filter(None, self.cells))


def words_of(name: str) -> set[str]:
    """`reviewText` and `Review texts` both hold "review" and "text"."""
    words = re.findall(r"[^\W\d_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower())
    return {*words, *(word.removesuffix("s") for word in words)}


def is_one_of(name: str, words: Collection[str]) -> bool:
    return name.lower() in words or name.lower().removesuffix("s") in words


def find_start(rows: Sequence[Row], names: Collection[str], values: Collection[str]) -> tuple[int, bool]:
    """The index of the table's first row among the file's first rows, and whether it is a header."""
    counts = Counter(len(row.filled) for row in rows)
    usual = max(counts, key=lambda count: (counts[count], count))  # filled cells in a row
    least = min(2, usual)
    top = range(min(TITLE_ROWS, len(rows)))
    possible = [
        i
        for i in top
        if len(rows[i].filled) >= least - _starts_with_index(rows[i])
        and _is_under_titles(rows, i, usual)
        and not _is_data(rows[i], rows[i + 1 :], values)
    ]
    named = [i for i in possible if _has_name(rows[i], names)]
    if headers := named or [i for i in possible if _is_unlike(rows[i], rows[i + 1 :])]:
        return headers[0], True
    # A spreadsheet pads a title with empty cells, so only an empty row tells it from data that lacks a cell.
    full = next((i for i in top if len(rows[i].filled) >= least), 0)
    return full if _is_apart(rows, full) else next(
        (i for i in range(full) if rows[i].surplus >= 0), full
    ), False


def _starts_with_index(row: Row) -> bool:
    """pandas and R write a first column with no name."""
    return not row.cells[0]


def _is_apart(rows: Sequence[Row], i: int) -> bool:
    """An empty row stands above this one, and none under it."""
    if i == 0 or rows[i].number == rows[i - 1].number + 1:
        return False
    return all(below.number == rows[i].number + 1 for below in rows[i + 1 : i + 2])


def _is_under_titles(rows: Sequence[Row], i: int, usual: int) -> bool:
    most = min(len(rows[i].filled), max(usual, 2)) - 1  # filled cells in a title
    return _is_apart(rows, i) or all(
        len(row.filled) <= most or row.cells[0].startswith(("#", "sep=")) for row in rows[:i]
    )


def _is_data(row: Row, below: Sequence[Row], values: Collection[str]) -> bool:
    """No header has a known value, or a word that comes again in its column."""
    others = [other.cells for other in below if other.cells != row.cells]
    return any(
        cell.lower() in values or any(other[j] == cell for other in others)
        for j, cell in enumerate(row.cells[:100])
        if cell and not NUMBER.fullmatch(cell)
    )


def _has_name(row: Row, names: Collection[str]) -> bool:
    numbers = [cell for cell in row.filled if NUMBER.fullmatch(cell)]
    if (numbers and numbers not in (_counting(0, len(numbers)), _counting(1, len(numbers)))) or len(
        numbers
    ) == 1:
        return False
    if any(is_one_of(cell, names) for cell in row.filled):
        return True
    brief = [cell for cell in row.filled if len(cell.split()) <= 3 and cell[-1] not in ".!"]
    if len(row.filled) == 1:  # "Review text" is a header, and "Great review" is a review
        return bool(brief) and all(not words_of(word).isdisjoint(names) for word in brief[0].split())
    return 2 * len(brief) > len(row.filled) and any(not words_of(cell).isdisjoint(names) for cell in brief)


def _counting(start: int, count: int) -> list[str]:
    return [str(number) for number in range(start, start + count)]


def _is_unlike(row: Row, below: Sequence[Row]) -> bool:
    """Words above a column of numbers, or a word or two above a column of sentences."""
    if _starts_with_index(row) and len(row.filled) > 1 and row.filled == _counting(0, len(row.filled)):
        return True
    if len(row.filled) < 2 - _starts_with_index(row) or any(map(NUMBER.fullmatch, row.filled)):
        return False
    columns = zip(row.cells, *(other.cells for other in below if other.surplus <= 0), strict=True)
    filled = [(name, list(filter(None, cells))) for name, *cells in columns if name]
    if any(cells and all(map(NUMBER.fullmatch, cells)) for _, cells in filled):
        return True
    return all(len(name.split()) <= 2 and name[-1] not in ".!?" for name in row.filled) and any(
        len(cells) > 1 and sum(len(cell.split()) > len(name.split()) for cell in cells) > 0.8 * len(cells)
        for name, cells in filled
    )
