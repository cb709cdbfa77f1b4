"""Home: where to start, and the gallery."""

import streamlit as st

from nlpviz import ui
from nlpviz.course.guides import PAGES
from nlpviz.pages.contents import home_html

LINE = "Every page is a real, trained model. Give it your own text or voice, and click any number."

st.html(home_html(PAGES, LINE, pictures="nlpviz/gallery"))

with ui.settings():
    ui.note(
        "Any view is a link: copy the address. Point at a figure to save it. Arrow keys step through a process."
    )
    buttons = "".join(
        f'<button data-action="go" data-page="{page}">{page.title()}</button>'
        for page in ("lessons", "exercises", "glossary")
    )
    st.html(f'<div class="nlpviz-tools">{buttons}</div>')
