"""The parts that every page has: a header, settings, experiments, the equations and the models' cards."""

import html
import re
import textwrap
from typing import Any

import streamlit as st

from nlpviz.core.places import PACKAGE
from nlpviz.course.guides import Guide
from nlpviz.io import models
from nlpviz.ui.address import setting
from nlpviz.ui.messages import explained_errors, metrics, note
from nlpviz.ui.session import session

SECTIONS = {
    "how": "How it works",
    "code": "The code",
    "cards": "About the model",
    "python": "Show the Python",
}
# Streamlit's own copy button goes with its table export, which config.toml turns off.
COPY = '<div class="nlpviz-tools nlpviz-copy"><button data-action="copy">Copy</button></div>'


def settings() -> Any:
    """The sidebar's place for settings. Enter it from anywhere: `with ui.settings():`."""
    return session().run.settings


def header(guide: Guide, caption: str) -> None:
    """The title and a sentence; during an experiment or a lesson, what to look for instead."""
    run = session().run
    title, line = guide.title, guide.line
    if 0 < (number := setting("try", 0)) <= len(guide.experiments):
        title, line = guide.experiments[number - 1].question, guide.experiments[number - 1].answer
    line = caption or line
    run.title, run.line = title, line
    usual = " data-plain" if line == guide.line else ""  # presenter mode shows only a caption or an answer
    st.html(
        f'<header class="nlpviz-header"{usual}><h1>{html.escape(title)}</h1><p>{html.escape(line)}</p></header>'
    )


def footer(guide: Guide) -> None:
    """Its buttons are plain HTML, handled by `lecture.act`: as widgets they would slow every click by a tenth."""
    state = session()
    experiments = "".join(
        f'<button data-action="try" data-value="{number}">{html.escape(experiment.question)}</button>'
        for number, experiment in enumerate(guide.experiments, 1)
    )
    offered = {
        "how": True,
        "code": guide.code.get(state.run.tab),
        "cards": state.run.cards,
        "python": state.run.shown,
    }
    sections = "".join(
        f'<button data-action="section" data-value="{key}" aria-expanded="{str(key == state.section).lower()}">'
        f"{title}</button>"
        for key, title in SECTIONS.items()
        if offered[key]
    )
    st.html(
        f'<footer class="nlpviz-footer"><h2>Try this</h2><div class="nlpviz-experiments">{experiments}</div>'
        f'<div class="nlpviz-sections">{sections}</div></footer>'
    )
    if offered.get(state.section):
        with st.container(key=f"section-{state.section}", border=True), explained_errors():
            _section(state.section, guide)


def _section(key: str, guide: Guide) -> None:
    run = session().run
    if key == "how":  # Markdown takes $$ as a displayed equation only when it stands on a line of its own
        how = textwrap.dedent(guide.how)
        st.markdown(re.sub(r"\s*\$\$\s*(.+?)\s*\$\$\s*", r"\n\n$$\n\1\n$$\n\n", how, flags=re.S))
    elif key == "python":
        st.html(COPY)
        st.code(run.python, wrap_lines=True)
    elif key == "code":
        files = guide.code[run.tab]
        name = st.segmented_control(
            "File", files, default=files[0], required=True, label_visibility="collapsed"
        )
        st.html(COPY)
        st.code((PACKAGE / name).read_text(encoding="utf-8"), line_numbers=True)
    else:
        for name in run.cards:
            _card(name)


def _card(name: str) -> None:
    facts = models.card(name)
    st.markdown(f"**`{name}`** · {facts['description']}")
    metrics({measure: f"{score:,.4g}" for measure, score in facts["scores"].items()})
    for data in facts["data"]:
        note(f"Data: {data['title']} ({data['licence']}). {data['credit']}.")
    recipe = ", ".join(f"{key} {value}" for key, value in facts["settings"].items())
    st.caption(
        f"{facts['notes']}\n\n{facts['megabytes']} MB, trained in {facts['cpu_seconds']:,} CPU seconds: {recipe}."
    )
