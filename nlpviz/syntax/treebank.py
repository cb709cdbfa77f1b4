"""Reading and writing CoNLL-U, the format of Universal Dependencies."""

import re
from collections.abc import Iterable, Iterator

from nlpviz.errors import InputError
from nlpviz.files import Source, name_of, read_text
from nlpviz.syntax.trees import BLANK, Tree, flaw

COLUMNS: tuple[str, ...] = ("ID", "FORM", "LEMMA", "UPOS", "XPOS", "FEATS", "HEAD", "DEPREL", "DEPS", "MISC")
COMMENT = re.compile(r"#\s*([\w.]+)\s*=\s*(.*)")
Row = tuple[int, list[str]]  # a line's number and its fields


def read_treebank(path: Source) -> list[Tree]:
    """The trees of a CoNLL-U, CoNLL-U Plus or CoNLL-X file.

    Multiword tokens (`1-2`) and empty nodes (`1.1`) are not words.
    """
    name = name_of(path)
    trees = [_tree(rows, title, name) for title, rows in _sentences(read_text(path), name)]
    if not trees:
        raise InputError(f"{name} holds no sentences.")
    return trees


def _sentences(text: str, name: str) -> Iterator[tuple[str, list[Row]]]:
    columns, title = COLUMNS, ""
    rows: list[Row] = []
    for number, line in enumerate([*text.split("\n"), ""], 1):
        line = line.strip()
        if not line or line[0] == "#":
            if rows and not line:
                yield title, rows
                title, rows = "", []
            elif (comment := COMMENT.match(line)) and comment[1] == "sent_id":
                title = comment[2]
            elif comment and comment[1] == "global.columns":
                columns = tuple(comment[2].split())
            continue
        fields = line.split("\t") if "\t" in line else line.split()
        if columns != COLUMNS and len(fields) == len(columns):
            named = dict(zip(columns, fields, strict=True))
            fields = [named.get(column, BLANK) for column in COLUMNS]
        elif len(fields) not in ((8, 9, 10) if "\t" in line else (8, 10)):
            raise InputError(
                f"Line {number:,} of {name} is not CoNLL-U, which has 10 tab-separated columns: "
                f"it has {len(fields)}."
            )
        if " " in line or len(fields) < 10 or "" in fields:
            fields = [field.strip() or BLANK for field in fields] + [BLANK] * (10 - len(fields))
        rows.append((number, fields))


def _tree(rows: list[Row], title: str, name: str) -> Tree:
    words: list[list[str]] = []
    joined, contractions = set(), []
    for number, fields in rows:
        identity, head, last = fields[0], fields[6], len(words) + 1
        if identity == str(last):
            if not (head.isdecimal() and len(head) < 10):
                raise InputError(
                    f"Line {number:,} of {name} has the head “{head[:20]}”, "
                    "and a tree needs a word's number there."
                )
            words.append(fields)
        elif span := re.fullmatch(rf"{last}-(\d{{1,9}})", identity):
            contractions.append((last, last := int(span[1]), fields[1]))
        elif re.fullmatch(r"\d+\.\d+", identity):
            continue
        else:
            raise InputError(
                f"Line {number:,} of {name} has the ID “{identity[:20]}” where word {last} "
                "should come; an empty line goes between sentences."
            )
        if "SpaceAfter=No" in fields[9]:
            joined.add(last)
    heads = [int(fields[6]) for fields in words]
    reason = flaw(heads)
    if any(not first < last <= len(words) for first, last, _ in contractions):
        reason = "a multiword token covers words that are not there"
    if reason:
        raise InputError(f"The sentence at line {rows[0][0]:,} of {name} is not a tree: {reason}.")
    _, forms, lemmas, tags, _, features, _, labels, _, _ = map(list, zip(*words, strict=True))
    return Tree(forms, heads, labels, tags, features, lemmas, frozenset(joined), tuple(contractions), title)


def to_conllu(trees: Iterable[Tree]) -> str:
    """The trees as the text of a CoNLL-U file."""
    lines = []
    for number, tree in enumerate(filter(len, trees), 1):
        lines += [f"# sent_id = {tree.name or number}", f"# text = {_one_line(tree.text)}"]
        starts = {first: (last, form) for first, last, form in tree.contractions}
        inside = {i for first, last, _ in tree.contractions for i in range(first, last + 1)}
        lemmas, tags, features = (
            column or [BLANK] * len(tree) for column in (tree.lemmas, tree.tags, tree.features)
        )
        for i, (head, d, label) in enumerate(tree.arcs):
            if d in starts:
                last, form = starts[d]
                lines.append(_row([f"{d}-{last}", form, *BLANK * 7], last in tree.joined))
            fields = [str(d), tree.words[i], lemmas[i], tags[i], BLANK, features[i], str(head)]
            lines.append(_row([*fields, label, BLANK], d in tree.joined and d not in inside))
        lines.append("")
    return "".join(line + "\n" for line in lines)


def _row(fields: list[str], joined: bool) -> str:
    return "\t".join(_one_line(field) or BLANK for field in [*fields, "SpaceAfter=No" * joined])


def _one_line(text: str) -> str:
    return " ".join(text.split())
