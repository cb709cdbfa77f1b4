"""What the shell's plain buttons and keys do: presenter mode, lessons, tours, and links between views."""

import html
from typing import Any
from urllib.parse import parse_qsl

import streamlit as st

from nlpviz.core.errors import InputError
from nlpviz.course.guides import PAGES, guide
from nlpviz.course.lessons import TextSlide, parse_lesson
from nlpviz.ui import exporting, unsaved, walk
from nlpviz.ui.address import end_walk, go, remember, take_from_browser, take_place, visit
from nlpviz.ui.lesson_editor import view_on_screen
from nlpviz.ui.messages import ask, plain
from nlpviz.ui.session import session


def act(event: dict[str, Any]) -> None:
    """A key, or a click on an element with `data-action`. The event carries the figures' own settings."""
    state, action, value = session(), event["action"], event.get("value", "")
    take_from_browser(event.get("settings", {}))
    match action:
        case "visit":
            visit(state.page, value)
        case "go" if event["page"] in (*PAGES, "lessons", "exercises", "glossary"):
            page = event["page"]
            go(page, state.views.get(page, {}) if event.get("value") is None else dict(parse_qsl(value)))
            take_place(page)
        case "tab":
            remember(view=value or None)
        case "try" if state.page in PAGES:
            number, guess = map(int, value.split())
            experiment = guide(state.page).experiments[number - 1]
            go(state.page, {**experiment.settings, "try": number, "guess": guess})
        case "section":
            state.section = "" if state.section == value else value
        case "present":
            state.presenting = True
        case "leave":
            _leave()
        case "tour":
            walk.turn_to(0, tour=True)
        case "next" | "back" if here := walk.current():
            walk.turn_to(here.place + (1 if action == "next" else -1), tour=here.is_tour)
        case "add" if state.page in PAGES:
            _add(value["title"], value["count"] + 1)
        case "export" if state.page in PAGES:
            exporting.export_view()
        case "lesson" if value["name"] == state.lesson:  # the one that the address names, after a reload
            if not _receive(value):
                state.slide = None
        case "show-lesson" | "present-lesson" if _receive(value):
            walk.turn_to(value["index"])
            state.presenting = action == "present-lesson"
        case "export-lesson" if _receive(value):
            exporting.export_lesson()


def _leave() -> None:
    """End the lesson and presenter mode at once. A presented tour goes on in the ordinary page."""
    state = session()
    if state.tour is None or not state.presenting:
        end_walk()
    state.presenting, state.exporting = False, None


def _receive(sent: dict[str, Any]) -> bool:
    """Make this the lesson to walk. A ready lesson comes by its name alone. Returns whether there is one."""
    state = session()
    state.lesson, state.lessons = sent["name"], {}
    try:
        if sent["file"]:
            state.lessons = {state.lesson: parse_lesson(sent["file"], "The lesson")}
    except InputError as error:
        st.toast(plain(str(error)), duration="infinite")
    return walk.lesson() is not None


def _add(title: str, number: int) -> None:
    """The browser keeps the view, when it finds it in `for_browser`."""
    view = session().added = view_on_screen()
    needs = " and ".join(view.get("needs", []))
    warning = f" It depends on {needs}, which the lesson will ask for." if needs else ""
    st.toast(plain(f"Added to “{title}” as slide {number}.{warning}"))


def is_presenting() -> bool:
    state, here = session(), walk.current()
    return state.presenting and (state.page in PAGES or bool(here and isinstance(here.slide, TextSlide)))


def for_browser() -> dict[str, Any]:
    """What `js/lecture.js` takes."""
    state, here = session(), walk.current()
    file, state.handing = state.handing, None
    return {
        "presenting": is_presenting(),
        "turns": walk.keys_turn(),
        "touring": bool(here and here.is_tour),
        "place": state.jumps,
        "wanted": state.lesson if walk.is_waiting() else None,
        "added": state.added,
        "file": file,
        "models": unsaved.for_browser(),
    }


def after_page() -> None:
    run, view = session().run, walk.current_view()
    if missing := [need for need in (view.needs if view else []) if need not in run.needs]:
        ask(f"This view of the lesson needs {' and '.join(missing)}.")
    unsaved.warn()
    exporting.after_page()


def _buttons(**labels: str) -> str:
    return "".join(
        f'<button data-action="{action}">{html.escape(label)}</button>' for action, label in labels.items()
    )


def tools() -> None:
    """These are plain buttons, so that the browser can send along where each stepper stands."""
    buttons = _buttons(present="Present", export="Save as HTML", add="Add to lesson")
    st.html(f"""<div class="nlpviz-tools">{buttons}<button data-action="go" data-page="lessons">Lessons</button>
        <button data-action="go" data-page="exercises" data-value="page={session().page}">Exercises</button></div>""")


def remote() -> None:
    """The corner that turns a lesson's pages, opens the controls for a question, and leaves presenter mode."""
    state, here, parts = session(), walk.current(), ""
    if is_presenting() and state.page in PAGES:
        parts += _buttons(type="Type", settings="Settings")
    if here and walk.keys_turn():
        count = f"{'' if state.exporting is None else 'Exporting '}{here.place + 1} / {len(here.slides)}"
        parts += f"{_buttons(back='Back')}<span>{count}</span>{_buttons(next='Next')}"
    if parts:
        parts += _buttons(leave="Leave" if state.presenting else "End lesson")
    st.html(f'<div class="nlpviz-tools nlpviz-remote">{parts}</div>')
