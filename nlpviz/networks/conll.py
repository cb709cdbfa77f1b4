"""Reading tagged text: CoNLL's columns, or a table with a word or a sentence in each row."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import Unpack

import numpy as np

from nlpviz.core import limits
from nlpviz.core.errors import InputError
from nlpviz.io.files import Source
from nlpviz.io.findings import FIRST_ROWS
from nlpviz.io.reader import Reader, TableOptions
from nlpviz.io.user_tables import Column, Table, read_table
from nlpviz.networks.conll_columns import read_columns
from nlpviz.networks.entities import entities, iob2
from nlpviz.networks.tag_schemes import are_numbers, marks_phrases, scheme, tag_reader
from nlpviz.networks.tagged_rows import Written, items, sentence_rows, word_rows
from nlpviz.networks.traces import Tagged

WORDS, ENTITIES, TAGS = ("word", "token", "form"), ("ner", "entity", "entities", "ne"), ("tag", "label")
SAMPLE_CELLS = 20_000  # that the columns are judged on
# How other kinds of text start.
OTHER_KINDS = {
    r"^\s*<[?!\w]": "XML or HTML",
    r'(?m)"(start|start_offset)"\s*:|\[\s*\d+,\s*\d+,\s*"|^T1\t': "entities marked by character offsets: "
    "export them as CoNLL",
}


def read_entities(
    path: Source,
    word: Column | None = None,
    tag: Column | None = None,
    sentence: Column | bool | None = None,
    tag_names: str | Sequence[str] | None = None,
    **options: Unpack[TableOptions],
) -> Tagged:
    """Words and their entity tags, in any common layout and tag scheme. The result is IOB2.

    `word`, `tag` and `sentence` are columns. `tag_names` lists the tags that a file writes as 0, 1, 2, ...
    A sentence with a missing word or a bad tag is left out and listed.
    """
    with Reader(path, **options) as file:
        table = read_columns(file) or _other_table(file)
        rows = np.unique(np.linspace(0, len(table) - 1, max(50, SAMPLE_CELLS // len(table.names)), dtype=int))
        cells = {name: _sample(table, name, rows) for name in table.names[:100]}
        lists = {name for name, column in cells.items() if _holds_lists(column)}
        counts = {name: _counted(column, name in lists) for name, column in cells.items()}

        if not (candidates := _tag_columns(table, counts, lists)) and tag is None:
            raise InputError(f"{file.name} has no column of tags such as O, B-PER or I-PER.{_kind(file)}")
        tag = str(table.role("tag", tag, candidates, "the entity tags"))
        alike = {
            name: each for name, each in counts.items() if name != tag and (name in lists) >= (tag in lists)
        }
        word = str(table.role("word", word, _word_columns(table, alike), "the words"))
        read_tag = tag_reader(file, tag, counts.get(tag, Counter()), tag_names)
        written = sentence_rows(table, word, tag) if tag in lists else word_rows(table, word, tag, sentence)
        text = _checked(file, written, read_tag)

        first = text[:FIRST_ROWS]
        shown = {"Words": map(" ".join, first.sentences), "Tags": map(" ".join, first.tags)}
        file.found(file.summary.format, len(text.sentences), "sentence", shown)
        if not text.sentences:
            raise InputError(f"{file.name} holds no sentences.")
        return text


def _other_table(file: Reader) -> Table:
    try:
        return read_table(file, [*WORDS, *ENTITIES, *TAGS, "sentence"], values=["o"])
    except InputError:
        if kind := _kind(file):
            raise InputError(f"{file.name} has no words with entity tags.{kind}") from None
        raise


def _kind(file: Reader) -> str:
    start = file.start(20_000).decode(errors="replace")
    return next(
        (f" It looks like {kind}." for form, kind in OTHER_KINDS.items() if re.search(form, start)), ""
    )


def _sample(table: Table, name: str, rows: np.ndarray) -> list[str]:
    """Filled cells from all over a column. Of long cells, fewer are enough."""
    column = table.cells[name]
    step = 1 + column.nbytes * len(rows) // len(table) // 200_000
    return [cell for cell in map(str.strip, column.take(rows[::step]).to_pylist()) if cell]


def _holds_lists(cells: list[str]) -> bool:
    return 2 * sum(items(cell) != [cell] for cell in cells) > len(cells)


def _counted(cells: list[str], are_lists: bool) -> Counter[str]:
    return Counter(item for cell in cells for item in items(cell)) if are_lists else Counter(cells)


def _tag_columns(table: Table, counts: dict[str, Counter[str]], lists: set[str]) -> list[str]:
    """The columns that may hold the entity tags. Each test narrows them, unless it would leave none."""
    named = [*table.named(ENTITIES), *table.named(TAGS)]
    found = [
        name
        for name, cells in counts.items()
        if scheme(cells) or (are_numbers(cells) and (name in lists or name in named))
    ]
    tests: list[Callable[[str], bool]] = [
        lambda name: name in lists or not lists.intersection(found),
        lambda name: name in table.named(ENTITIES),
        lambda name: not marks_phrases(counts[name]),
        lambda name: not are_numbers(counts[name]),
        lambda name: any(
            cell.strip() not in ("O", "o", "") for cell in table.cells[name].unique().to_pylist()
        ),
    ]
    for test in tests:
        found = (list(filter(test, found)) if len(found) > 1 else []) or found
    return found


def _word_columns(table: Table, counts: dict[str, Counter[str]]) -> list[str]:
    """A column with the usual name; or else the first of text, if no other has more different cells."""
    for names in (WORDS, ("text",)):
        if named := [name for name in table.named(names) if name in counts and not are_numbers(counts[name])]:
            return named
    texts = [name for name, cells in counts.items() if cells and not are_numbers(cells)]
    return texts[:1] if all(len(counts[name]) <= len(counts[texts[0]]) for name in texts) else texts


def _checked(file: Reader, sentences: Iterable[Written], read_tag: Callable[[str], str]) -> Tagged:
    all_words, all_tags, count = [], [], 0
    for number, (rows, words, cells) in enumerate(sentences, 1):
        file.check_count(number, limits.SENTENCES, "sentences")
        file.check_count(count := count + len(words), limits.LABELLED_WORDS, "words")
        tags = list(map(read_tag, cells))
        while len(rows) == len(words) == len(tags) > 0 and not tags[0] and _is_no_word(words[0], cells[0]):
            rows, words, cells, tags = rows[1:], words[1:], cells[1:], tags[1:]
        if not len(rows) or words == ["-DOCSTART-"] or (len(rows) == 1 and rows[0] in file.unread_rows):
            continue
        if fault := _fault(Written(rows, words, cells), tags):
            file.leave_out(f"Sentence {number:,}", fault)
        else:
            all_words.append(tuple(words))
            all_tags.append(iob2(entities(tags), len(tags)))
    return Tagged(tuple(all_words), tuple(all_tags))


def _is_no_word(word: str, tag: str) -> bool:
    """A comment above a sentence. GermEval's give an address and a date."""
    return word.startswith(("#", "http://", "https://")) and (not tag or tag.startswith("["))


def _fault(sentence: Written, tags: list[str]) -> str:
    rows, words, cells = sentence
    if len(words) != len(tags) or not 0 < len(words) <= limits.SENTENCE_WORDS:
        return f"has {len(words):,} words and {len(tags):,} tags, from row {rows[0]:,}"
    if "" in words or "" in tags:
        i = next(i for i, pair in enumerate(zip(words, tags, strict=True)) if "" in pair)
        what = "no word" if not words[i] else f"“{cells[i][:40]}” for a tag" if cells[i] else "no tag"
        return f"has {what} in row {rows[min(i, len(rows) - 1)]:,}"
    if "\n" in "".join(words):
        return f"has a word with a line break, from row {rows[0]:,}: check its quotation marks"
    return ""
