"""Files of test questions: analogies, and word pairs with people's scores."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import islice, permutations
from typing import Unpack

import numpy as np
import pyarrow as pa

from nlpviz.core import places
from nlpviz.core.errors import InputError
from nlpviz.io import catalogue
from nlpviz.io.files import Source
from nlpviz.io.reader import Reader, TableOptions
from nlpviz.io.user_tables import Column, Table, is_table, read_table
from nlpviz.words.columns import holds_numbers, is_index, variety

STANDARD = {  # the field's usual tests, with their files in the catalogue
    "Analogies": "word-eval/questions-words.txt.gz",
    "WordSim-353": "word-eval/wordsim353.tsv",
    "SimLex-999": "word-eval/simlex999.txt",
}
SAMPLE_ANALOGIES, SAMPLE_PAIRS = SAMPLES = "Sample analogies", "Sample pairs"  # bundled, and model-labelled
TESTS = (*SAMPLES, *STANDARD)
SCORE = re.compile(r"[+-]?(\d+[.,]?\d*|[.,]\d+)([eE][+-]?\d+)?")
HEADERS = {"a b c d", "word1 word2 word3 word4", "a b c expected", "a b c answer"}
SCORE_NAMES = ("score", "similarity", "sim", "simlex999", "rating", "mean")
CATEGORY_NAMES = ("category", "section", "relation", "type", "pos")
MOST_BYTES, MOST_QUESTIONS = 25_000_000, 200_000  # of an upload; the standard analogies are 19,544


@dataclass(frozen=True)
class Analogies:
    name: str
    categories: tuple[str, ...]  # one a question
    questions: tuple[tuple[str, ...], ...]  # a is to b as c is to d


@dataclass(frozen=True)
class Pairs:
    name: str
    pairs: tuple[tuple[str, str], ...]
    scores: tuple[float, ...]


@cache
def named_test(name: str) -> Analogies | Pairs:
    """One of TESTS. A standard one is downloaded at its first use."""
    folder = places.ASSETS / "examples/words"
    if name == SAMPLE_ANALOGIES:
        return _every_two_pairs(name, (folder / "analogies.txt").read_text(encoding="utf-8"))
    path = folder / "pairs.txt" if name == SAMPLE_PAIRS else catalogue.fetch(STANDARD[name])
    return replace(read_questions(path), name=name)


def _every_two_pairs(name: str, text: str) -> Analogies:
    """From lines such as `capitals: france paris, italy rome`."""
    categories, questions = list[str](), list[tuple[str, ...]]()
    for category, pairs in (line.split(":") for line in text.splitlines() if not line.startswith("#")):
        for first, second in permutations(pairs.split(","), 2):
            categories.append(category)
            questions.append((*first.split(), *second.split()))
    return Analogies(name, tuple(categories), tuple(questions))


def read_questions(
    path: Source,
    *,
    words: Sequence[Column] | None = None,
    score: Column | None = None,
    category: Column | bool | None = None,
    **options: Unpack[TableOptions],
) -> Analogies | Pairs:
    """Rows of four words, under optional `: category` lines; or rows of two words and a score.

    `words` lists two or four columns, and `score` and `category` name one each.
    """
    with Reader(path, **options) as file:
        file.limit_to(MOST_BYTES)
        table, heading = _table(file)
        file.check_count(len(table), MOST_QUESTIONS, "questions")
        numeric = [name for name in table.names if holds_numbers(table, name)]
        scores = [name for name in numeric if not is_index(table, name)]
        texts = [name for name in table.names if name not in numeric]
        if len(table.names) < 3 or (len(texts) < 4 and not scores):
            raise InputError(
                f"{file.name} has no questions: write four words a line, or two words and a score."
            )
        guess = _word_columns(table, texts, 2 if scores and len(texts) < 4 else 4)
        given = None if words is None else [table.find(name) for name in words]
        doubt = "does not make clear which columns hold the words"
        chosen = file.choose("words", table.names, given, guess, doubt, several=True)
        if len(chosen) == 2:
            named = [name for name in table.named(SCORE_NAMES) if name in scores]
            return _pairs(table, chosen, str(table.role("score", score, named or scores, "the scores")))
        if len(chosen) == 4:
            rest = [name for name in texts if name not in chosen]
            column = table.role("category", category, rest, "the categories", needed=False) if rest else None
            return _analogies(table, chosen, column, heading)
        raise InputError("Choose two columns of words for pairs, or four for analogies.")


def _table(file: Reader) -> tuple[Table, str]:
    """The rows, and any `: category` line that stands above them as a table's title would."""
    if is_table(file) and file.suffix not in (".csv", ".tsv") and file.separator is None:
        return read_table(file, ("word", *SCORE_NAMES, *CATEGORY_NAMES)), ""
    lines = list(islice((line for line in file.lines() if line.strip() and line[0] != "#"), 100))
    is_cut = 2 * sum(bool(re.search(r"[\t;|]|,(?!\d)|\D,", line)) for line in lines) >= len(lines) > 0
    if not is_cut and file.separator is None:
        return _spaced(file), ""
    if file.header is None and lines and " ".join(re.findall(r"\w+", lines[0].lower())) in HEADERS:
        file.header = True
    heading = next((line.strip('\t;|," ') for line in lines[:1] if line.lstrip('"').startswith(":")), "")
    return read_table(file, ("word", *SCORE_NAMES, *CATEGORY_NAMES)), heading


def _spaced(file: Reader) -> Table:
    """Lines of words with white space between. A `: category` line is one cell."""
    file.refuse_other_text("a file of questions")
    rows: dict[int, list[str]] = {}
    for number, line in enumerate(map(str.strip, file.lines()), 1):
        if line and not line.startswith("#") and " ".join(line.lower().split()) not in HEADERS:
            rows[number] = [line] if line.startswith(":") else line.split(maxsplit=20)
            file.check_count(len(rows), MOST_QUESTIONS, "questions")
    widths = Counter(len(row) for row in rows.values() if not row[0].startswith(":"))
    width = max(widths, key=lambda each: (widths[each], each), default=0)
    for number, row in list(rows.items()):
        if len(row) != width and not row[0].startswith(":"):
            file.leave_out(f"Line {number:,}", f"has {len(row)} words, not {width}: {' '.join(row)[:60]}")
            del rows[number]
    file.summary.format = "text"
    columns = {f"column {j + 1}": ["".join(row[j : j + 1]) for row in rows.values()] for j in range(width)}
    return Table(file, pa.table(columns), np.array(list(rows), np.int64), False)


def _word_columns(table: Table, texts: list[str], count: int) -> list[str] | None:
    """The `count` columns of words; or None if they cannot be told from a category's or a tag's."""
    texts = [name for name in texts if name not in table.named(CATEGORY_NAMES)]
    ranked = sorted((variety(table, name) for name in texts), reverse=True)
    least = ranked[count] + 1 if len(texts) > count else 0
    varied = [name for name in texts if variety(table, name) >= least]
    return varied if len(varied) == count else None


def _pairs(table: Table, words: list[str], score: str) -> Pairs:
    file, pairs, scores = table.file, list[tuple[str, str]](), list[float]()
    for number, a, b, text in zip(table.numbers.tolist(), *map(table.column, [*words, score]), strict=True):
        if a and b and SCORE.fullmatch(text := text.replace("−", "-")):
            pairs.append((a, b))
            scores.append(float(text.replace(",", ".")))
        elif not a.startswith("#") and number not in file.unread_rows:
            file.leave_out(f"Row {number:,}", f"is not two words and a score: {f'{a} {b} {text}'[:60]}")
    first = {"Word": (a for a, _ in pairs), "Other word": (b for _, b in pairs), "Score": scores}
    file.found(file.summary.format, len(pairs), "pair", first)
    return Pairs(file.name, tuple(pairs), tuple(scores))


def _analogies(table: Table, words: list[str], column: str | None, heading: str) -> Analogies:
    file, categories, questions = table.file, list[str](), list[tuple[str, ...]]()
    own = table.column(column) if column else [""] * len(table)
    for number, category, *row in zip(table.numbers.tolist(), own, *map(table.column, words), strict=True):
        if row[0].startswith(":"):
            heading = " ".join(row)
        elif all(row):
            categories.append((category or heading).strip(": ")[:100] or "all")
            questions.append(tuple(row))
        elif not row[0].startswith("#") and number not in file.unread_rows:
            file.leave_out(f"Row {number:,}", f"is not four words: {' '.join(row)[:60]}")
    first = {title: [row[j] for row in questions[:9]] for j, title in enumerate("abcd")}
    file.found(file.summary.format, len(questions), "question", first | {"Category": categories})
    return Analogies(file.name, tuple(categories), tuple(questions))
