"""Files of vectors: word2vec, GloVe, fastText `.vec`, NumPy's, the projector's, and tables."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import compress
from typing import Unpack

import numpy as np

from nlpviz.core.errors import InputError
from nlpviz.io import models
from nlpviz.io.files import Source
from nlpviz.io.findings import FIRST_ROWS
from nlpviz.io.reader import Reader, TableOptions
from nlpviz.io.user_tables import Column
from nlpviz.words.formats import binary, tables, text
from nlpviz.words.labels import count_labels
from nlpviz.words.vectors import Vectors

MOST_DIMENSIONS = 20_000  # of an upload
NUMBERED = "The file has no words, so its rows are numbered until a labels file names them."


def read_vectors(
    path: Source,
    labels: Source | None = None,
    *,
    word: Column | bool | None = None,
    label: Sequence[Column] | None = None,
    names: Column | bool | None = None,
    **options: Unpack[TableOptions],
) -> Vectors:
    """The vectors in a file. Those that cannot be read are left out, and `.note` says which.

    In a table, `word` is the column of words (False for none), and `label` lists the others that are no dimension.
    `labels` is a second file, which `Vectors.with_labels` reads with `names`.
    """
    with Reader(path, **options) as file:
        form, vectors = _read(file, labels, word, label)
        if vectors.dim == 1:
            raise InputError(
                f"{file.name} has one number a row, as a list of counts has, so every cosine would be 1 or −1. "
                "It can serve as the labels of a file of vectors."
            )
        file.check_count(vectors.dim, MOST_DIMENSIONS, "dimensions")
        vectors = _finite(vectors, file)
        if not vectors.matrix.size:
            raise InputError(" ".join([f"{file.name} holds no vectors.", *file.summary.faults(1)]))
        if vectors.numbered and not labels:
            file.note(NUMBERED)
        starts = [" ".join(f"{x:.3g}" for x in row[:6]) for row in vectors.matrix[:FIRST_ROWS]]
        first = {"Word": vectors.words, f"First of {vectors.dim:,} numbers": starts}
        file.found(form, len(vectors), "vector", first | dict(list(vectors.labels.items())[:10]))
        vectors = replace(vectors, note=" ".join([*file.summary.notes, *file.summary.faults(3)]))
    if labels:
        return vectors.with_labels(labels, names=names, report=file.report)
    vectors.find("")  # indexes the words, so that the first question is as quick as the next
    return vectors


def typed_vectors(text: str) -> Vectors:
    """A few vectors from a text with a word and its numbers on each line, such as "sun 1 0"."""
    rows = [line.replace(",", " ").split() for line in text.replace("−", "-").splitlines() if line.strip()]
    if not rows or len(rows[0]) < 3:
        raise InputError("Write a word and at least two numbers on each line, such as “sun 1 0”.")
    matrix = np.full((len(rows), len(rows[0]) - 1), np.inf)
    for (word, *numbers), vector in zip(rows, matrix, strict=True):
        with suppress(ValueError):
            vector[:] = np.array(numbers, float).reshape(vector.shape)
        if not (abs(vector) <= 1e6).all():
            raise InputError(f"“{word[:60]}” needs {len(vector)} numbers after it, each a million at most.")
    return Vectors(tuple(row[0] for row in rows), matrix.astype(np.float32))


def _read(
    file: Reader, labels: Source | None, word: Column | bool | None, label: Sequence[Column] | None
) -> tuple[str, Vectors]:
    """The name of the file's format, and its vectors."""
    start = file.start()
    if file.suffix == ".safetensors":
        return "nlpviz model", models.load(file.source, kind="word-vectors")
    if start.startswith(b"\x93NUMPY"):
        return "NumPy array", binary.read_npy(file)
    if file.suffix == ".bytes":
        if labels is None:
            raise InputError(f"{file.name} does not say how many vectors it holds: add its labels file.")
        return "projector bytes", binary.read_raw(file, count_labels(labels))
    if binary.is_word2vec(start):
        return "word2vec binary", binary.read_word2vec(file)
    if file.suffix == ".bin" and start[2:4] == start[6:8] == b"\0\0":  # before fastText marked its files
        raise InputError(f"{file.name} is a fastText model: open its .vec file instead.")
    if vectors := tables.read_dictionary(file):
        return "JSON", vectors
    if label is not None or isinstance(word, str) or not text.is_spaced(file):
        vectors = tables.read_columns(file, word, label)
        return file.summary.format, vectors
    return "vectors as text", text.read_lines(file, word)


def _finite(vectors: Vectors, file: Reader) -> Vectors:
    with np.errstate(over="ignore", invalid="ignore"):
        good = np.isfinite(vectors.lengths)
    if good.all():
        return vectors
    for word in compress(vectors.words, ~good):
        file.leave_out(f"The vector of “{word[:60]}”", "holds a number that is not finite")
    labels = {title: tuple(compress(cells, good)) for title, cells in vectors.labels.items()}
    words = tuple(compress(vectors.words, good))
    return replace(vectors, words=words, matrix=vectors.matrix[good], labels=labels)
