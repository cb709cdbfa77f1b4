"""Reading and writing CoNLL-U, the format of Universal Dependencies."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import islice
from typing import Unpack

import conllu
from conllu.parser import DEFAULT_FIELDS

from nlpviz.core import limits
from nlpviz.core.errors import InputError
from nlpviz.io.files import Source
from nlpviz.io.findings import FIRST_ROWS
from nlpviz.io.reader import FileOptions, Reader
from nlpviz.syntax.trees import BLANK, Tree, flaw

MOST_COLUMNS = 40
GAP = re.compile(r" {2,}")  # what an editor leaves of a tab
Joined = frozenset[int]
# How other kinds of text start.
OTHER_KINDS = {
    r"\(\s*\(?\s*\w+\s+\(": "trees in brackets, as in the Penn Treebank: convert them to dependencies first",
    r"[\[{]\s*[\[{\"]": "JSON",
    r"<[?!\w]": "XML or HTML",
    r"(?s:.*?)\s[BI]-[A-Z]+\s": "words with entity tags, which the window classifier's page reads",
    r"(?s:.*?)^1([,;]).*\1.*\1.*\1": "a table with commas or semicolons: save it with tabs",
    r"": "plain text or a table. To parse plain text, paste it in as typed text",
}


@dataclass
class Block:
    """The lines of one sentence, cut into cells."""

    line: int  # where its first word stands
    name: str
    columns: tuple[str, ...]
    rows: list[list[str]] = field(default_factory=list)


def read_treebank(path: Source, **options: Unpack[FileOptions]) -> list[Tree]:
    """The trees of a CoNLL-U, CoNLL-U Plus or CoNLL-X file. A sentence that is no tree is left out and listed.

    Multiword tokens (`1-2`) and empty nodes (`1.1`) are not words. A sentence with `_` for every head
    is still to be parsed: its `.heads` and `.labels` are empty.
    """
    with Reader(path, **options) as file:
        _check_kind(file)
        trees: list[Tree] = []
        words, shared = 0, lru_cache(100_000)(lambda cell: cell.strip() or BLANK)  # equal cells share memory
        spacings = lru_cache(10_000)(lambda joined: joined)  # and so do equal sets of joined words
        for number, block in enumerate(_blocks(file.lines()), 1):
            file.check_count(number, limits.SENTENCES, "sentences")
            file.check_count(words := words + len(block.rows), limits.LABELLED_WORDS, "words")
            # After a gap, a sentence with no ID is known by its number in the file.
            name = block.name or (str(number) if number > len(trees) + 1 else "")
            try:
                trees.append(_tree(block, name, shared, spacings))
            except ValueError as error:
                where = f"{block.name[:60]}, line" if block.name else "line"
                file.leave_out(f"Sentence {number:,} ({where} {block.line:,})", f"is not a tree: {error}")
        if bare := sum(not tree.heads for tree in trees):
            file.note(
                f"Sentences with no heads: {bare:,}. They can be parsed, but not scored or learnt from."
            )
        first = trees[:FIRST_ROWS]
        heads = [" ".join(map(str, tree.heads)) for tree in first]
        file.found("CoNLL-U", len(trees), "sentence", {"Sentence": [t.text for t in first], "Heads": heads})
        if not trees:
            raise InputError(f"{file.name} holds no sentences.")
        return trees


def _cells(line: str) -> list[str]:
    return line.split("\t", MOST_COLUMNS) if "\t" in line else GAP.split(line, MOST_COLUMNS)


def _check_kind(file: Reader) -> None:
    lines = list(islice((line[:1000] for line in file.lines() if line.strip()), 1000))
    rows = [_cells(line.strip()) for line in lines if not line.startswith("#")]
    is_plus = any(line.startswith("# global.columns") for line in lines)
    if rows and not is_plus and not any(len(row) > 6 and row[0].isdecimal() for row in rows):
        file.refuse_other_text("a CoNLL-U treebank")
        start = "\n".join(lines[:100]).strip() + "\n"
        kind = next(kind for form, kind in OTHER_KINDS.items() if re.match(form, start, re.MULTILINE))
        raise InputError(
            f"{file.name} is not CoNLL-U, in which each word has a line of ten columns set apart by tabs. "
            f"It looks like {kind}."
        )


def _blocks(lines: Iterable[str]) -> Iterator[Block]:
    """A sentence ends at an empty line, or where the numbering starts again."""
    columns: tuple[str, ...] = DEFAULT_FIELDS
    name, block = "", None
    for number, line in enumerate(map(str.strip, lines), 1):
        if line.startswith("#") and (columns[0] == "id" or line.startswith("# ")):
            key, _, value = map(str.strip, line[1:].partition("="))
            name = value if key == "sent_id" else name
            columns = tuple(value.lower().split()) or columns if key == "global.columns" else columns
            continue
        cells = _cells(line)
        starts_again = cells[0].startswith(("1", "0.1")) and re.fullmatch(r"1(-\d+)?|0\.1", cells[0])
        if block and (not line or (starts_again and any(row[0] == "1" for row in block.rows[:20]))):
            yield block
            block = None
        if line and not block:
            block, name = Block(number, name, columns), ""
        if block and len(block.rows) <= limits.SENTENCE_WORDS:
            block.rows.append(cells)
    if block:
        yield block


def _tree(
    block: Block, name: str, shared: Callable[[str], str], spacings: Callable[[Joined], Joined]
) -> Tree:
    """Raises ValueError with the reason if the block is no tree."""
    if len(block.rows) > limits.SENTENCE_WORDS:
        raise ValueError(f"it has over {limits.SENTENCE_WORDS:,} words")
    words: list[dict[str, str]] = []
    joined, contractions = set(), []
    for row in block.rows:
        token, last = dict(zip(block.columns, row, strict=False)), len(words) + 1
        identity = token.get("id", str(last)).strip()
        if identity == str(last):
            if "form" not in token or ("head" in block.columns and "head" not in token):
                raise ValueError(f"word {last} has only {len(row)} columns")
            words.append(token)
        elif span := re.fullmatch(rf"{last}-(\d+)", identity):
            contractions.append((last, int(span[1]), token.get("form", BLANK)))
            last = int(span[1])
        elif re.fullmatch(r"\d+\.\d+", identity):
            continue
        else:
            raise ValueError(f"word {last} has the ID “{identity[:40]}”")
        if "SpaceAfter=No" in token.get("misc", ""):
            joined.add(last)
    if not words or any(not first <= last <= len(words) for first, last, _ in contractions):
        raise ValueError("a multiword token covers words that are not there" if words else "it has no words")
    forms, written_heads, labels, tags, features, lemmas = (
        [shared(word.get(column, "")) for word in words]
        for column in ("form", "head", "deprel", "upos", "feats", "lemma")
    )
    heads = _heads(written_heads)
    return Tree(
        forms, heads, labels if heads else [], tags, features, lemmas,
        name=name, joined=spacings(frozenset(joined)), contractions=tuple(contractions),
    )  # fmt: skip


def _heads(cells: list[str]) -> list[int]:
    if set(cells) == {BLANK}:
        return []
    for word, cell in enumerate(cells, 1):
        if not cell.isdecimal() or len(cell) > 9:
            raise ValueError(f"word {word} has no head, but “{cell[:40]}”")
    if reason := flaw(heads := list(map(int, cells))):
        raise ValueError(reason)
    return heads


def to_conllu(trees: Iterable[Tree]) -> str:
    """The trees as the text of a CoNLL-U file."""
    return "".join(_sentence(tree, number).serialize() for number, tree in enumerate(filter(len, trees), 1))


def _sentence(tree: Tree, number: int) -> conllu.TokenList:
    starts = {first: (last, form) for first, last, form in tree.contractions}
    inside = {i for first, last, _ in tree.contractions for i in range(first, last + 1)}
    columns = {"form": tree.words, "lemma": tree.lemmas, "upos": tree.tags, "feats": tree.features}
    columns |= {"head": list(map(str, tree.heads)), "deprel": tree.labels}
    tokens = []
    for i, d in enumerate(range(1, len(tree) + 1)):
        if d in starts:
            last, form = starts[d]
            tokens.append(_token(last in tree.joined, id=f"{d}-{last}", form=form))
        fields = {name: column[i] for name, column in columns.items() if column}
        tokens.append(_token(d in tree.joined and d not in inside, id=d, **fields))
    return conllu.TokenList(tokens, conllu.Metadata(sent_id=tree.name or number, text=_one_line(tree.text)))


def _token(joined: bool, **fields: object) -> conllu.Token:
    fields["misc"] = "SpaceAfter=No" if joined else ""
    return conllu.Token({name: _one_line(str(fields.get(name, ""))) or BLANK for name in DEFAULT_FIELDS})


def _one_line(text: str) -> str:
    return " ".join(text.split())
