"""Words on the page that may quote a user. Streamlit would read those as Markdown and fetch their images."""

import html
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

import streamlit as st

from nlpviz.core.errors import InputError
from nlpviz.ui.prose import put
from nlpviz.ui.session import session

LONGEST = 600  # characters in a message, whatever it quotes


def _clipped(message: str) -> str:
    half = LONGEST // 2
    return html.escape(message if len(message) <= LONGEST else f"{message[:half]} … {message[-half:]}")


def note(message: str) -> None:
    """A quiet line of plain text: what a figure shows, or which part of the input."""
    session().run.notes.append(message)
    put(f'<p class="nlpviz-note">{_clipped(message)}</p>')


def ask(message: str) -> None:
    """A request for something that the view lacks. Presenter mode shows the controls while there is one."""
    session().run.notes.append(message)
    put(f'<p class="nlpviz-ask" role="status">{_clipped(message)}</p>')


def error(message: str) -> None:
    session().run.errors.append(message)
    put(f'<p class="nlpviz-error" role="alert">{_clipped(message)}</p>')


class Pending(Exception):
    """The view cannot go on yet, and has said why: a file is being read, or the user must choose."""


@contextmanager
def explained_errors() -> Iterator[None]:
    """Show an InputError's sentence here, and go on after the block. The shell does so round every page."""
    try:
        yield
    except InputError as mistake:
        error(str(mistake))
    except Pending:
        pass


def heading(text: str) -> None:
    """The title of a further part of a view."""
    session().run.parts.append(("heading", text))
    st.subheader(text, anchor=False)


def equation(tex: str) -> None:
    """A typeset line, which exports keep too. Users' text must not go into it."""
    session().run.equations.append(tex)
    session().run.parts.append(("equation", tex))
    st.latex(tex)


def metrics(figures: Mapping[str, object]) -> None:
    """A compact row of labelled, formatted numbers."""
    session().run.notes.extend(f"{label}: {value}" for label, value in figures.items())
    cells = (
        f"<div><dt>{_clipped(name)}</dt><dd>{_clipped(str(value))}</dd></div>"
        for name, value in figures.items()
    )
    classes = "nlpviz-metrics nlpviz-outdated" if session().run.stale else "nlpviz-metrics"
    put(f'<dl class="{classes}">{"".join(cells)}</dl>')


def plain(text: str) -> str:
    """Users' text for a widget's label. The word joiners keep Markdown from finding links and emoji codes."""
    return re.sub(r"([!-/:-@\[-`{-~])", "\u2060\\\\\\1", " ".join(text.split()))
