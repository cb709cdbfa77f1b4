"""Documents from files: each text file is one, or each line of a lone file, or each cell of a column."""

from collections.abc import Sequence
from typing import Unpack

from nlpviz.core import limits
from nlpviz.core.errors import InputError
from nlpviz.io.files import Source
from nlpviz.io.reader import Reader, TableOptions
from nlpviz.io.several import collection, readers
from nlpviz.io.user_tables import Column, is_table, offer_tabs, read_table
from nlpviz.words.columns import TEXT_NAMES, text_column

MOST_CHARACTERS = 100_000_000  # of uploads, in all: their TF-IDF matrix takes ten times as many bytes


def read_documents(
    paths: Source | Sequence[Source], column: Column | None = None, **options: Unpack[TableOptions]
) -> list[str]:
    """Of one file or several. Of a table, each row of the `column` of texts, the empty ones too."""
    paths = paths if isinstance(paths, Sequence) and not isinstance(paths, str) else [paths]
    paths = list(collection(paths, **options))
    documents, size = list[str](), 0
    for file in readers(paths, **options):
        with file:
            if is_table(file):
                file.limit_to(limits.TEXT_FILE_BYTES)
                table = read_table(file, TEXT_NAMES)
                found = table.column(text_column(table, column))
            else:
                file.limit_to(MOST_CHARACTERS)
                file.refuse_other_text("plain text")
                offer_tabs(file)
                found = _lines_of(file) if len(paths) == 1 else [file.text()]
                file.found("text", len(found), "document", {"Document": (text[:200] for text in found)})
            documents += found
            size += sum(map(len, found))
            if file.is_upload and (size > MOST_CHARACTERS or len(documents) > limits.ROWS):
                raise InputError(
                    f"With {file.name}, the documents pass the limit of {MOST_CHARACTERS:,} characters "
                    f"or {limits.ROWS:,} documents."
                )
    return documents


def _lines_of(file: Reader) -> list[str]:
    found = []
    for line in filter(str.strip, file.lines()):
        found.append(line)
        file.check_count(len(found), limits.ROWS, "lines")
    return found


def lines(text: str) -> list[str]:
    return [line for line in text.split("\n") if line.strip()]
