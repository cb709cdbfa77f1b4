"""Labels for vectors: the projector's metadata, or a table of words and their groups."""

from dataclasses import replace

from nlpviz.errors import InputError
from nlpviz.files import Source, name_of, read_text, suffix_of
from nlpviz.tables import read_table
from nlpviz.words.vectors import Vectors

WORD_COLUMNS = ("word", "words", "token", "term", "name", "label")


def label_rows(source: Source) -> list[list[str]]:
    """One list of cells a line. In one column, empty lines are kept: a tokeniser's first word is often blank."""
    if suffix_of(source) == ".csv":
        return read_table(source)
    rows = [line.split("\t") for line in read_text(source).removesuffix("\n").split("\n")]
    width = max(map(len, rows))
    return [row + [""] * (width - len(row)) for row in rows if width == 1 or any(row)]


def labelled(vectors: Vectors, source: Source, *, rename: bool = False) -> Vectors:
    """The vectors with a file's columns as labels.

    Rows that start with the vectors' own words are matched by word. Otherwise there is one row a
    vector, as in the projector, after an optional header. `rename` takes the words from the file.
    """
    rows, n = label_rows(source), len(vectors)
    while len(rows) > n and not any(rows[-1]):
        rows.pop()
    if len(rows) not in (n, n + 1):
        rows = [row for row in rows if any(cell.strip() for cell in row)]
    if not rows:
        raise InputError(f"{name_of(source)} holds no labels.")
    width = len(rows[0])
    names = [f"column {i + 1}" for i in range(width)]

    key = max(range(width), key=lambda i: sum(row[i] in vectors for row in rows[:100]))
    if key and not rename and len(rows) not in (n, n + 1):
        rows = [[row[key], *row[:key], *row[key + 1 :]] for row in rows]
    if not rename and width > 1 and 2 * sum(row[0] in vectors for row in rows[1:] or rows) >= len(rows) - 1:
        if rows[0][0].lower() in WORD_COLUMNS or rows[0][0] not in vectors:
            names = rows.pop(0)
        by_row = {vectors.find(row[0]): row for row in rows}
        rows, names = [by_row.get(i, [""] * width)[1:] for i in range(n)], names[1:]
    elif len(rows) == n + 1:
        names = rows.pop(0)
    elif len(rows) != n or (rows[0][0].lower() == "word" and width > 1):
        raise InputError(f"{name_of(source)} has {len(rows):,} lines, which do not fit the {n:,} vectors.")

    columns = dict(zip(names, zip(*rows, strict=True), strict=True))
    if not rename:
        return replace(vectors, labels=columns)
    texts = [name for name, column in columns.items() if any(map(str.isalpha, "".join(column)))]
    word = next((name for name in columns if name.lower() in WORD_COLUMNS), (texts or names)[0])
    return replace(vectors, words=columns[word], labels=columns if width > 1 else {})
