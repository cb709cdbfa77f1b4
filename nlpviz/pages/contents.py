"""The HTML of Home and of the glossary, for the app and for the static site."""

from collections.abc import Sequence
from html import escape

from nlpviz.course.glossary import Term, terms
from nlpviz.course.guides import PAGES, chapter_of, guide
from nlpviz.ui.links import link_to, link_to_address


def home_html(pages: Sequence[str], line: str, *, pictures: str) -> str:
    """Where to start, and a picture and a line for each page. `pictures` is the address of their folder."""
    return f"""<header class="nlpviz-header"><h1>Neural NLP, opened up</h1><p>{escape(line)}</p></header>
    <div class="nlpviz-start">
        {link_to(pages[0], {"tour": 1}, "Start here")}
        <p>New to the subject? Take the pages in order. Each has a short tour that starts from nothing, and then
        {link_to("exercises", None, "exercises")}. A word with a dotted line opens its entry in the
        {link_to("glossary", None, "glossary")}.</p>
    </div>
    <div class="nlpviz-gallery">{"".join(_tile(page, pictures) for page in pages)}</div>"""


def _tile(page: str, pictures: str) -> str:
    return f"""<a href="{page}" data-action="go" data-page="{page}">
        <div class="nlpviz-picture" style="--light: url({pictures}/{page}-light.webp);
            --dark: url({pictures}/{page}-dark.webp)"></div>
        <small>{PAGES.index(page) + 1} · {chapter_of(page)}</small>
        <strong>{escape(guide(page).title)}</strong><span>{escape(guide(page).line)}</span>
    </a>"""


def glossary_html() -> str:
    entries = "".join(map(_entry, sorted(terms(), key=lambda term: term.name.casefold())))
    return f"""<header class="nlpviz-header"><h1>Glossary</h1><p>Each term leads to a view that shows it.</p></header>
    <dl class="nlpviz-glossary">{entries}</dl>"""


def _entry(term: Term) -> str:
    name = f"{link_to_address(term.view, term.name)}<small>{escape(', '.join(term.spellings))}</small>"
    return f"<div><dt>{name}</dt><dd>{escape(term.definition)}</dd></div>"
