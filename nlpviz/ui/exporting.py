"""A view, or a whole lesson, as one HTML file. A lesson is exported by visiting each of its views in turn."""

import uuid
from html import escape

import streamlit as st

from nlpviz.course.lessons import TextSlide
from nlpviz.course.prose import to_html
from nlpviz.draw.export import Slide, document
from nlpviz.ui import walk, workings
from nlpviz.ui.address import go, link
from nlpviz.ui.figures import models_line
from nlpviz.ui.session import session


def text_slide_html(slide: TextSlide) -> str:
    """What stands under a text slide's title."""
    picture = f'<img src="{escape(slide.picture)}" alt="{escape(slide.title)}">' if slide.picture else ""
    return (
        f'<div class="nlpviz-slide nlpviz-prose"><div dir="auto">{to_html(slide.text)}</div>{picture}</div>'
    )


def export_view() -> None:
    _hand(f"{session().page}.html", document(session().run.title, [on_screen()]))


def export_lesson() -> None:
    session().exporting = []
    _go_on()


def after_page() -> None:
    """While a lesson is exported, keep what the page has drawn, and go to the next view."""
    state = session()
    if state.exporting is None or state.run.waiting:
        return
    if walk.current_view() is None:  # the visitor went elsewhere
        state.exporting = None
        return
    state.exporting[state.slide :] = [on_screen()]
    _go_on()
    st.rerun()


def _go_on() -> None:
    state, lesson = session(), walk.lesson()
    assert lesson is not None and state.exporting is not None
    for slide in lesson.views[len(state.exporting) :]:
        if not isinstance(slide, TextSlide):
            walk.turn_to(len(state.exporting))
            return
        state.exporting.append(Slide(slide.title, "", {}, text=text_slide_html(slide)))
    _hand("lesson.html", document(lesson.title, state.exporting))
    state.exporting = None
    go("lessons", {})


def on_screen() -> Slide:
    run = session().run
    figures, tables = run.drawn, run.tables
    if alone := [key for key, cue in run.cues.items() if cue.get("alone")]:
        figures = {key: drawn for key, drawn in figures.items() if key in (*alone, "working")}
        keys_of_tables = [key for key in run.cues if key not in run.drawn]
        tables = [table for key, table in zip(keys_of_tables, tables, strict=False) if key in alone]
    notes = [*run.errors, *run.notes, *filter(None, [models_line()])]
    answers = {key: found for key in figures if (found := workings.ahead(key))}
    slide = Slide(run.title, run.caption, figures, link(), tables, notes, run.equations, run.cues, answers)
    return slide._replace(models=models_line())


def _hand(name: str, text: str) -> None:
    session().handing = uuid.uuid4().hex, name, text
