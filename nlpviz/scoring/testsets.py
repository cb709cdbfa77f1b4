"""Test sets: from a file for each text, or from one table."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Unpack

from nlpviz.core import limits
from nlpviz.core.errors import InputError
from nlpviz.core.progress import ignore, part
from nlpviz.io.files import Source
from nlpviz.io.reader import Reader, TableOptions
from nlpviz.io.several import readers
from nlpviz.io.tables import unused_name
from nlpviz.io.user_tables import Column, Table, read_table
from nlpviz.scoring.bleu import check_parallel
from nlpviz.scoring.segments import NAMES, read_texts

Text = Sequence[str]
ROLES = {  # what a word in a column's name says about it
    "ignore": {"id", "index", "line", "row", "score", "docid", "domain", "note", "remark", "comment"},
    **NAMES,
}


@dataclass(frozen=True, eq=False)
class ParallelTexts:
    """Named texts with equally many segments."""

    systems: Mapping[str, Text]
    references: Mapping[str, Text]
    sources: Text | None = None
    table: Mapping[str, Text] | None = None  # all columns of the table that the texts come from

    def __post_init__(self) -> None:
        source = {} if self.sources is None else {"the source": self.sources}
        if self.systems:
            check_parallel({**self.systems, **self.references, **source}, list(self.references.values()))


@dataclass(frozen=True, eq=False)
class OutputTable:
    """A table with a column for each text, and each column's role."""

    columns: Mapping[str, Text]
    roles: Mapping[str, str]

    def test_set(self, roles: Mapping[str, str] | None = None) -> ParallelTexts:
        """`roles` calls each column a "system", a "reference", the "source", or one to "ignore"."""
        roles = self.roles if roles is None else roles
        systems, references, sources = (
            {name: cells for name, cells in self.columns.items() if roles.get(name) == role}
            for role in ("system", "reference", "source")
        )
        for role, found in (("reference", references), ("system", systems)):
            if not found:
                raise InputError(
                    f"No column is marked as a {role}: choose one, or name it “{role}” in the first row."
                )
        return ParallelTexts(systems, references, next(iter(sources.values()), None), self.columns)


def read_test_set(
    systems: Sequence[Source],
    references: Sequence[Source],
    *,
    source: Source | None = None,
    column: Column | None = None,
    **options: Unpack[TableOptions],
) -> ParallelTexts:
    """A file for each text: a segment a line, WMT's markup, or a `column` of a table.

    Systems go by the part of their names that tells them apart. With a `source`, there may be none yet.
    """
    if isinstance(systems, Source) or isinstance(references, Source):
        raise InputError("read_test_set takes two lists of files: put a single file in brackets.")
    if source is None and not (systems and references):
        raise InputError("A test set needs at least one system and one reference.")
    roles = {"source": [] if source is None else [source], "system": systems, "reference": references}
    paths = [(role, path) for role, each in roles.items() for path in each]
    report = options.get("report", ignore)
    texts: list[tuple[str, str, Text]] = []
    for i, file in enumerate(readers((path for _, path in paths), **options)):
        role = paths[i][0]
        file.report = report if report is ignore else part(report, i / len(paths), (i + 1) / len(paths))
        file.limit_to(limits.TEST_SET_BYTES if systems else limits.TEXT_FILE_BYTES)
        with file:
            found = read_texts(file, role, column)
        texts += [(role, name or file.name, segments) for name, segments in found.items()]
        if systems:
            _check_size(file, [segments for _, _, segments in texts])

    names = distinct(name for _, name, _ in texts)
    sources, outputs, wanted = (
        {name: segments for name, (role, _, segments) in zip(names, texts, strict=True) if role == each}
        for each in roles
    )
    if wanted or outputs:
        check_parallel(sources | outputs | wanted, list((wanted or sources).values()))
    outputs = dict(zip(shortened(list(outputs)), outputs.values(), strict=True))
    return ParallelTexts(outputs, wanted, next(iter(sources.values()), None))


def _check_size(file: Reader, texts: Sequence[Text]) -> None:
    """Scoring needs many times the memory that the texts do, so uploads have these limits."""
    file.check_count(sum(map(len, texts)), limits.TEST_SET_SEGMENTS, "segments, with the other texts")
    characters = sum(sum(map(len, text)) for text in texts)
    file.check_count(characters, limits.TEST_SET_BYTES, "characters, with the other texts")
    longest = max(max(map(len, text), default=0) for text in texts)
    file.check_count(longest, limits.SEGMENT_CHARACTERS, "characters in one segment")


def read_output_table(
    path: Source,
    *,
    reference_columns: Sequence[Column] | Column | None = None,
    system_columns: Sequence[Column] | Column | None = None,
    source_column: Column | bool | None = None,
    **options: Unpack[TableOptions],
) -> OutputTable:
    """A table's columns. Names such as `source` and `ref B` give roles, and other columns of words are systems."""
    with Reader(path, **options) as file:
        file.limit_to(limits.TEST_SET_BYTES)
        table = read_table(file, {word for words in ROLES.values() for word in words})
        if len(table.names) < 2:
            raise InputError(f"{file.name} has one column, and needs a reference and at least one system.")
        file.check_count(len(table) * len(table.names), limits.ROWS, "cells")
        columns = {name: table.column(name) for name in table.names}
        guessed = {name: guessed_role(name, cells) for name, cells in columns.items()}

        def having(role: str, *taken: object) -> list[str]:
            return [name for name in columns if guessed[name] == role and name not in taken]

        references, systems = _found(table, reference_columns), _found(table, system_columns)
        references = _choose(table, "reference", references, having("reference", *systems or ()))
        sources = having("source", *references, *systems or ())[:1]
        source = table.role("source_column", source_column, sources, "the source", needed=False)
        systems = _choose(table, "system", systems, having("system", source, *references))
        if both := [name for name in systems if name in references]:
            raise InputError(f"The column “{both[0]}” cannot be both a system and a reference.")
        _check_size(file, [columns[name] for name in (*references, *systems)])
        roles = dict.fromkeys(columns, "ignore") | ({source: "source"} if source else {})
        return OutputTable(
            columns, roles | dict.fromkeys(systems, "system") | dict.fromkeys(references, "reference")
        )


def _found(table: Table, given: Sequence[Column] | Column | None) -> list[str] | None:
    if given is None:
        return None
    return [table.find(each) for each in ([given] if isinstance(given, str | int) else given)]


def _choose(table: Table, role: str, given: list[str] | None, guess: list[str]) -> list[str]:
    doubt = f"does not make clear which columns hold a {role}"
    if given == []:
        given, guess = None, []
    return table.file.choose(f"{role}_columns", table.names, given, guess or None, doubt, several=True)


def named_role(name: str) -> str | None:
    words = {each for word in re.findall(r"[a-z]+", name.lower()) for each in (word, word.removesuffix("s"))}
    return next((role for role, marks in ROLES.items() if words & marks), None)


def guessed_role(name: str, cells: Text) -> str:
    """An empty column is ignored, and any column of text that its name does not explain is a system."""
    first = cells[:100]
    is_category = 3 * len(set(first)) <= len(first) and all(
        len(cell.split()) <= 1 for cell in first
    )  # "de-en"
    worded = any(map(str.isalpha, "".join(first))) and not is_category
    return (named_role(name) or ("system" if worded else "ignore")) if any(cells) else "ignore"


def distinct(names: Iterable[str]) -> list[str]:
    found: list[str] = []
    for name in names:
        found.append(unused_name(name, found))
    return found


def shortened(names: list[str]) -> list[str]:
    """`test.hyp.A.en` and `test.hyp.B.en` are `A` and `B`."""
    parts = [name.split(".") for name in names]
    for end in (0, -1):
        while len(parts) > 1 and min(map(len, parts)) > 1 and len({each[end] for each in parts}) == 1:
            for each in parts:
                each.pop(end)
    short = [".".join(each) for each in parts]
    return short if all(short) else names
