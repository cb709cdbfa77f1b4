"""The parts that every page has: a header, settings, experiments, the equations and the models' cards."""

import html
import re
import textwrap
from typing import Any

import streamlit as st

from nlpviz import models
from nlpviz.guides import Guide
from nlpviz.ui.address import go, setting
from nlpviz.ui.messages import explained_errors, metrics, note
from nlpviz.ui.session import session


def settings() -> Any:
    """The sidebar's place for settings. Enter it from anywhere: `with ui.settings():`."""
    return session().run.settings


def card(name: str) -> None:
    """Show this bundled model's card under the page."""
    session().run.cards[name] = None


def model(name: str) -> Any:
    """A bundled model, with its card under the page."""
    with st.spinner("Loading the model…"):
        loaded = models.load(name)
    card(name)
    return loaded


def python(code: str) -> None:
    """A program, runnable as it stands, that makes the current view. Put users' text in with `!r`."""
    session().run.python = textwrap.dedent(code).strip()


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
    state = session()
    st.subheader("Try this", anchor=False)
    with st.container(horizontal=True, key="experiments"):
        for number, experiment in enumerate(guide.experiments, 1):
            view = {**experiment.settings, "try": number}
            st.button(
                experiment.question,
                key=f"try-{number}",
                on_click=go,
                args=(state.page, view),
                width="stretch",
                wrap=True,
            )
    # Typesetting the equations would slow every click, so these are filled only once they are open.
    if (how := _section("How it works", "how")).open:
        # Markdown takes $$ as a displayed equation only when it stands on a line of its own.
        how.markdown(
            re.sub(
                r"\s*\$\$\s*(.+?)\s*\$\$\s*", r"\n\n$$\n\1\n$$\n\n", textwrap.dedent(guide.how), flags=re.S
            )
        )
    if state.run.cards and (cards := _section("About the model", "cards")).open:
        with cards, explained_errors():
            for name in state.run.cards:
                _card(name)
    if state.run.python and (code := _section("Show the Python", "python")).open:
        code.code(state.run.python, wrap_lines=True)


def _section(title: str, key: str) -> Any:
    return st.expander(title, key=f"section-{key}", on_change="rerun")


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
