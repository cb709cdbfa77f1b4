"""A file of texts, with or without labels, in the shapes that such files come in."""

import re
from collections import Counter
from itertools import islice
from typing import Unpack

import numpy as np
import pyarrow as pa

from nlpviz.core import limits
from nlpviz.core.errors import InputError
from nlpviz.io.files import Source
from nlpviz.io.reader import Reader, TableOptions
from nlpviz.io.user_tables import Column, Table, read_table
from nlpviz.sentiment import labels
from nlpviz.sentiment.labels import Labels
from nlpviz.sentiment.traces import Floats, Reviews

TEXT_NAMES = (
    "text",
    "review",
    "sentence",
    "phrase",
    "tweet",
    "comment",
    "content",
    "body",
    "message",
    "feedback",
)
LABEL_NAMES = ("label", "sentiment", "polarity", "class", "target", "rating", "star")
UNSURE_NAMES = ("score", "overall", "grade")  # a score may as well count votes
SAMPLE = 300  # rows that a column is judged on
_LABEL_FIRST = re.compile(r"(?:__label__(\S+)|([+-]?\d)) +([^\t]+)")  # fastText's and SST's lines
_TOTAL = re.compile(r"(grand |sub)?(totals?|sum|average|mean|count):?", re.IGNORECASE)


def read_reviews(
    path: Source,
    text: Column | None = None,
    label: Column | bool | None = None,
    *,
    positive: Labels | None = None,
    negative: Labels | None = None,
    **options: Unpack[TableOptions],
) -> Reviews:
    """A text to a line, or a table with a `text` column and perhaps a `label` column (False for none).

    `positive` and `negative` list the labels of each side, for labels that do not speak for themselves.
    There is one text for each row, and it is empty if the row has none or could not be read.
    """
    with Reader(path, **options) as file:
        file.limit_to(limits.TEXT_FILE_BYTES)
        names = (*TEXT_NAMES, *LABEL_NAMES, *UNSURE_NAMES)
        table = _labelled_lines(file) or read_table(file, names, (*labels.WORDS, *labels.MISSING))
        samples = {name: [cell for cell in table.column(name, SAMPLE) if cell] for name in table.names}
        candidates = [name for name in _text_columns(table, samples) if name != table.find(label)]
        if (
            not candidates
            and text is None
            and not any(map(str.isalpha, "".join(map("".join, samples.values()))))
        ):
            raise InputError(f"{file.name} has no column of texts: no cell has a word.")
        text = str(table.role("text", text, candidates, "the texts"))
        samples.pop(text)
        if samples or label:
            label = table.role("label", label, _label_columns(table, samples), "the labels", needed=False)
        if label == text:
            raise InputError(f"The column “{text}” cannot hold both the texts and the labels.")

        texts = table.column(text)
        if not any(texts):
            raise InputError(f"The column “{text}” of {file.name} has no texts.")
        _list_empty_rows(table, texts)
        sides, reading = np.full(len(texts), np.nan), f"Texts in “{text[:30]}”; no labels."
        if isinstance(label, str):
            sides, how = _sides(table, texts, label, positive, negative)
            reading = f"Read from the columns “{text[:30]}” and “{label[:30]}”: {how}."
        titles = {} if table.has_header else {text: "text", label: "label"}
        cells = table.cells.rename_columns([titles.get(name, name) for name in table.names])
        return Reviews(tuple(texts), sides, reading, cells, table.numbers)


def _labelled_lines(file: Reader) -> Table | None:
    """The table of a file whose lines are a label, a space and a text; or None for any other file."""
    if file.kind() != "text" or file.separator not in (None, " "):
        return None
    first = [_LABEL_FIRST.fullmatch(line.strip()) for line in islice(filter(str.strip, file.lines()), SAMPLE)]
    marks = [match[1] or match[2] for match in first if match]
    if not marks or len(marks) < 0.9 * len(first) or _are_row_numbers(marks):
        return None
    file.choose("separator", {" ": "Space after the label", "": "None: one column"}, file.separator, " ")
    numbers, columns = [], dict[str, list[str]](label=[], text=[])
    for number, line in enumerate(file.lines(), 1):
        if line.strip():
            if not (match := _LABEL_FIRST.fullmatch(line.strip())):
                file.leave_out_row(number, f"is not a label and a text: {line[:200]}")
            numbers.append(number)
            columns["label"].append(match[1] or match[2] if match else "")
            columns["text"].append(match[3] if match else "")
            file.check_count(len(numbers), limits.ROWS, "rows")
    file.found("labelled lines", len(numbers) - len(file.unread_rows), "row", columns)
    return Table(file, pa.table(columns), np.array(numbers), has_header=True)


def _are_row_numbers(cells: list[str]) -> bool:
    return len(cells) > 2 and any(cells == [str(start + i) for i in range(len(cells))] for start in (0, 1))


def _text_columns(table: Table, samples: dict[str, list[str]]) -> list[str]:
    """Those with a usual name, or else all with words. Of several, one that is by far the longest stands alone."""
    worded = [name for name, cells in samples.items() if any(map(str.isalpha, "".join(cells)))]
    named = [name for name in table.named(TEXT_NAMES) if name in worded]
    unnamed = [
        name
        for name in worded
        if not all(map(labels.is_label, filter(None, map(labels.plain, samples[name]))))
    ]
    length = {name: np.mean([len(cell) for cell in samples[name]]) for name in named or unnamed}
    if not length:  # every word is one that a label could be
        return worded if len(samples) == 1 else []
    return [name for name in length if 3 * length[name] > max(length.values())]


def _label_columns(table: Table, samples: dict[str, list[str]]) -> list[str]:
    """One column if it is unmistakably the labels. Where a column only may be, "" for none is a candidate too."""
    values = {name: set(map(labels.plain, cells)) - {""} for name, cells in samples.items()}
    identifiers = table.named(("id", "index"))
    usable = [name for name in samples if values[name] and name not in identifiers]
    if named := [name for name in table.named(LABEL_NAMES) if name in usable]:
        exact = named[0].lower().removesuffix("s") in LABEL_NAMES
        return named if exact or labels.usual_meaning(Counter(values[named[0]])) else [*named, ""]
    usable = [name for name in usable if not _are_row_numbers(samples[name])]
    if clear := [
        name for name in usable if values[name] <= {*labels.POSITIVE, *labels.NEGATIVE, *labels.NEUTRAL}
    ]:
        return clear

    def may_be_labels(name: str) -> bool:
        small = [
            x for x in samples[name] if (n := labels.number(labels.plain(x))) is not None and abs(n) <= 10
        ]
        is_lone_class = len(samples) == 1 and 2 <= len(values[name]) <= min(5, len(samples[name]) - 1)
        return values[name] <= set(labels.WORDS) or len(small) >= 0.75 * len(samples[name]) or is_lone_class

    possible = [name for name in usable if may_be_labels(name)]
    return [*possible, ""] if possible and table.has_header else possible


def _list_empty_rows(table: Table, texts: list[str]) -> None:
    numbers = (int(table.numbers[i]) for i, text in enumerate(texts) if not text)
    if empty := [number for number in numbers if number not in table.file.unread_rows]:
        table.file.note(
            f"Rows with no text: {len(empty):,}, from row {empty[0]:,}. They keep their place, and get no score."
        )


def _sides(
    table: Table, texts: list[str], column: str, positive: Labels | None, negative: Labels | None
) -> tuple[Floats, str]:
    """1, 0 or NaN for each row, and how that was decided."""
    file, written = table.file, table.column(column)
    spelling = {cell: labels.plain(cell) for cell in set(written)}
    cells = [spelling[cell] if text else "" for cell, text in zip(written, texts, strict=True)]
    for i in range(max(len(texts) - 3, 2), len(texts)):  # a spreadsheet's last rows
        if _TOTAL.fullmatch(texts[i]) and labels.number(cells[i]) is not None:
            file.leave_out_row(int(table.numbers[i]), f"is a total: {texts[i]} | {written[i]}")
            file.found(file.summary.format, len(table) - len(file.unread_rows), "row", file.summary.first)
            texts[i], cells[i] = "", ""
    if not (counts := Counter(filter(None, cells))):
        return np.full(len(cells), np.nan), "all are missing"
    meaning = labels.choose_meaning(file, counts, positive, negative)
    side = dict.fromkeys(meaning.negative, 0.0) | dict.fromkeys(meaning.positive, 1.0)
    if neither := [
        f"“{label[:20]}” ({count:,})" for label, count in counts.most_common() if label not in side
    ]:
        file.note(f"Labels that count for neither side, with their rows: {', '.join(neither[:10])}.")
    return np.array([side.get(cell, np.nan) for cell in cells]), meaning.how
