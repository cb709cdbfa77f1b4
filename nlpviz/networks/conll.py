"""Reading tagged text: a word and its tag on each line, and an empty line after each sentence."""

import csv
import re
from collections import Counter

from nlpviz.core.errors import InputError
from nlpviz.io.files import Source, name_of
from nlpviz.io.reader import read_text
from nlpviz.networks.entities import entities, iob2
from nlpviz.networks.traces import Tagged

TAG = re.compile(r"O|[BIESLU][-_]\S+", re.IGNORECASE)
SEPARATORS = ("\t", None, ";", ",")  # None is any run of spaces
SAMPLE = 500  # lines looked at to find the columns


def read_entities(path: Source) -> Tagged:
    """CoNLL-2003, Universal NER or two plain columns, in any common tag scheme. The result is IOB2."""
    name, lines = name_of(path), read_text(path).split("\n")
    sample = [line for line in lines[:SAMPLE] if not line.lstrip('"').startswith(("#", "-DOCSTART-"))]
    rows = {mark: [cells for line in sample if has_tag(cells := cut(line, mark))] for mark in SEPARATORS}
    separator = max(rows, key=lambda mark: len(rows[mark]))
    if not rows[separator]:
        raise InputError(f"{name} has no lines with a word and then a tag such as O, B-PER or I-PER.")
    word, tag = find_columns(rows[separator])

    sentences: list[list[tuple[str, str]]] = [[]]
    started = False  # a title or a header may come first
    for number, line in enumerate(lines, 1):
        cells = cut(line, separator)
        if not any(cells) or cells[0] == "-DOCSTART-":
            sentences.append([])
        elif word and cells[0].startswith("#"):
            continue
        elif len(cells) > tag and cells[word] and TAG.fullmatch(cells[tag]):
            if word and cells[word - 1] == "1":  # the numbering starts again
                sentences.append([])
            sentences[-1].append((cells[word], cells[tag].upper()))
            started = True
        elif started and not cells[0].startswith("#"):
            raise InputError(f"Line {number} of {name} lacks a word (column {word + 1}) or tag ({tag + 1}).")
    if not started:
        raise InputError(f"{name} has tags, but no words in column {word + 1}.")
    return Tagged(
        tuple(tuple(word for word, _ in pairs) for pairs in sentences if pairs),
        tuple(iob2(entities([tag for _, tag in pairs]), len(pairs)) for pairs in sentences if pairs),
    )


def cut(line: str, separator: str | None) -> list[str]:
    """A line's cells. A lone quotation mark is a word, though a spreadsheet would have quoted it."""
    cells = line.split(separator)
    if separator and '"' in line and '""' not in cells and '"' not in (cells if separator == "\t" else ()):
        quoted = next(csv.reader([line[: csv.field_size_limit()]], delimiter=separator))
        cells = quoted if has_tag(quoted) else cells
    return [" ".join(cell.split()) for cell in cells]


def has_tag(cells: list[str]) -> bool:
    return any(TAG.fullmatch(cell.strip()) for cell in cells[1:])


def find_columns(rows: list[list[str]]) -> tuple[int, int]:
    """The word is first, unless a running number is. The tag is the last column that is full of tags."""
    counts = Counter(k for cells in rows for k, cell in enumerate(cells) if k and TAG.fullmatch(cell))
    tag = max(k for k, count in counts.items() if count > 0.9 * max(counts.values()))
    word = next(
        (k for k in range(tag) if any(re.search(r"\D", "".join(row[k : k + 1])) for row in rows)), tag - 1
    )
    return word, tag
