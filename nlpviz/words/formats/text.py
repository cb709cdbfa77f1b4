"""Vectors as text, one a line. Arrow splits the lines and reads the numbers, a block at a time."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from nlpviz.core import limits
from nlpviz.core.errors import InputError
from nlpviz.io.reader import Reader
from nlpviz.io.user_tables import Column
from nlpviz.words.vectors import Floats, Vectors, numbered

HEADER = re.compile(rb"\s*(\d{1,10})[ \t]+(\d{1,6})[ \t]*\r?\n")  # how many words, and dimensions
NUMBER = re.compile(rb"[+-]?(?:(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?|nan|inf)", re.IGNORECASE)
SAMPLE = 60  # lines that the shape is judged on
LONGEST_LINE = 1 << 20  # characters


class Shape(NamedTuple):
    dim: int
    has_words: bool
    start: int  # how many lines stand above the first vector
    promised: int = 0  # vectors, by word2vec's header


def is_spaced(file: Reader) -> bool:
    """Whether the lines end in numbers with white space between. Anything else may be a table."""
    if file.separator is not None or file.header is not None or file.start().startswith((b"PK", b"PAR1")):
        return False
    if not (lines := [line for line in _sample(file) if line.strip()]):
        return True
    has_column_names = lines[0].count(b"\t") > 1 and not numbers_at_end(lines[0])
    if has_column_names or (file.suffix == ".csv" and all(b"," in line for line in lines)):
        return False
    return bool(HEADER.match(lines[0] + b"\n")) or 2 * sum(numbers_at_end(x) > 1 for x in lines) >= len(lines)


def read_lines(file: Reader, word: Column | bool | None) -> Vectors:
    """A line's last `dim` fields are its vector, and all before them is its word, spaces included."""
    dim, has_words, start, promised = _shape(file, word)
    words: list[str] = []
    parts, fits, number = [np.zeros((0, dim), np.float32)], [np.zeros(0, bool)], 1
    for lines in _blocks_of_lines(file):
        above = min(max(start + 1 - number, 0), len(lines))
        lines, number = lines[above:], number + above
        is_filled = pc.binary_length(lines).to_numpy() > 0
        good, found, matrix = _parse(lines, dim, has_words)
        for i in np.flatnonzero(is_filled & ~good).tolist():
            expected = f"{'a word and ' if has_words else ''}{dim} numbers"
            file.leave_out(f"Line {number + i:,}", f"is not {expected}: {lines[i].as_py()[:60]}")
        words += found
        parts.append(matrix)
        fits.append(good[is_filled])
        number += len(lines)
        file.check_count(number, limits.ROWS, "lines")
    matrix, is_read = np.concatenate(parts), np.concatenate(fits)
    if len(is_read) < promised:
        file.leave_out("The end of the file", f"is missing: its first line promises {promised:,} vectors")
    if not file.encoding and not (guessed := file.summary.choices["encoding"].value).startswith("utf"):
        words = [_as_utf8(word, guessed) for word in words]
    return Vectors(tuple(words), matrix) if has_words else numbered(matrix, is_read)


def _as_utf8(word: str, guessed: str) -> str:
    """word2vec cuts long words in mid-character. One such word must not change the encoding of the rest."""
    try:
        return word.encode(guessed).decode()
    except UnicodeError:
        return word


def numbers_at_end(line: bytes) -> int:
    fields = line.split()[::-1]
    return next((i for i, field in enumerate(fields) if not NUMBER.fullmatch(field)), len(fields))


def _sample(file: Reader) -> list[bytes]:
    """The first lines. They are bytes, which split only at ASCII spaces: a word may hold any other."""
    lines = next(file.blocks(), "").split("\n", SAMPLE)
    return [line[:LONGEST_LINE].encode() for line in islice(lines, SAMPLE)]


def _shape(file: Reader, word: Column | bool | None) -> Shape:
    sample = _sample(file)
    filled = [i for i, line in enumerate(sample) if line.strip()]
    if not filled:
        raise InputError(f"{file.name} holds no vectors.")
    header = HEADER.match(sample[filled[0]] + b"\n")
    if header and any(len(sample[i].split()) > int(header[2]) > 0 for i in filled[1:]):
        return Shape(int(header[2]), True, filled[0] + 1, int(header[1]))
    dim = Counter(numbers_at_end(sample[i]) for i in reversed(filled)).most_common(1)[0][0]
    if dim == 0:
        raise InputError(f"{file.name} is not a file of vectors: its lines do not end in numbers.")
    # Titles and column names hold few numbers. A first line with more is a damaged vector.
    start = next(i for i in filled if 2 * sum(bool(NUMBER.fullmatch(x)) for x in sample[i].split()) >= dim)
    if dim > 2 and sample[start].split()[-dim:] == [b"%d" % j for j in range(dim)]:  # pandas' column names
        start += 1
    if titles := b" / ".join(line.strip() for line in sample[:start] if line.strip()):
        file.note(f"Above the vectors, and not read: “{titles.decode()[:100]}”.")
    rows = [line.split() for line in sample[start:] if numbers_at_end(line) >= dim]
    if 2 * sum(len(row) > dim for row in rows) >= len(rows):
        return Shape(dim, True, start)
    # All fields are numbers. The first are names, as of a graph's nodes, if only they are whole.
    are_names = len(rows) > 9 and all(row[0].isdigit() and not row[-1].lstrip(b"-").isdigit() for row in rows)
    has_words = bool(file.choose("word", {False: "(none)", 1: "column 1"}, word, int(are_names)))
    return Shape(dim - has_words, has_words, start)


def _blocks_of_lines(file: Reader) -> Iterator[pa.Array]:
    """Whole lines, without the spaces round them."""
    rest = ""
    for block in file.blocks():
        *lines, rest = (rest + block).split("\n")
        if len(rest) > LONGEST_LINE:
            raise InputError(f"{file.name} is not a file of vectors: it has a line of over 1 MB.")
        yield pc.ascii_trim_whitespace(pa.array(lines, pa.string()))
    yield pc.ascii_trim_whitespace(pa.array([rest]))


def _parse(lines: pa.Array, dim: int, has_words: bool) -> tuple[NDArray[np.bool_], list[str], Floats]:
    """Which lines fit, and their words and vectors."""
    fields = pc.ascii_split_whitespace(lines, max_splits=dim, reverse=True)
    good = pc.list_value_length(fields).to_numpy() == dim + has_words
    good &= pc.binary_length(lines).to_numpy() > 0
    fields = fields if good.all() else fields.filter(good)
    try:
        numbers = pc.list_slice(fields, int(has_words)).flatten().cast(pa.float32()).to_numpy()
    except pa.ArrowInvalid:  # some field is no number: blank its line, and go again
        fits = [numbers_at_end(line.encode()) >= dim for line in lines.to_pylist()]
        return _parse(pc.if_else(fits, lines, ""), dim, has_words)
    return good, pc.list_element(fields, 0).to_pylist() if has_words else [], numbers.reshape(-1, dim)
