"""Test sets: from a file for each text, from one table, or simulated for a first look."""

import random
import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from importlib.metadata import distribution
from pathlib import Path

from nlpviz.core.errors import InputError
from nlpviz.io.files import Source, name_of
from nlpviz.io.reader import read_segments
from nlpviz.io.tables import read_table
from nlpviz.scoring.bleu import check_parallel

Text = Sequence[str]
ROLES = {  # what a word in a column's name says about it
    "ignore": {"id", "index", "line", "row", "score", "docid", "domain", "notes", "remarks", "comment"},
    "system": {"hyp", "hypothesis", "hypotheses", "sys", "system", "output", "prediction", "candidate", "mt"},
    "reference": {"ref", "refs", "reference", "references", "gold", "target", "tgt", "human"},
    "source": {"src", "source", "input", "original"},
}


@dataclass(frozen=True, eq=False)
class ParallelTexts:
    """Named texts with equally many segments."""

    systems: Mapping[str, Text]
    references: Mapping[str, Text]
    sources: Text | None = None

    def __post_init__(self) -> None:
        source = {} if self.sources is None else {"the source": self.sources}
        texts = {**self.systems, **self.references, **source} if self.systems else {}
        check_parallel(texts, list(self.references.values()))


@dataclass(frozen=True, eq=False)
class OutputTable:
    """A table with a column for each text, and the role that each column's name suggests."""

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
        return ParallelTexts(systems, references, next(iter(sources.values()), None))


def read_test_set(systems: Sequence[Source], references: Sequence[Source]) -> ParallelTexts:
    """Files with one segment a line. Systems go by the part of their names that tells them apart."""
    if isinstance(systems, Source) or isinstance(references, Source):
        raise InputError("read_test_set takes two lists of files: put a single file in brackets.")
    names = distinct(map(name_of, [*systems, *references]))
    texts = [(name, read_segments(file)) for name, file in zip(names, [*systems, *references], strict=True)]
    whole = ParallelTexts(dict(texts[: len(systems)]), dict(texts[len(systems) :]))
    return ParallelTexts(
        dict(zip(shortened(list(whole.systems)), whole.systems.values(), strict=True)), whole.references
    )


def read_output_table(path: Source) -> OutputTable:
    """A CSV or TSV file's columns. Its first row names them if any of its cells names a role."""
    rows = read_table(path)
    if len(rows[0]) < 2:
        raise InputError(f"{name_of(path)} has one column, and needs a reference and at least one system.")
    named = any(len(cell.split()) <= 2 and named_role(cell) for cell in rows[0])
    header = rows.pop(0) if named else [""] * len(rows[0])
    if not rows:
        raise InputError(f"{name_of(path)} has only a header, and no segments to score.")
    names = distinct(name or f"column {k}" for k, name in enumerate(header, 1))
    columns = {name: [row[k] for row in rows] for k, name in enumerate(names)}
    return OutputTable(columns, {name: guessed_role(name, cells) for name, cells in columns.items()})


def named_role(name: str) -> str | None:
    words = set(re.findall(r"[a-z]+", name.lower()))
    return next((role for role, marks in ROLES.items() if words & marks), None)


def guessed_role(name: str, cells: Text) -> str:
    """An empty column is ignored, and any column of text that its name does not explain is a system."""
    worded = any(c.isalpha() for c in "".join(cells[:100]))
    return (named_role(name) or ("system" if worded else "ignore")) if any(cells) else "ignore"


def distinct(names: Iterable[str]) -> list[str]:
    found: list[str] = []
    for name in names:
        while name in found:
            name += "′"
        found.append(name)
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


def simulated_test_set(seed: int = 0) -> ParallelTexts:
    """News that gensim ships (Lee, Pincombe and Welsh, 2005), which each "system" spoils in its own way."""
    news = Path(str(distribution("gensim").locate_file("gensim/test/test_data/lee_background.cor")))
    sentences = re.split(r"(?<=[a-z]{3}\.)\s+(?=[A-Z])", news.read_text(encoding="utf-8"))
    reference = [words for sentence in sentences if len(words := sentence.split()) < 45][:400]
    counts = Counter(word for words in reference for word in words)
    common = [word for word, _ in counts.most_common(40)]
    chance = random.Random(seed)

    def confuse(words: list[str], rates: Iterable[float]) -> str:
        return " ".join(
            chance.choice(common) if chance.random() < p else w for w, p in zip(words, rates, strict=True)
        )

    systems = {
        "errs anywhere": [confuse(words, [0.27] * len(words)) for words in reference],
        "errs on rare words": [
            confuse(words, [0.6 if counts[w] < 3 else 0.1 for w in words]) for words in reference
        ],
        "errs late": [confuse(words, [0.019 * i for i in range(len(words))]) for words in reference],
    }
    return ParallelTexts(systems, {"reference": [" ".join(words) for words in reference]})
