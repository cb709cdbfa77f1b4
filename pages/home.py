"""The gallery: a picture and a line for each page."""

from html import escape

import streamlit as st

from nlpviz import ui
from nlpviz.course.guides import CHAPTERS, guide


def tile(chapter: str, page: str) -> str:
    return f"""<a href="{page}" data-action="go" data-page="{page}">
        <div class="nlpviz-picture" style="--light: url(nlpviz/gallery/{page}-light.webp);
            --dark: url(nlpviz/gallery/{page}-dark.webp)"></div>
        <small>{chapter}</small><strong>{escape(guide(page).title)}</strong><span>{escape(guide(page).line)}</span>
    </a>"""


tiles = "".join(tile(chapter, page) for chapter, pages in CHAPTERS.items() for page in pages)
st.html(f"""<header class="nlpviz-header">
        <h1>Neural NLP, opened up</h1>
        <p>Every page is a real, trained model. Give it your own text or voice, click any number, and meddle.</p>
    </header>
    <div class="nlpviz-gallery">{tiles}</div>""")

with ui.settings():
    ui.note(
        "Any view is a link: copy the address. Point at a figure to save it. Arrow keys step through a process."
    )
    st.html('<div class="nlpviz-tools"><button data-action="go" data-page="lessons">Lessons</button></div>')
