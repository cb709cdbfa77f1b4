"""Vectors as bytes: word2vec's binary format, NumPy's `.npy`, and the projector's `.bytes`."""

import io
import re
from tokenize import TokenError

import numpy as np

from nlpviz.core import limits
from nlpviz.core.errors import InputError
from nlpviz.core.progress import Progress
from nlpviz.io.encodings import codec_name
from nlpviz.io.kinds import PICKLE
from nlpviz.io.reader import Reader
from nlpviz.words.formats.text import HEADER, numbers_at_end
from nlpviz.words.vectors import Vectors, numbered

MOST_NUMBERS = 250_000_000  # of an upload, where a number may take one byte


def is_word2vec(start: bytes) -> bool:
    """Its header is that of the text format. But text has no control characters, and its lines end in numbers."""
    if not (header := HEADER.match(start)):
        return False
    sample = start[header.end() :]
    lines = sample.split(b"\n")[:-1] or [sample[:-30].rpartition(b" ")[0] or sample]
    return bool(re.search(rb"[\0-\10\16-\37]", sample)) and not all(map(numbers_at_end, lines[:2]))


def read_word2vec(file: Reader) -> Vectors:
    """Each word, a space and its float32 numbers; some programs add a newline. gensim reads only from disk."""
    data, encoding = file.data(), codec_name(file.encoding or "utf-8")
    header = HEADER.match(data)
    assert header
    count, dim, at = int(header[1]), int(header[2]), header.end()
    words, numbers, view = list[str](), bytearray(), memoryview(data)
    while len(words) < count:
        space = data.find(b" ", at)
        end = space + 1 + 4 * dim
        if space < 0 or end > len(data):
            file.leave_out("The end of the file", f"is cut short: its first line promises {count:,} vectors")
            break
        # Each word by itself: word2vec cuts long words in mid-character, which must not spoil the others.
        words.append(data[at:space].lstrip(b"\n").decode(encoding, "replace"))
        numbers += view[space + 1 : end]
        at = end
        if len(words) % 50_000 == 0:
            file.check_count(len(words), limits.ROWS, "vectors")
            file.report(Progress(at / len(data), f"word {len(words):,}"))
    return Vectors(tuple(words), np.frombuffer(numbers, "<f4").reshape(len(words), dim))


def read_npy(file: Reader) -> Vectors:
    if re.search(rb"'descr': .{0,200}'\|O'|'descr': '\|O'", file.start()):
        raise InputError(f"{file.name} is an array of objects. That is {PICKLE}.")
    try:
        array = np.load(io.BytesIO(file.data()), allow_pickle=False)
    except InputError:
        raise
    except (ValueError, EOFError, MemoryError, SyntaxError, TokenError):
        raise InputError(f"{file.name} is cut short, or is not a NumPy array.") from None
    if array.ndim != 2 or array.dtype.kind not in "fiub":
        raise InputError(
            f"{file.name} is an array of {array.dtype.name} with the shape {array.shape}. "
            "Vectors are a matrix of numbers, with one row a word."
        )
    file.check_count(len(array), limits.ROWS, "vectors")
    file.check_count(array.size, MOST_NUMBERS, "numbers")
    with np.errstate(over="ignore"):
        return numbered(np.ascontiguousarray(array, np.float32))


def read_raw(file: Reader, count: int) -> Vectors:
    """Bare float32 numbers, whose shape only the `count` of their labels can tell."""
    data = file.data()
    if not count or not data or len(data) % (4 * count):
        raise InputError(f"{file.name} does not divide into the {count:,} vectors that its labels name.")
    return numbered(np.frombuffer(data, "<f4").reshape(count, -1))
