"""Where to start, and the gallery: a picture and a line for each page, in the order of the course."""

from html import escape

import streamlit as st

from nlpviz import ui
from nlpviz.course.guides import PAGES, chapter_of, guide
from nlpviz.ui.links import link_to


def tile(number: int, page: str) -> str:
    return f"""<a href="{page}" data-action="go" data-page="{page}">
        <div class="nlpviz-picture" style="--light: url(nlpviz/gallery/{page}-light.webp);
            --dark: url(nlpviz/gallery/{page}-dark.webp)"></div>
        <small>{number} · {chapter_of(page)}</small>
        <strong>{escape(guide(page).title)}</strong><span>{escape(guide(page).line)}</span>
    </a>"""


tiles = "".join(tile(number, page) for number, page in enumerate(PAGES, 1))
st.html(f"""<header class="nlpviz-header">
        <h1>Neural NLP, opened up</h1>
        <p>Every page is a real, trained model. Give it your own text or voice, and click any number.</p>
    </header>
    <div class="nlpviz-start">
        {link_to(PAGES[0], {"tour": 1}, "Start here")}
        <p>New to the subject? Take the pages in order. Each has a short tour that starts from nothing, and then
        {link_to("exercises", None, "exercises")}. A word with a dotted line opens its entry in the
        {link_to("glossary", None, "glossary")}.</p>
    </div>
    <div class="nlpviz-gallery">{tiles}</div>""")

with ui.settings():
    ui.note(
        "Any view is a link: copy the address. Point at a figure to save it. Arrow keys step through a process."
    )
    buttons = "".join(
        f'<button data-action="go" data-page="{page}">{page.title()}</button>'
        for page in ("lessons", "exercises", "glossary")
    )
    st.html(f'<div class="nlpviz-tools">{buttons}</div>')
