"""Documents from files: each text file is one, or each line of a lone file, or each cell of a column."""

from collections.abc import Sequence

from nlpviz.core.errors import InputError
from nlpviz.io.files import Source, name_of, suffix_of
from nlpviz.io.reader import read_text
from nlpviz.io.tables import read_table, split_header

TABLES = (".csv", ".tsv")
NAMES = {"id", "text", "title", "document", "sentence", "review", "body", "content", "abstract", "label"}


def read_columns(path: Source) -> dict[str, list[str]]:
    """A table's columns by name, the one with the most text first."""
    rows = read_table(path)
    # A header has a usual name, or only single words over a column of sentences.
    of_sentences = (all(" " in row[i] for row in rows[1:20]) for i in range(len(rows[0])))
    bare = len(rows) > 2 and any(of_sentences) and all(len(cell.split()) <= 1 for cell in rows[0])
    names, body = split_header(rows, {rows[0][0].lower()} if bare else NAMES)
    names = [name if name and names.count(name) == 1 else f"column {i + 1}" for i, name in enumerate(names)]
    columns = {name: [row[i] for row in body] for i, name in enumerate(names)}
    return dict(sorted(columns.items(), key=lambda column: -sum(map(len, column[1]))))


def read_documents(paths: Source | Sequence[Source], column: str | None = None) -> list[str]:
    """Of one file or several. `column` names a table's column; by default, the one with the most text."""
    paths = [paths] if isinstance(paths, Source) else paths
    documents: list[str] = []
    for path in paths:
        if suffix_of(path) in TABLES:
            columns = read_columns(path)
            if column is not None and column not in columns:
                raise InputError(f"{name_of(path)} has no column “{column}”, only {', '.join(columns)}.")
            documents += columns[column or next(iter(columns))]
        else:
            documents += lines(read_text(path)) if len(paths) == 1 else [read_text(path)]
    return documents


def lines(text: str) -> list[str]:
    return [line for line in text.split("\n") if line.strip()]
