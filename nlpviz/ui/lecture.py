"""Presenter mode, walking through a lesson, and export as HTML."""

import html
from typing import Any
from urllib.parse import parse_qsl

import streamlit as st

from nlpviz.core.places import ASSETS
from nlpviz.course.guides import PAGES, guide
from nlpviz.course.lessons import Lesson, View, read_lesson
from nlpviz.draw.export import Slide, document
from nlpviz.ui.address import go, link, remember, take_from_browser, visit
from nlpviz.ui.figures import models_line
from nlpviz.ui.messages import ask, plain
from nlpviz.ui.session import session
from nlpviz.ui.visitors import held


class Shelf:
    """A visitor's lessons: their own first, then their copies of the shipped ones."""

    def __init__(self) -> None:
        self.lessons = [Lesson(), *map(read_lesson, sorted((ASSETS / "lessons").glob("*.json")))]
        self.open = self.lessons[0]


def shelf() -> Shelf:
    return held().get("shelf") or held().setdefault("shelf", Shelf())


def current_view() -> View | None:
    """The lesson's view that is on screen, if any."""
    state = session()
    views = shelf().open.views if state.slide is not None else []
    view = views[state.slide] if state.slide is not None and 0 <= state.slide < len(views) else None
    return view if isinstance(view, View) and view.page == state.page else None


def turn_to(index: int, *, present: bool | None = None) -> None:
    state, views = session(), shelf().open.views
    if 0 <= index < len(views):
        view = views[index]
        go(*((view.page, view.settings) if isinstance(view, View) else ("lessons", {})))
        state.slide, state.presenting = index, state.presenting if present is None else present


def export_lesson() -> None:
    """Visit each view in turn; `after_page` keeps what it drew."""
    session().exporting = []
    turn_to(0)


def act(event: dict[str, Any]) -> None:
    """A key, or a click on an element with `data-action`. The event carries the figures' own settings."""
    state = session()
    take_from_browser(event.get("settings", {}))
    settings = link()
    match event["action"]:
        case "visit":
            visit(state.page, event["value"])
        case "go" if event["page"] in (*PAGES, "lessons", "exercises", "glossary"):
            last = state.views.get(event["page"], {})
            go(event["page"], last if event.get("value") is None else dict(parse_qsl(event["value"])))
        case "tab":
            remember(view=event["value"] or None)
        case "try" if state.page in PAGES:
            number, guess = map(int, event["value"].split())
            experiment = guide(state.page).experiments[number - 1]
            go(state.page, {**experiment.settings, "try": number, "guess": guess})
        case "section":
            state.section = "" if state.section == event["value"] else event["value"]
        case "present":
            state.presenting = True
        case "leave":
            state.slide = state.slide if state.presenting else None
            state.presenting, state.exporting = False, None
        case "next" | "back" if state.slide is not None:
            turn_to(state.slide + (1 if event["action"] == "next" else -1))
        case "add" if state.page in PAGES:
            lesson, needs = shelf().open, list(dict.fromkeys(state.run.needs))
            lesson.views.append(View(state.page, settings, needs=needs))
            warning = f" It depends on {' and '.join(needs)}, which the lesson will ask for." if needs else ""
            st.toast(plain(f"Added to “{lesson.title}” as view {len(lesson.views)}.{warning}"))
        case "export" if state.page in PAGES:
            state.handing = f"{state.page}.html", document(state.run.title, [_slide(settings)])


def _slide(settings: dict[str, str]) -> Slide:
    run = session().run
    notes = [*run.errors, *run.notes, *filter(None, [models_line()])]
    return Slide(run.title, run.line, run.drawn, settings, run.tables, notes, run.equations)


def after_page() -> None:
    state, view = session(), current_view()
    if missing := [need for need in (view.needs if view else []) if need not in state.run.needs]:
        ask(f"This view of the lesson needs {' and '.join(missing)}.")
    if state.exporting is None or state.run.waiting:
        return
    lesson, slides = shelf().open, state.exporting
    if view is None:  # the visitor went elsewhere
        state.exporting = None
        return
    slides[state.slide :] = [_slide(view.settings)]
    if len(slides) < len(lesson.views):
        turn_to(len(slides))
    else:
        state.handing = "lesson.html", document(lesson.title, slides)
        state.exporting = state.slide = None
        go("lessons", {})
    st.rerun()


def _buttons(**labels: str) -> str:
    return "".join(
        f'<button data-action="{action}">{html.escape(label)}</button>' for action, label in labels.items()
    )


def tools() -> None:
    """These are plain buttons, so that the browser can send along where each stepper stands."""
    buttons = _buttons(present="Present", export="Save as HTML", add="Add to lesson")
    st.html(
        f'<div class="nlpviz-tools">{buttons}<button data-action="go" data-page="lessons">Lessons</button></div>'
    )


def remote() -> None:
    """The corner that turns a lesson's pages and leaves presenter mode."""
    state, parts = session(), ""
    if state.slide is not None:
        count = f"{state.slide + 1} / {len(shelf().open.views)}"
        count = count if state.exporting is None else f"Exporting {count}"
        parts = f"{_buttons(back='Back')}<span>{count}</span>{_buttons(next='Next')}"
    if parts or state.presenting:
        parts += _buttons(leave="Leave" if state.presenting else "End lesson")
    st.html(f'<div class="nlpviz-tools nlpviz-remote">{parts}</div>')
