"""What the columns of a user's table hold, judged by their names and first cells."""

from collections.abc import Sequence

from nlpviz.io.headers import NUMBER, is_one_of
from nlpviz.io.user_tables import Column, Table

WORD_NAMES = ("word", "token", "term")
TEXT_NAMES = (
    *("text", "document", "sentence", "review", "body", "content", "abstract"),
    *("article", "comment", "feedback", "message", "tweet", "passage", "description"),
)
SAMPLE = 200  # cells of a column
MOST_LABELS = 20_000_000  # cells that are kept beside uploaded vectors


def holds_numbers(table: Table, name: str) -> bool:
    cells = list(filter(None, table.column(name, 30)))
    return bool(cells) and 2 * sum(bool(NUMBER.fullmatch(cell)) for cell in cells) >= len(cells)


def is_index(table: Table, name: str) -> bool:
    """Whether the column only numbers the rows, as pandas and R add one."""
    if name != table.names[0] or not (name == "column 1" or is_one_of(name, ("id", "index", "unnamed: 0"))):
        return False
    cells = table.column(name, 30)
    counts = any(cells == [str(i) for i in range(first, first + len(cells))] for first in (0, 1))
    return counts and (table.has_header or len(cells) > 4)


def variety(table: Table, name: str) -> int:
    """How many different values the first cells have."""
    return len(set(table.column(name, SAMPLE)))


def word_columns(table: Table, names: Sequence[str]) -> list[str]:
    """Those of these columns that may name the rows. Groups, unlike names, repeat."""
    texts = [name for name in names if not holds_numbers(table, name)]
    if named := [name for name in names if table.has_header and is_one_of(name, WORD_NAMES)]:
        return named
    most = max((variety(table, name) for name in texts), default=0)
    return [name for name in texts if variety(table, name) == most]


def text_column(table: Table, given: Column | None) -> str:
    """The column of running text: the only one with such a name, or with far more text than any other."""
    cells = {name: table.column(name, SAMPLE) for name in table.names if not holds_numbers(table, name)}
    prose = [name for name in cells if any(" " in cell for cell in cells[name])] or list(cells)
    sizes = {name: sum(map(len, column)) for name, column in cells.items()}
    longest = max(sizes.values(), default=0)
    large = [name for name in cells if 4 * sizes[name] > longest]
    large = [name for name in large if name in prose or sizes[name] == longest]
    named = [name for name in table.named(TEXT_NAMES) if name in large]
    return str(table.role("column", given, named or large or table.names, "the texts"))
