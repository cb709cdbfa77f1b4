"""HTML from `course.prose` on a page."""

import streamlit as st

from nlpviz.ui import bridge
from nlpviz.ui.session import session


def put(markup: str) -> None:
    """`st.html` for what belongs in the static site too. `markup` must be safe already."""
    session().run.parts.append(("html", markup))
    st.html(markup)


def show_html(markup: str, *, key: str) -> None:
    """`markup` must be safe already. `st.html` is quicker, but drops MathML."""
    if "<math" in markup:
        mount_html(markup, key=key)
    else:
        put(markup)


def mount_html(markup: str, *, key: str) -> None:
    """`show_html` in one kind of element, with maths or without. Two kinds would both show while a page turns."""
    session().run.parts.append(("html", markup))
    bridge.mount("html", {"markup": markup}, key=f"html-{key}", on_event=lambda event: None)
