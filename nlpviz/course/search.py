"""All that "Find an idea" can find. `draw/js/search.js` matches and ranks the entries."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any
from urllib.parse import parse_qs, urlencode

from nlpviz.course import glossary
from nlpviz.course.guides import PAGES, Settings, chapter_of, guide
from nlpviz.course.prose import plain_text


@cache
def entries() -> list[dict[str, Any]]:
    """Of entries that match equally well, the earlier comes first."""
    distinct: dict[tuple[str, str], dict[str, Any]] = {}
    for entry in (*_pages(), *_terms(), *_tabs()):
        first = distinct.setdefault((entry["title"].casefold(), entry["page"]), entry)
        if first is not entry:
            first["names"] = [*first["names"], *entry["names"]]
            first["definition"] = first["definition"] or entry["definition"]
            if first["place"] == entry["place"]:
                first["prose"] += f" {entry['prose']}"
    return list(distinct.values())


def _pages() -> Iterator[dict[str, Any]]:
    for page in PAGES:
        words = guide(page)
        prose = " ".join([words.line, *(f"{each.question} {each.answer}" for each in words.experiments)])
        yield _entry(words.title, page, "", [page], prose) | {"place": chapter_of(page)}


def _terms() -> Iterator[dict[str, Any]]:
    for term in glossary.terms():
        page, _, query = term.view.partition("?")
        yield _entry(term.name, page, query, term.spellings, term.definition) | {
            "definition": term.definition
        }
    for page in PAGES:
        for name, settings in guide(page).terms.items():
            yield _entry(name, page, _query(settings))


def _tabs() -> Iterator[dict[str, Any]]:
    for page in PAGES:
        for view, tab in guide(page).tabs.items():
            prose = re.sub(r"\$\$.+?\$\$|\$.+?\$|\(https?:\S+\)", " ", f"{tab.shows} {tab.how}", flags=re.S)
            yield _entry(tab.label, page, urlencode({"view": view}), prose=plain_text(prose))


def _entry(title: str, page: str, query: str, names: Sequence[str] = (), prose: str = "") -> dict[str, Any]:
    tabs = guide(page).tabs
    tab = tabs.get(parse_qs(query).get("view", [next(iter(tabs), "")])[0])
    return {
        "title": title,
        "place": guide(page).title + (f" › {tab.label}" if tab else ""),
        "definition": "",
        "page": page,
        "query": query,
        "names": [title, *names],
        "prose": prose,
    }


def _query(settings: Settings) -> str:
    return urlencode(
        {key: int(value) if isinstance(value, bool) else value for key, value in settings.items()}
    )
