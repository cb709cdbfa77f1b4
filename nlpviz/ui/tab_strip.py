"""A page's tabs, and the sentence that says what the open view shows."""

from collections.abc import Mapping
from html import escape

from nlpviz.course.guides import VISIBLE_TABS, guide
from nlpviz.course.prose import inline_html
from nlpviz.ui.address import setting
from nlpviz.ui.prose import put
from nlpviz.ui.session import session

Strip = Mapping[str, Mapping[str, str]]  # a tab's label -> the labels of its views, by their `view`


def tabs() -> str:
    """Draw the strip of the guide's tabs, and return the `view` that is open. The page draws only that."""
    words = guide(session().page)
    return strip(words.strip, {view: tab.shows for view, tab in words.tabs.items()})


def strip(labels: Strip, shows: Mapping[str, str]) -> str:
    """Its buttons are plain HTML, which `js/tabs.js` moves between and `lecture.act` answers."""
    run, views = session().run, list(shows)
    run.tabs, run.options["view"] = tuple(views), views
    run.tab = wanted if (wanted := setting("view", "")) in views else views[0]
    sentence = f'<p class="nlpviz-shows nlpviz-prose">{inline_html(shows[run.tab])}</p>'
    put(f'<div class="nlpviz-tabs">{_buttons(labels, run.tab)}</div>{sentence}')
    return run.tab


def _buttons(labels: Strip, opened: str) -> str:
    current = next(label for label, views in labels.items() if opened in views)

    def tab(label: str, state: str) -> str:
        views = f'data-views="|{escape("|".join(labels[label]))}|"'
        return _button(label, next(iter(labels[label])), f"{views} {state}", label == current)

    visible, further = list(labels)[:VISIBLE_TABS], list(labels)[VISIBLE_TABS:]
    row = "".join(tab(label, 'role="tab" aria-selected') for label in visible)
    markup = f'<div role="tablist">{row}</div>'
    if further:
        more = f"<summary data-open>More: {escape(current)}" if current in further else "<summary>More"
        menu = "".join(tab(label, "aria-current") for label in further)
        markup += f"<details>{more}</summary><div>{menu}</div></details>"
    if len(views := labels[current]) > 1:
        parts = "".join(_button(label, view, "aria-pressed", view == opened) for view, label in views.items())
        markup += f'<div role="group" aria-label="{escape(current)}">{parts}</div>'
    return markup


def _button(label: str, view: str, state: str, is_on: bool) -> str:
    action = f'data-action="tab" data-value="{escape(view)}"'
    return f'<button {action} {state}="{str(is_on).lower()}">{escape(label)}</button>'
