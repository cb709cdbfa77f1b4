"""What stands round every page of the site: the bar of chapters, and the sidebar."""

from collections.abc import Mapping
from html import escape
from typing import Any

from nlpviz.course.guides import CHAPTERS, guide
from nlpviz.draw.export import html_page
from nlpviz.publish.addresses import Addresses
from nlpviz.publish.folder import INDEX, INSIDE
from nlpviz.ui.shell import SEARCH

HOME = f"../{INDEX}"
NO_SCRIPT = (
    '<noscript><p class="nlpviz-ask">Figures, tabs, search and marking need JavaScript.</p></noscript>'
)


def document(
    site: Addresses, title: str, main: str, *, page: str = "", side: str = "", content: Mapping[str, Any] = {}
) -> str:
    """`page` is "home", or the page of the course that this belongs to. `content` goes to `js/site.js`."""
    # Home stands outside the folder of all other files.
    base = f'<base href="{INSIDE}/">' if page == "home" else ""
    further = {
        "Lectures": site.of("lectures"),
        "Exercises": site.of("exercises", {"page": page} if page in site.pages else {}),
        "Glossary": site.of("glossary"),
    }
    tools = "".join(anchor(file, label) for label, file in further.items())
    body = f"""<a class="nlpviz-logo" href="{HOME}"><img src="logo.svg" alt="nlpviz" height="24"></a>
<div class="nlpviz-finder" role="search">{SEARCH}</div>
{_bar(site, page)}
<main>{NO_SCRIPT}{main}</main>
<aside>{side}<div class="nlpviz-tools">{tools}</div></aside>"""
    return _document(title, base, "site", body, content)


def lecture(title: str, content: Mapping[str, Any]) -> str:
    """`content` goes to `js/slides.js`."""
    return _document(title, "", "slides", "<main></main>", content)


def anchor(address: str, label: str, *, is_current: bool = False) -> str:
    current = ' aria-current="page"' if is_current else ""
    return f'<a href="{escape(address)}"{current}>{escape(label)}</a>'


def header(title: str, line: str) -> str:
    return f'<header class="nlpviz-header"><h1>{escape(title)}</h1><p>{escape(line)}</p></header>'


def _document(title: str, base: str, module: str, body: str, content: Mapping[str, Any]) -> str:
    files = f'<link rel="icon" href="icon.svg"><link rel="stylesheet" href="{module}.css">'
    head = f'{base}{files}<script src="scripts.js"></script>'
    return html_page(
        f"{title} · nlpviz", head, body, {**content, "plotly": "plotly.js"}, f'loadModule("{module}");'
    )


def _bar(site: Addresses, opened: str) -> str:
    markup = anchor(HOME, "Home", is_current=opened == "home")
    for chapter, pages in CHAPTERS.items():
        if pages[0] in site.pages:
            links = (anchor(site.of(page), guide(page).title, is_current=page == opened) for page in pages)
            markup += f"<details><summary>{chapter}</summary><div>{''.join(links)}</div></details>"
    return f'<nav class="nlpviz-bar" aria-label="Chapters">{markup}</nav>'
