"""Files of vectors: word2vec (text and binary), GloVe, fastText `.vec`, the projector's, and CSV."""

import re
from dataclasses import replace

import numpy as np

from nlpviz.core.errors import InputError
from nlpviz.core.progress import Report, ignore
from nlpviz.io import models
from nlpviz.io.files import Source, name_of, suffix_of
from nlpviz.io.reader import read_bytes
from nlpviz.words.labels import label_rows, labelled
from nlpviz.words.text_format import HEADER, as_word, numbers_at_end, read_lines
from nlpviz.words.vectors import Floats, Vectors

FASTTEXT_MAGIC = (793712314).to_bytes(4, "little")


def read_vectors(path: Source, labels: Source | None = None, *, report: Report = ignore) -> Vectors:
    """The vectors in a file. `labels` is the projector's metadata, or a table of words and their labels.

    A few lines that cannot be read are left out, and `.note` says which.
    """
    name, suffix = name_of(path), suffix_of(path)
    if suffix == ".safetensors":
        vectors: Vectors = models.load(path, kind="word-vectors")
        return labelled(vectors, labels) if labels else vectors
    data = read_bytes(path)
    header = HEADER.match(data)
    if data.startswith(FASTTEXT_MAGIC) or (suffix == ".bin" and data[2:4] == data[6:8] == b"\0\0"):
        raise InputError(f"{name} is a fastText model, not word2vec's binary: open its .vec file instead.")
    if suffix == ".bytes":
        words, matrix, note = None, _raw(data, name, labels), ""
    elif header and _is_binary(data[header.end() : header.end() + 4096]):
        words, matrix, note = *_binary(data, name, int(header[1]), int(header[2])), ""
    else:
        words, matrix, note = read_lines(data, name, report)

    vectors = Vectors(tuple(words or map(str, range(1, len(matrix) + 1))), matrix, note=note)
    if labels:
        vectors = labelled(vectors, labels, rename=words is None)
    elif words is None:
        advice = f"{name} has no words, so its rows are numbered: add the labels file."
        vectors = replace(vectors, note=f"{advice} {note}".strip())
    vectors = _finite(vectors, name)
    vectors.find("")  # indexes the words, so that the first question is as quick as the next
    return vectors


def _finite(vectors: Vectors, name: str) -> Vectors:
    good = np.isfinite(vectors.lengths)
    if good.all():
        return vectors
    if not good.any():
        raise InputError(f"Every vector of {name} holds a number that is not finite.")
    note = f"Left out, as not finite: {(~good).sum():,} vectors, the first of them “{vectors.words[good.argmin()]}”."
    words, *columns = (tuple(np.array(c, object)[good]) for c in (vectors.words, *vectors.labels.values()))
    labels = dict(zip(vectors.labels, columns, strict=True))
    return Vectors(words, vectors.matrix[good], labels, f"{vectors.note} {note}".strip())


def _raw(data: bytes, name: str, labels: Source | None) -> Floats:
    """The projector's bare float32 numbers, whose shape only the labels can tell."""
    if labels is None:
        raise InputError(f"{name} does not say how many vectors it holds: add its labels file.")
    rows = label_rows(labels)
    count = len(rows) - (len(rows[0]) > 1)
    if not count or not data or len(data) % (4 * count):
        raise InputError(f"{name} does not divide into the {count:,} vectors that {name_of(labels)} names.")
    return np.frombuffer(data, "<f4").reshape(count, -1)


def _is_binary(sample: bytes) -> bool:
    """Text has no control characters, and its lines end in numbers."""
    lines = sample.split(b"\n")[:-1] or [sample[:-30].rpartition(b" ")[0] or sample]
    return bool(re.search(rb"[\0-\10\16-\37]", sample)) and not all(map(numbers_at_end, lines[:2]))


def _binary(data: bytes, name: str, count: int, dim: int) -> tuple[list[str], Floats]:
    """Each word, a space and its float32 numbers; some programs add a newline. gensim reads only from disk."""
    words, rows, at = [], [], data.index(b"\n") + 1
    for _ in range(count):
        space = data.find(b" ", at)
        words.append(as_word(data[at:space].lstrip(b"\n")))
        at = space + 1 + 4 * dim
        if space < 0 or at > len(data):
            break
        rows.append(memoryview(data)[space + 1 : at])
    if not 0 < len(rows) * dim == count * dim:
        raise InputError(f"{name} is cut short: it promises {count:,} vectors of {dim} numbers.")
    return words, np.frombuffer(b"".join(rows), "<f4").reshape(count, dim)
