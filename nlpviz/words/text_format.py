"""Vectors as text, one a line. Arrow splits the lines and reads the numbers, a block at a time."""

import re
from collections import Counter
from itertools import compress

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from nlpviz.core.errors import InputError
from nlpviz.core.progress import Progress, Report
from nlpviz.io.files import Upload, decode
from nlpviz.io.tables import read_table
from nlpviz.words.vectors import Floats

HEADER = re.compile(rb"\s*(\d{1,10})[ \t]+(\d{1,6})[ \t]*\r?\n")  # how many words, and dimensions
NUMBER = re.compile(rb"[+-]?(?:(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?|nan|inf)", re.IGNORECASE)
SPREADSHEET = str.maketrans(",−", ".-")
BLOCK = 1 << 22  # bytes parsed at a time


def read_lines(data: bytes, name: str, report: Report) -> tuple[list[str] | None, Floats, str]:
    """The words (if the lines have any), the vectors, and a note on the lines that were left out.

    A line's last `dim` fields are its vector, and all before them is its word, spaces included.
    """
    data = _spaced(data, name)
    promised, dim, named, start = _shape(data)
    if dim == 0:
        raise InputError(f"{name} is not a file of vectors: its lines do not end in numbers.")

    words: list[bytes] = []
    parts, odd, number = [np.zeros((0, dim), np.float32)], list[int](), data.count(b"\n", 0, start) + 1
    while start < len(data):
        report(Progress(start / len(data), f"line {number:,}"))
        end = data.find(b"\n", start + BLOCK) + 1 or len(data)
        lines = pa.array(data[start:end].removesuffix(b"\n").split(b"\n"), pa.binary())
        lines = pc.ascii_trim_whitespace(lines.view(pa.string()))  # words are decoded later, one by one
        good, found, matrix = _parse(lines, dim, named)
        odd += (number + np.flatnonzero(~good & (pc.binary_length(lines).to_numpy() > 0))).tolist()
        words += found
        parts.append(matrix)
        start, number = end, number + len(lines)
    matrix = np.concatenate(parts)

    if (odd and odd[-1] == number - 1 and not data.endswith(b"\n")) or len(matrix) + len(odd) < promised:
        raise InputError(f"{name} is cut short after {len(matrix):,} vectors.")
    # With no words on the lines, leaving one out would shift every label after it.
    if len(odd) > (max(1, len(matrix) // 100) if named else 0):
        raise InputError(f"Line {odd[0]:,} of {name} does not hold {dim} numbers, as others do.")
    skip = int(dim > 2 and not promised and (matrix[:1] == np.arange(dim)).all())  # pandas' header
    if len(matrix) <= skip:
        raise InputError(f"{name} holds no vectors.")
    note = (
        f"Left out, as not a word and {dim} numbers: {len(odd):,} lines, from line {odd[0]:,}." if odd else ""
    )
    return list(map(as_word, words[skip:])) if named else None, matrix[skip:], note


def _shape(data: bytes) -> tuple[int, int, bool, int]:
    """How many vectors a header promises, their dimension, whether they have words, and where they start."""
    sample, header = _sample(data), HEADER.match(data)
    if header and any(len(line.split()) > int(header[2]) > 0 for line in sample[1:]):
        return int(header[1]), int(header[2]), True, header.end()
    dim = Counter(map(numbers_at_end, reversed(sample))).most_common(1)[0][0] if sample else 0
    widths = Counter(min(len(line.split()), dim + 1) for line in sample if numbers_at_end(line) >= dim)
    # Titles and column names hold few numbers. A first line with more is a damaged vector.
    first = next((line for line in sample if 2 * sum(map(_is_number, line.split())) >= dim), b"")
    start = (b"\n" + data[:BLOCK]).find(b"\n" + first)
    return 0, dim, widths[dim + 1] >= widths[dim], start


def _is_number(field: bytes) -> bool:
    return bool(NUMBER.fullmatch(field))


def numbers_at_end(line: bytes) -> int:
    fields = line.split()[::-1]
    return next((i for i, field in enumerate(fields) if not _is_number(field)), len(fields))


def _sample(data: bytes) -> list[bytes]:
    return [line for line in data[:BLOCK].split(b"\n", 60)[:60] if line.strip()]


def _spaced(data: bytes, name: str) -> bytes:
    """The text as lines of fields with white space between, however it was saved."""
    if b"\0" in data[:4096]:
        data = decode(data, name).encode()
    data = data.removeprefix(b"\xef\xbb\xbf")
    if b"\n" not in data[:BLOCK]:
        data = data.replace(b"\r", b"\n")
    sample = _sample(data)
    if sum(numbers_at_end(line) > 1 for line in sample) < len(sample) / 2 and not HEADER.match(data):
        return _from_table(
            read_table(Upload(name if ".csv" in name.lower() else f"{name} as .csv", data, len(data)))
        )
    return data


def _from_table(rows: list[list[str]]) -> bytes:
    """A spreadsheet's first column of text and all its columns of numbers, with decimal points."""
    dotted = [[cell.translate(SPREADSHEET) for cell in row] for row in rows]
    sample = zip(*dotted[len(rows) > 1 :][-21:], strict=True)
    numeric = [2 * sum(_is_number(cell.encode()) for cell in column) > len(column) for column in sample]
    word = [i for i, is_number in enumerate(numeric) if not is_number][:1]
    indexed = not rows[0][0]  # pandas and R start with an unnamed column: the words, or the rows' numbers
    numeric[0] &= not indexed
    lines = [
        "\t".join([*(" ".join(row[i].split()) for i in word), *compress(numbers, numeric)])
        for row, numbers in zip(rows, dotted, strict=True)
    ][indexed:]
    return "\n".join(lines).encode()


def _parse(lines: pa.Array, dim: int, named: bool) -> tuple[np.ndarray, list[bytes], Floats]:
    """Which lines fit, and their words and vectors."""
    fields = pc.ascii_split_whitespace(lines, max_splits=dim, reverse=True)
    good = pc.list_value_length(fields).to_numpy() == dim + named
    good &= pc.binary_length(lines).to_numpy() > 0
    fields = fields if good.all() else fields.filter(good)
    try:
        numbers = pc.list_slice(fields, int(named)).flatten().cast(pa.float32()).to_numpy()
    except (pa.ArrowInvalid, UnicodeDecodeError):  # some field is no number: blank its line, and go again
        fits = [numbers_at_end(line) >= dim for line in lines.view(pa.binary()).to_pylist()]
        return _parse(pc.if_else(fits, lines, ""), dim, named)
    words = pc.list_element(fields, 0).view(pa.binary()).to_pylist() if named else []
    return good, words, numbers.reshape(-1, dim)


def as_word(word: bytes) -> str:
    """Each word by itself: word2vec cuts long words in mid-character, which must not spoil the others."""
    try:
        return word.decode()
    except UnicodeDecodeError:
        return word.decode("cp1252", "replace")
