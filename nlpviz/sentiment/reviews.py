"""A file of texts, with or without labels, in the shapes that such files come in."""

import re
import unicodedata
from collections.abc import Sequence
from itertools import compress

import numpy as np

from nlpviz.core.errors import InputError
from nlpviz.io.files import Source, name_of
from nlpviz.io.reader import read_text
from nlpviz.io.tables import read_table
from nlpviz.sentiment.traces import Floats, Reviews

TEXT_NAMES = ("text", "review", "sentence", "phrase", "tweet", "comment", "content", "body", "message")
LABEL_NAMES = ("label", "sentiment", "polarity", "class", "target", "rating", "stars", "score")
NEUTRAL = ("neutral", "neu", "mixed")
MISSING = ("nan", "na", "n/a", "#n/a", "null", "none", "?")  # among labels; a text may be any of these
WORDS = {
    **dict.fromkeys(("pos", "positive", "very positive", "good", "true", "yes", "fresh", "+"), 1.0),
    **dict.fromkeys(("neg", "negative", "very negative", "bad", "false", "no", "rotten", "-"), 0.0),
    **dict.fromkeys(NEUTRAL, np.nan),
}
# Numbers are read on the first of these scales that holds them all.
SCALES = ((0, 1), (-1, 1), (0, 2), (1, 5), (0, 4), (-2, 2), (1, 10), (0, 10))
_NUMBER = re.compile(r"[+-]?\d+([.,]\d+)?(e[+-]?\d+)?")
_LABEL_FIRST = re.compile(r"(?:__label__(\S+)|([+-]?\d)) +([^\t]+)")  # fastText's and SST's lines


def read_reviews(path: Source, *, positive: str = "") -> Reviews:
    """A text to a line, or a table with a column of texts and perhaps one of labels.

    `positive` names the positive label, for labels that do not speak for themselves.
    """
    lines = [line.strip() for line in read_text(path).split("\n") if line.strip()]
    if lines and all(map(_LABEL_FIRST.fullmatch, lines)):
        rows = [["label", "text"], *(line.removeprefix("__label__").split(None, 1) for line in lines)]
    else:
        rows = read_table(path)
    header, columns = _header(rows)
    if not columns:
        raise InputError(f"{name_of(path)} has a header but no texts.")
    written = [0 if _labels_like(column) else sum(map(len, column)) for column in columns]
    text = next((header.index(name) for name in TEXT_NAMES if name in header), int(np.argmax(written)))
    label = _label_column(header, columns, text, _plain(positive))
    kept = [i for i, cell in enumerate(columns[text]) if cell]
    if text == label or not any(any(map(str.isalpha, columns[text][i])) for i in kept):
        raise InputError(f"{name_of(path)} has no column of texts.")
    texts = tuple(columns[text][i] for i in kept)
    where = f"Texts in column {text + 1}" + (f" (under “{header[text][:30]}”)" if header else "")
    if label is None:
        return Reviews(texts, np.full(len(texts), np.nan), f"{where}; no labels.")
    labels, how = _polarities([_plain(columns[label][i]) for i in kept], _plain(positive))
    return Reviews(texts, labels, f"{where}, labels in column {label + 1}: {how}.")


def _plain(label: str) -> str:
    label = unicodedata.normalize("NFKC", label).lower().strip().rstrip(".")
    return "" if label in MISSING else label


def _is_label(cell: str) -> bool:
    return not (cell := _plain(cell)) or cell in WORDS or bool(_NUMBER.fullmatch(cell))


def _labels_like(column: Sequence[str]) -> bool:
    return any(map(_plain, column)) and all(map(_is_label, set(column)))


def _header(rows: list[list[str]]) -> tuple[list[str], list[tuple[str, ...]]]:
    """The first row is a header if it has a usual name, or a word above a column of labels."""
    first, below = [cell.lower() for cell in rows[0]], list(zip(*rows[1:], strict=True))
    named = set(first) & {*TEXT_NAMES, *LABEL_NAMES}
    titled = not any(_is_label(cell) for cell in first if cell) and len(first) > 1
    if named or (titled and any(map(_labels_like, compress(below, first)))):
        return first, below
    return [], list(zip(*rows, strict=True))


def _label_column(header: list[str], columns: list[tuple[str, ...]], text: int, positive: str) -> int | None:
    if named := [header.index(name) for name in LABEL_NAMES if name in header]:
        return named[0]
    found = []
    for c, column in enumerate(columns):
        values = set(map(_plain, set(column)))
        row_numbers = len(values) == len(column) > 2 and all(map(str.isdigit, values))
        if c == text or row_numbers or (header and header[c] in ("", "id", "index")):
            continue
        two_names = len(columns) == 2 and len(values) == 2 < len(column)
        if positive in values if positive else two_names or (_labels_like(column) and len(values) <= 11):
            found.append(c)
    if len(found) > 1:
        raise InputError(f"Columns {found[0] + 1} and {found[1] + 1} could both be labels: head one “label”.")
    return found[0] if found else None


def _polarities(cells: list[str], positive: str) -> tuple[Floats, str]:
    """1, 0 or NaN for each cell, and how that was decided."""
    values = sorted(set(cells) - {""})
    if positive in values:
        meaning = {value: 0.0 for value in values if value not in NEUTRAL} | {positive: 1.0}
        how = f"“{positive}” is positive and the others negative"
    elif not positive and set(values) <= WORDS.keys():
        meaning, how = WORDS, "by their names"
    elif not positive and (scale := _scale(values)):
        middle = sum(scale) / 2
        meaning = {v: float(np.heaviside(float(v.replace(",", ".")) - middle, np.nan)) for v in values}
        how = f"on a scale from {scale[0]} to {scale[1]}, above {middle:g} is positive and below it negative"
    else:
        shown = ", ".join(f"“{value[:20]}”" for value in values[:6]) + (" and more" if values[6:] else "")
        raise InputError(f"The labels are {shown}: say which of them is the positive one.")
    return np.array([meaning.get(cell, np.nan) for cell in cells]), how


def _scale(values: list[str]) -> tuple[int, int] | None:
    if not all(map(_NUMBER.fullmatch, values)):
        return None
    numbers = {float(value.replace(",", ".")) for value in values}
    if min(numbers) >= 1 and 1 < max(numbers) <= 3:  # two or three classes, or only the worst of five stars?
        return None
    return next(((low, high) for low, high in SCALES if low <= min(numbers) and max(numbers) <= high), None)
