"""Users' sentence pairs: one table, or two files that match line for line."""

from nlpviz.core.errors import InputError
from nlpviz.io.files import Source, name_of
from nlpviz.io.reader import read_segments
from nlpviz.io.tables import read_table, split_header
from nlpviz.io.tatoeba import Pair

SOURCE_NAMES = ("source", "src", "input")
TARGET_NAMES = ("target", "tgt", "trg", "output", "translation", "reference")
FRENCH, ENGLISH = ("french", "fr", "fra", "français"), ("english", "en", "eng", "anglais")


def read_pairs(path: Source, target: Source | None = None, *, swap: bool = False) -> list[Pair]:
    """(source, target) pairs from a table, or from a source file and a `target` file. `swap` turns them round.

    A pair with an empty side is left out.
    """
    if target is None:
        pairs = _from_table(path)
    else:
        left, right = read_segments(path), read_segments(target)
        if len(left) != len(right):
            raise InputError(
                f"{name_of(path)} has {len(left):,} lines and {name_of(target)} has {len(right):,}: "
                "they must match line for line."
            )
        pairs = list(zip(left, right, strict=True))
    if not (pairs := [(x.strip(), y.strip()) for x, y in pairs if x.strip() and y.strip()]):
        raise InputError(f"{name_of(path)} holds no sentence pairs.")
    return [(y, x) for x, y in pairs] if swap else pairs


def _from_table(source: Source) -> list[Pair]:
    """Columns named for their role, or French and English; otherwise from the left, skipping row numbers."""
    header, rows = split_header(read_table(source), SOURCE_NAMES + TARGET_NAMES + FRENCH + ENGLISH)
    if len(header) < 2:
        raise InputError(
            f"{name_of(source)} has one column: put a tab between each source and its target, "
            "or give two files."
        )
    columns = list(range(len(header)))
    worded = [c for c in columns if not all(row[c].isdigit() for row in rows)]
    x, y, french, english = (
        [c for c in columns if header[c].lower() in names][:1]
        for names in (SOURCE_NAMES, TARGET_NAMES, FRENCH, ENGLISH)
    )
    if french and english and not (x or y):
        x, y = french, english
    others = (c for c in (worded if len(worded) >= 2 else columns) if c not in x + y)
    left, right = (named[0] if named else next(others) for named in (x, y))
    return [(row[left], row[right]) for row in rows]
