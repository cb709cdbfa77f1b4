"""HTML from `course.prose` on a page."""

import streamlit as st

from nlpviz.ui import bridge


def show_html(markup: str, *, key: str) -> None:
    """`markup` must be safe already. `st.html` is quicker, but drops MathML."""
    if "<math" in markup:
        bridge.mount("html", {"markup": markup}, key=f"html-{key}", on_event=lambda event: None)
    else:
        st.html(markup)
