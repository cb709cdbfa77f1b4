"""The course's terms, each defined once, in `assets/glossary.tsv`."""

from dataclasses import dataclass
from functools import cache

from nlpviz.core.places import ASSETS


@dataclass(frozen=True)
class Term:
    name: str
    spellings: tuple[str, ...]  # other names and abbreviations
    view: str  # the address of the view that shows it, such as "gates?view=Cell"
    definition: str  # one line of plain text


@cache
def terms() -> tuple[Term, ...]:
    rows = (ASSETS / "glossary.tsv").read_text(encoding="utf-8").splitlines()[1:]
    return tuple(
        Term(name, tuple(filter(None, spellings.split("; "))), view, definition)
        for name, spellings, view, definition in (row.split("\t") for row in rows)
    )


@cache
def _by_spelling() -> dict[str, Term]:
    return {spelling.casefold(): term for term in terms() for spelling in (term.name, *term.spellings)}


def look_up(words: str) -> Term | None:
    """The term with this name or spelling, in any letter case, or in the plural."""
    known, words = _by_spelling(), " ".join(words.casefold().split())
    singulars = (words, words.removesuffix("s"), words.removesuffix("es"), words.removesuffix("ies") + "y")
    return next((known[each] for each in singulars if each in known), None)
