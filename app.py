"""The app: the gallery, and the pages by chapter. Start it with `nlpviz` or `streamlit run app.py`."""

import streamlit as st

from nlpviz.core.places import SITE
from nlpviz.course.guides import CHAPTERS, guide
from nlpviz.ui import server, shell


def main() -> None:
    home = st.Page(SITE / "pages/home.py", title="Home", default=True)
    further = [
        st.Page(SITE / f"pages/{page}.py", title=page.title(), visibility="hidden")
        for page in ("lessons", "exercises", "glossary")
    ]
    chapters = {
        chapter: [st.Page(SITE / f"pages/{page}.py", title=guide(page).title) for page in pages]
        for chapter, pages in CHAPTERS.items()
    }
    shell.run(st.navigation({"": [home, *further], **chapters}, position="top"))


app = st.App(main, routes=server.ROUTES, middleware=server.MIDDLEWARE, lifespan=server.lifespan)
