"""Reading and writing CoNLL-U, the format of Universal Dependencies."""

import io
from collections.abc import Iterable
from typing import Any

import conllu
from conllu.exceptions import ParseException
from conllu.parser import DEFAULT_FIELDS

from nlpviz.core.errors import InputError
from nlpviz.io.files import Source, name_of
from nlpviz.io.reader import read_text
from nlpviz.syntax.trees import BLANK, Tree, flaw

# These fields stay as they are written. Taking them apart would double the time to read a file.
AS_WRITTEN: dict[str, Any] = dict.fromkeys(("xpos", "feats", "deps", "misc"))


def read_treebank(path: Source) -> list[Tree]:
    """The trees of a CoNLL-U, CoNLL-U Plus or CoNLL-X file.

    Multiword tokens (`1-2`) and empty nodes (`1.1`) are not words.
    """
    sentences = conllu.parse_incr(io.StringIO(read_text(path)), field_parsers=AS_WRITTEN)
    trees: list[Tree] = []
    try:
        for sentence in filter(len, sentences):
            trees.append(_tree(sentence))
    except (ParseException, ValueError) as error:
        reason = str(error).rstrip(".")[:200]
        raise InputError(
            f"Sentence {len(trees) + 1:,} of {name_of(path)} is not a CoNLL-U tree: {reason}."
        ) from error
    if not trees:
        raise InputError(f"{name_of(path)} holds no sentences.")
    return trees


def _tree(sentence: conllu.TokenList) -> Tree:
    words: list[conllu.Token] = []
    joined, contractions = set(), []
    for token in sentence:
        last = len(words) + 1
        match token.get("id", last):
            case (_, ".", _):
                continue
            case (first, "-", last):
                contractions.append((first, last, token.get("form", BLANK)))
            case number if number != last:
                raise ValueError(
                    f"word {last} has the ID {number}, and an empty line must go between sentences"
                )
            case _ if token.get("head") is None or "deprel" not in token or "form" not in token:
                raise ValueError(f"word {last} has no head and label in columns 7 and 8")
            case _:
                words.append(token)
        if "SpaceAfter=No" in token.get("misc", ""):
            joined.add(last)
    heads = [word["head"] for word in words]
    if reason := flaw(heads):
        raise ValueError(reason)
    if any(last > len(words) for _, last, _ in contractions):
        raise ValueError("a multiword token covers words that are not there")
    forms, labels, tags, features, lemmas = (
        [word.get(field, "").strip() or BLANK for word in words]
        for field in ("form", "deprel", "upos", "feats", "lemma")
    )
    written: dict[str, Any] = {"joined": frozenset(joined), "contractions": tuple(contractions)}
    return Tree(
        forms, heads, labels, tags, features, lemmas, name=sentence.metadata.get("sent_id", ""), **written
    )


def to_conllu(trees: Iterable[Tree]) -> str:
    """The trees as the text of a CoNLL-U file."""
    return "".join(_sentence(tree, number).serialize() for number, tree in enumerate(filter(len, trees), 1))


def _sentence(tree: Tree, number: int) -> conllu.TokenList:
    starts = {first: (last, form) for first, last, form in tree.contractions}
    inside = {i for first, last, _ in tree.contractions for i in range(first, last + 1)}
    columns = {"form": tree.words, "lemma": tree.lemmas, "upos": tree.tags, "feats": tree.features}
    tokens = []
    for i, (head, d, label) in enumerate(tree.arcs):
        if d in starts:
            last, form = starts[d]
            tokens.append(_token(last in tree.joined, id=f"{d}-{last}", form=form))
        fields = {name: column[i] for name, column in columns.items() if column}
        tokens.append(_token(d in tree.joined and d not in inside, id=d, head=head, deprel=label, **fields))
    return conllu.TokenList(tokens, conllu.Metadata(sent_id=tree.name or number, text=_one_line(tree.text)))


def _token(joined: bool, **fields: object) -> conllu.Token:
    fields["misc"] = "SpaceAfter=No" if joined else ""
    return conllu.Token({name: _one_line(str(fields.get(name, ""))) or BLANK for name in DEFAULT_FIELDS})


def _one_line(text: str) -> str:
    return " ".join(text.split())
