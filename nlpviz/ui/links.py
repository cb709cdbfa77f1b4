"""Links from one view to another. The browser follows them with no reload."""

from html import escape
from urllib.parse import parse_qsl, urlencode

from nlpviz.course.guides import Settings, guide
from nlpviz.ui.address import as_text


def link_to(page: str, settings: Settings | None = None, label: str = "") -> str:
    """With no settings, the page opens as the visitor left it. The label is its title unless one is given."""
    query = escape(urlencode({key: as_text(value) for key, value in (settings or {}).items()}))
    target = f'href="{page}"' if settings is None else f'href="{page}?{query}" data-value="{query}"'
    return f'<a {target} data-action="go" data-page="{page}">{escape(label or guide(page).title)}</a>'


def link_to_address(address: str, label: str = "") -> str:
    """The same for an address such as "gates?view=Cell"."""
    page, _, query = address.partition("?")
    return link_to(page, dict(parse_qsl(query)), label)
