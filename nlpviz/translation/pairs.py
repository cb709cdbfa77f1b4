"""Users' sentences: pairs from one table or from two files that match line for line, or sources alone."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TypeVar, Unpack

import pyarrow as pa

import nlpviz
from nlpviz.core import limits
from nlpviz.core.errors import InputError
from nlpviz.core.progress import Progress, ignore
from nlpviz.io.files import Source, name_of
from nlpviz.io.reader import Reader, TableOptions
from nlpviz.io.tatoeba import Pair
from nlpviz.io.user_tables import Column, Table, is_table, read_table

T = TypeVar("T")
SOURCE_NAMES = ("source", "src", "input")
TARGET_NAMES = ("target", "tgt", "trg", "output", "translation", "reference", "ref")
FRENCH, ENGLISH = ("french", "fr", "fra", "français"), ("english", "en", "eng", "anglais")
SAMPLE = 200  # rows that a column is judged on


class Rows(list[T]):
    """A file's usable rows as a list. It keeps the whole file too, so that results can be set beside it."""

    def __init__(self, items: Iterable[T], places: Sequence[int], cells: pa.Table) -> None:
        super().__init__(items)
        self.places = places  # of each item among the rows of `cells`
        self.cells = cells


class Pairs(Rows[Pair]):
    """What `read_pairs` gives."""


class Sentences(Rows[str]):
    """What `read_sentences` gives."""


def read_pairs(
    path: Source,
    target: Source | None = None,
    *,
    swap: bool = False,
    source_column: Column | None = None,
    target_column: Column | None = None,
    column: Column | None = None,
    **options: Unpack[TableOptions],
) -> Pairs:
    """(source, target) pairs from a table, or from a source file and a `target` file. `swap` turns them round.

    A pair with an empty side is left out and listed. `column` is for either of two files that is a table.
    """
    if target is not None:
        return _from_two_files(path, target, swap, column, options)
    with Reader(path, **options) as file:
        file.limit_to(limits.TEXT_FILE_BYTES)
        table = read_table(file, (*SOURCE_NAMES, *TARGET_NAMES, *FRENCH, *ENGLISH))
        if len(table.names) < 2:
            raise InputError(
                f"{file.name} has one column: put a tab between each source and its target, "
                "or give the targets as a second file."
            )
        x, y = _sides(table, source_column, target_column)
        pairs = _paired(file, table.column(x), table.column(y), table.numbers.tolist(), table.cells, swap)
        first = {f"Source ({y if swap else x})": 0, f"Target ({x if swap else y})": 1}
        file.found(file.summary.format, len(pairs), "pair", _first(pairs, first))
        return pairs


def read_sentences(path: Source, column: Column | None = None, **options: Unpack[TableOptions]) -> Sentences:
    """Sentences to translate: a file's lines, its `<seg>` elements, or one column of a table."""
    try:
        has_columns = is_table(Reader(path, **options))
    except InputError:  # it comes again below, with the choices that can mend it
        has_columns = True
    if has_columns:
        with Reader(path, **options) as file:
            file.limit_to(limits.TEXT_FILE_BYTES)
            table = read_table(file, (*SOURCE_NAMES, *FRENCH, *ENGLISH, "sentence"))
            worded = _worded(table)
            named = [name for name in table.named((*SOURCE_NAMES, *FRENCH)) if name in worded]
            lines = table.column(str(table.role("column", column, named or worded, "the sentences")))
            cells = table.cells
    else:
        lines = list(nlpviz.read_test_set([], [], source=path, **options).sources or ())
        cells = pa.table({"source": lines})
    if not (places := [i for i, line in enumerate(lines) if line.strip()]):
        raise InputError(f"{name_of(path)} holds no sentences.")
    return Sentences((lines[i] for i in places), places, cells)


def _from_two_files(
    source: Source, target: Source, swap: bool, column: Column | None, options: TableOptions
) -> Pairs:
    texts = nlpviz.read_test_set([], [target], source=source, column=column, **options)
    left, right = texts.sources or (), next(iter(texts.references.values()))
    both = Reader(f"{name_of(source)} and {name_of(target)}")
    cells = pa.table({"source": left, "target": right})
    pairs = _paired(both, left, right, range(1, len(left) + 1), cells, swap)
    both.found("text", len(pairs), "pair", _first(pairs, {"Source": 0, "Target": 1}))
    if both.summary.left_out:
        options.get("report", ignore)(Progress(1, summary=both.summary))
    return pairs


def _paired(
    file: Reader,
    left: Sequence[str],
    right: Sequence[str],
    numbers: Sequence[int],
    cells: pa.Table,
    swap: bool,
) -> Pairs:
    pairs, places = [], []
    for i, (x, y) in enumerate(zip(map(str.strip, left), map(str.strip, right), strict=True)):
        if x and y:
            pairs.append((y, x) if swap else (x, y))
            places.append(i)
        elif x or y:
            file.leave_out(f"Row {numbers[i]:,}", f"has only one side: “{(x or y)[:80]}”")
    if not pairs:
        raise InputError(f"{file.name} holds no sentence pairs.")
    return Pairs(pairs, places, cells)


def _first(pairs: list[Pair], sides: Mapping[str, int]) -> dict[str, list[str]]:
    return {title: [pair[side] for pair in pairs[:SAMPLE]] for title, side in sides.items()}


def _sides(table: Table, source: Column | None, target: Column | None) -> tuple[str, str]:
    """Columns named for their role, or French and English; or the only two columns of words, from the left."""
    worded = _worded(table)
    free = worded if len(worded) >= 2 else table.names
    sources, targets, french, english = (
        [name for name in table.named(names) if name in free]
        for names in (SOURCE_NAMES, TARGET_NAMES, FRENCH, ENGLISH)
    )
    if len(french) == len(english) == 1 and french != english and not sources and len(targets) != 1:
        sources, targets = french, english
    taken = [table.find(target)] if target is not None else targets if len(targets) == 1 else []
    others = [name for name in free if name not in taken]
    sources = [name for name in sources if name in others] or (others[:1] if len(free) == 2 else others)
    x = str(table.role("source_column", source, sources, "the sources"))
    targets = [name for name in targets if name != x] or [name for name in free if name != x]
    y = str(table.role("target_column", target, targets, "the targets"))
    if x == y:
        raise InputError(f"The column “{x}” cannot hold both the sources and the targets.")
    return x, y


def _worded(table: Table) -> list[str]:
    """The columns that may hold sentences: not numbers, identifiers, or the credit in Tatoeba's files."""

    def is_worded(name: str) -> bool:
        cells = [cell for cell in table.column(name, SAMPLE) if cell]
        is_constant = len(set(cells)) == 1 and len(cells) > 2
        is_credit = all(cell.startswith("CC-BY") for cell in cells)
        return any(map(str.isalpha, "".join(cells))) and not (is_constant or is_credit)

    identifiers = table.named(("id", "index"))
    return [name for name in table.names if name not in identifiers and is_worded(name)]
