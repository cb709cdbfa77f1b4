"""What the browser's editor of lessons (`js/editor.js`) needs of the server: ready lessons, files and Markdown."""

import uuid
from typing import Any

import streamlit as st

from nlpviz.core import limits
from nlpviz.course.guides import PAGES, guide
from nlpviz.course.lessons import Lesson, View, as_json, read_lesson
from nlpviz.course.library import offered
from nlpviz.course.prose import to_html
from nlpviz.draw.parts import alt_text, count_steps, panels_of
from nlpviz.ui import bridge
from nlpviz.ui.address import ANSWERED, link, remember
from nlpviz.ui.messages import explained_errors
from nlpviz.ui.session import session
from nlpviz.ui.slots import upload

HEADER = """<header class="nlpviz-header"><h1>Lessons</h1>
    <p>“Add to lesson” on any page puts its view here. Arrow keys or a clicker walk through the slides.</p></header>"""
ASKED, UPLOADED = "the editor's question", "the editor's upload"


def show() -> None:
    st.html(HEADER)
    with session().run.settings:
        with explained_errors():
            if file := upload("Open a lesson file", key="file", help="A .json file that this page saved."):
                st.session_state[UPLOADED] = _for_editor(read_lesson(file), uuid.uuid4().hex)
                remember(file=None)
                st.rerun()
        bridge.mount("lessons", {}, key="lesson-list", on_event=lambda event: None)

    offers, asked = offered(), st.session_state.get(ASKED, {})
    wanted = offers.get(asked.get("lesson") or "")
    data = {
        "offered": [
            {"name": name, "group": group, "title": lesson.title} for name, (group, lesson) in offers.items()
        ],
        "pages": {page: guide(page).title for page in PAGES},
        "tabs": {page: {view: tab.label for view, tab in guide(page).tabs.items()} for page in PAGES},
        "limits": {"picture": limits.PICTURE_BYTES, "lesson": limits.LESSON_BYTES},
        "uploaded": st.session_state.get(UPLOADED),
        "answer": {
            "lesson": wanted and _for_editor(wanted.lesson, asked["lesson"]),
            "html": [(text, _preview(text)) for text in asked.get("texts", [])[: limits.LESSON_SLIDES]],
        },
    }
    bridge.mount("editor", data, key="lesson-editor", on_event=_asked)


def _asked(question: dict[str, Any]) -> None:
    st.session_state[ASKED] = question
    if question.get("received") == st.session_state.get(UPLOADED, {}).get("id"):
        st.session_state.pop(UPLOADED, None)


def _preview(text: str) -> str:
    if len(text) > limits.TEXT_CHARACTERS:
        return f"<p>This passes the limit of {limits.TEXT_CHARACTERS:,} characters.</p>"
    return to_html(text)


def _for_editor(lesson: Lesson, name: str) -> dict[str, Any]:
    views = [as_json(slide) | {"id": f"{name}-{i}"} for i, slide in enumerate(lesson.views)]
    return {"id": name, "title": lesson.title, "views": views}


def view_on_screen() -> dict[str, Any]:
    """The view as a slide for the editor, with the steps and the panels that it offers."""
    state, run = session(), session().run
    settings = {key: text for key, text in link().items() if key == "try" or key not in ANSWERED}
    view = View(
        state.page, settings | ({"view": run.tab} if run.tab else {}), needs=[*dict.fromkeys(run.needs)]
    )
    panels = []
    for i, (key, figure) in enumerate(run.figures.items()):
        if len(run.shown) > 1:
            panels.append((key, f"Figure {i + 1}: {alt_text(figure)}"))
        for n, shows in enumerate(panels_of(figure), 1):
            panels.append(
                (f"{key}.{n}", f"Figure {i + 1}, panel {n}: {shows}" if i else f"Panel {n}: {shows}")
            )
    steps = next(filter(None, map(count_steps, run.figures.values())), 0)
    return as_json(view) | {"id": uuid.uuid4().hex, "parts": {"steps": steps, "panels": panels}}
