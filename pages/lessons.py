"""A captioned list of views to prepare, save and walk through."""

import streamlit as st

from nlpviz import ui
from nlpviz.course.guides import guide
from nlpviz.course.lessons import Lesson, View, read_lesson
from nlpviz.ui import lecture
from nlpviz.ui.saving import save_button

shelf = lecture.shelf()


def open_lesson(lesson: Lesson) -> None:
    if not any(lesson is each for each in shelf.lessons):
        shelf.lessons.append(lesson)
    shelf.open = lesson
    ui.remember(file=None)


def edit(target: Lesson | View, name: str, label: str, **more: object) -> None:
    key = f"{name}-{id(target)}"
    st.session_state[key] = getattr(target, name)
    st.text_input(label, key=key, on_change=lambda: setattr(target, name, st.session_state[key]), **more)  # type: ignore[call-overload]


def move(index: int, to: int | None) -> None:
    view = shelf.open.views.pop(index)
    if to is not None:
        shelf.open.views.insert(to, view)


with ui.settings():
    with ui.explained_errors():
        if file := ui.upload("Open a lesson file", key="file", help="A .json file that this page saved."):
            open_lesson(read_lesson(file))
            st.rerun()
    st.button("New lesson", icon=":material/add:", on_click=open_lesson, args=[Lesson("Another lesson")])
    for i, each in enumerate(shelf.lessons):
        label = ui.plain(each.title) or "Untitled"
        label = f"**{label}**" if each is shelf.open else label
        st.button(label, key=f"lesson-{i}", type="tertiary", on_click=open_lesson, args=[each])

lesson, empty = shelf.open, not shelf.open.views
st.html("""<header class="nlpviz-header"><h1>Lessons</h1>
    <p>“Add to lesson” on any page puts its view here. Arrow keys or a clicker walk through the views.</p></header>""")
with ui.row():
    edit(lesson, "title", "Title", label_visibility="collapsed")
    st.button("Present", type="primary", on_click=lambda: lecture.turn_to(0, present=True), disabled=empty)
    save_button("Save", lesson.to_json, "lesson.json")
    st.button("Save as HTML", on_click=lecture.export_lesson, disabled=empty)
if empty:
    ui.note("This lesson has no views yet. The sidebar has a ready one for each chapter.")
for i, view in enumerate(lesson.views):
    if not isinstance(view, View):
        continue
    with ui.row(gap="xsmall"):
        st.button(
            f"{i + 1} · {guide(view.page).title}",
            key=f"show-{i}",
            on_click=lecture.turn_to,
            args=[i],
            width=190,
        )
        edit(view, "caption", f"Caption {i + 1}", placeholder="Caption", label_visibility="collapsed")
        st.button("Up", key=f"up-{i}", on_click=move, args=[i, i - 1], disabled=i == 0)
        st.button(
            "Down", key=f"down-{i}", on_click=move, args=[i, i + 1], disabled=i == len(lesson.views) - 1
        )
        st.button("Remove", key=f"remove-{i}", on_click=move, args=[i, None])
    if view.needs:
        ui.note(f"Needs {' and '.join(view.needs)}.")
