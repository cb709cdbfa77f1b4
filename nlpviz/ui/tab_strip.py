"""A page's tabs, and the sentence that says what the open one shows."""

from collections.abc import Mapping, Sequence
from html import escape

import streamlit as st

from nlpviz.course.guides import PAGES, VISIBLE_TABS, guide
from nlpviz.course.prose import inline_html
from nlpviz.ui.address import as_text, setting
from nlpviz.ui.session import session


def tabs(names: Sequence[str] = ()) -> str:
    """Draw the strip of the guide's tabs, and return the `view` of the open one. The page draws only that."""
    known = guide(session().page).tabs
    labels = {view: tab.label for view, tab in known.items()} or {name: name for name in names}
    return strip(labels, {view: tab.shows for view, tab in known.items()})


def strip(labels: Mapping[str, str], shows: Mapping[str, str]) -> str:
    """Its buttons are plain HTML, which `js/tabs.js` moves between and `lecture.act` answers."""
    run, views = session().run, list(labels)
    run.tabs, run.options["view"] = tuple(views), views
    run.tab = opened = wanted if (wanted := setting("view", "")) in views else views[0]

    def button(view: str, state: str) -> str:
        action = f'data-action="tab" data-view="{escape(view)}" data-value="{escape(view)}"'
        return f"<button {action} {state}>{escape(labels[view])}</button>"

    visible, further = views[:VISIBLE_TABS], views[VISIBLE_TABS:]
    row = "".join(
        button(view, f'role="tab" aria-selected="{str(view == opened).lower()}"') for view in visible
    )
    menu = "".join(button(view, f'aria-current="{str(view == opened).lower()}"') for view in further)
    more = f"<summary data-open>More: {escape(labels[opened])}" if opened in further else "<summary>More"
    st.html(
        f'<div class="nlpviz-tabs"><div role="tablist">{row}</div>'
        + (f"<details>{more}</summary><div>{menu}</div></details>" if further else "")
        + f'</div><p class="nlpviz-shows nlpviz-prose">{inline_html(shows.get(opened, ""))}</p>'
    )
    return opened


def follow_merged() -> None:
    """Lead a link or a lesson to where its view is shown, if that is inside another tab."""
    state = session()
    if state.page in PAGES and (moved := guide(state.page).merged.get(setting("view", ""))):
        state.view.update({key: as_text(value) for key, value in moved.items()})
