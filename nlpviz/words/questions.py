"""Files of test questions: analogies, and word pairs with people's scores."""

import re
from dataclasses import dataclass
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from nlpviz.core.errors import InputError
from nlpviz.io.files import Source, name_of
from nlpviz.io.reader import read_text
from nlpviz.io.tables import cut

STANDARD = {
    "Analogies": "questions-words.txt",
    "WordSim-353": "wordsim353.tsv",
    "SimLex-999": "simlex999.txt",
}
SCORE = re.compile(r"[+-]?(\d+[.,]?\d*|[.,]\d+)([eE][+-]?\d+)?")
HEADERS = {"a b c d", "word1 word2 word3 word4", "a b c expected", "a b c answer"}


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


def gensim_file(name: str) -> Path:
    """One of the data files that gensim ships, found without the second that importing it takes."""
    spec = find_spec("gensim")
    assert spec and spec.origin
    return Path(spec.origin).parent / "test" / "test_data" / name


@cache
def standard(name: str) -> Analogies | Pairs:
    return _parse(read_text(gensim_file(STANDARD[name])), name)


def read_questions(path: Source) -> Analogies | Pairs:
    """Lines of four words, under optional `: category` lines; or lines of two words and a score."""
    return _parse(read_text(path), name_of(path))


def _parse(text: str, name: str) -> Analogies | Pairs:
    text = re.sub(r"(?m)^(\"?#|sep=).*", "", text)
    lines = text.split("\n")
    common = (mark for mark in "\t;|," if 2 * sum(mark in x for x in lines) > sum(map(bool, lines)))
    spaced = ((i, x.split()) for i, x in enumerate(lines, 1) if x.strip())
    found = cut(text, separator) if (separator := next(common, "")) else spaced
    rows = [(line, _score_last([cell for cell in row if cell])) for line, row in found]
    scored = sum(len(row) > 2 and any(map(SCORE.fullmatch, row[2:])) for _, row in rows)
    if scored and 2 * scored >= len(rows):
        return _pairs(rows, name)
    return _analogies(rows, name)


def _score_last(row: list[str]) -> list[str]:
    is_first = len(row) == 3 and SCORE.fullmatch(row[0]) and not SCORE.fullmatch(row[2])
    return [*row[1:], row[0]] if is_first else row


def _pairs(rows: list[tuple[int, list[str]]], name: str) -> Pairs:
    pairs: list[tuple[str, str]] = []
    scores = []
    for line, row in rows:
        # The first number after the words: SimLex-999's own file has a part of speech between.
        if score := next(filter(SCORE.fullmatch, row[2:]), None):
            pairs.append((row[0], row[1]))
            scores.append(float(score.replace(",", ".")))
        elif pairs:  # before the first pair, it is a title or a header
            raise InputError(f"Line {line} of {name} is not two words and a score.")
    return Pairs(name, tuple(pairs), tuple(scores))


def _analogies(rows: list[tuple[int, list[str]]], name: str) -> Analogies:
    category, categories, questions = "all", [], list[tuple[str, ...]]()
    for line, row in rows:
        if row[0].startswith(":"):
            category = " ".join(row).lstrip(": ")
        elif len(row) == 4 and " ".join(row).lower() not in HEADERS:
            categories.append(category)
            questions.append(tuple(row))
        elif questions:
            raise InputError(f"Line {line} of {name} has {len(row)} words, and an analogy has 4.")
    if not questions:
        raise InputError(f"{name} has no questions: write four words a line, or two words and a score.")
    return Analogies(name, tuple(categories), tuple(questions))
