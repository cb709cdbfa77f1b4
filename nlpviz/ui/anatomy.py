"""The parts that every page has above and beside its view: a header, and a place for settings."""

import html
from typing import Any

import streamlit as st

from nlpviz.course.guides import Guide
from nlpviz.ui import answers
from nlpviz.ui.session import session


def settings() -> Any:
    """The sidebar's place for settings. Enter it from anywhere: `with ui.settings():`."""
    return session().run.settings


def header(guide: Guide, caption: str) -> None:
    """The title and a sentence; during an experiment or a lesson, what to look for instead."""
    run = session().run
    title, line = answers.of_experiment(guide) or (guide.title, guide.line)
    line = caption or line
    run.title, run.line = title, line
    usual = " data-plain" if line == guide.line else ""  # presenter mode shows only a caption or an answer
    st.html(
        f'<header class="nlpviz-header"{usual}><h1>{html.escape(title)}</h1><p>{html.escape(line)}</p></header>'
    )
    answers.show_exercise()
