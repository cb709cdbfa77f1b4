"""Which file of the site stands for each address of the app. Asking for a view's file puts the view in the site."""

import hashlib
import re
from collections.abc import Mapping, Sequence
from html import escape, unescape
from urllib.parse import parse_qsl, urlencode, urlsplit

from nlpviz.course import library
from nlpviz.course.exercises import kinds_of, page_of
from nlpviz.course.guides import Settings, guide
from nlpviz.ui.address import as_text

SEEDS = 5  # problems of each kind
# The app's own links and buttons. No other text can look like one, because all text is escaped.
ACTION = re.compile(r'<(a|button)\b([^>]*\bdata-action="[^>]*)>(.*?)</\1>', re.S)
ATTRIBUTE = re.compile(r'([\w-]+)="([^"]*)"')


class Addresses:
    def __init__(self, pages: Sequence[str], app: str = "") -> None:
        self.pages, self.app = pages, app
        self.views: dict[str, tuple[str, dict[str, str]]] = {}  # a file -> its page and its link

    def of(self, page: str, settings: Settings | None = None) -> str:
        """The file for this address. Outside the exported chapters: its address in the app, or "" with no app."""
        link = {key: as_text(value) for key, value in (settings or {}).items()}
        if page == "exercises" and link:
            kind = link.get("kind") or next(iter(kinds_of(link["page"])))
            seed = (int(link.get("seed", 1)) - 1) % SEEDS + 1
            return f"exercise-{kind}-{seed}.html" if page_of(kind) in self.pages else self.live(page, link)
        if page in ("exercises", "glossary", "lectures"):
            return f"{page}.html"
        if page not in self.pages:
            return self.live(page, link)
        if link.get("view") == next(iter(guide(page).tabs)):
            del link["view"]
        file = f"{_name(page, link)}.html"
        self.views.setdefault(file, (page, link))
        return file

    def live(self, page: str, link: Mapping[str, str] = {}) -> str:
        """The address in the running app, with any key that the app's own address has; or "" with no app."""
        app = urlsplit(self.app)
        query = "&".join(filter(None, [app.query, urlencode(link)]))
        return self.app and app._replace(path=f"{app.path.rstrip('/')}/{page}", query=query).geturl()

    def relink(self, markup: str, page: str = "", *, tab: str = "", step: int = 0) -> str:
        """Lead the app's links and buttons to files. They stand in this page and tab, at this step of its tour."""

        def changed(match: re.Match[str]) -> str:
            tag, attributes, inner = match.groups()
            data = {name: unescape(value) for name, value in ATTRIBUTE.findall(attributes)}
            file = escape(self._target(data, page, tab, step))
            if tag == "button":
                return f'<button{attributes} data-href="{file}">{inner}</button>' if file else match[0]
            return f'<a href="{file}">{inner}</a>' if file else f"<span>{inner}</span>"

        return ACTION.sub(changed, markup)

    def _target(self, data: Mapping[str, str], page: str, tab: str, step: int) -> str:
        """Where `ui.lecture.act` would go."""
        value = data.get("data-value", "")
        match action := data["data-action"]:
            case "go":
                return self.of(data["data-page"], dict(parse_qsl(value, keep_blank_values=True)))
            case "tab" | "leave":
                return self.of(page, {"view": value or tab})
            case "try":
                number, guess = map(int, value.split())
                settings = guide(page).experiments[number - 1].settings
                return self.of(page, {**settings, "try": number, "guess": guess})
            case "tour" | "next" | "back":
                to = {"tour": 1, "next": step + 1, "back": step - 1}[action]
                return self.of(page, {"tour": to}) if 1 <= to <= len(library.tour(page)) else ""
        raise ValueError(f"The static site has nothing for the button “{action}”.")


def _name(page: str, link: Mapping[str, str]) -> str:
    """A name that can be read, and that is the same in every export."""
    if "tour" in link:
        words = ["tour", link["tour"]]
    elif "try" in link:
        words = ["try", link["try"], link.get("guess", "")]
    elif "exercise" in link:
        words = ["worked", link["exercise"]]
    else:
        digest = hashlib.sha256(urlencode(sorted(link.items())).encode()).hexdigest()[:8]
        words = [link.get("view", ""), digest if link.keys() - {"view"} else ""]
    return "-".join(re.findall(r"\w+", " ".join([page, *words]).lower(), re.ASCII))
