"""What runs round every page."""

from typing import Any

import streamlit as st

from nlpviz.core.places import ASSETS, SITE
from nlpviz.course.guides import PAGES, guide
from nlpviz.draw.export import style
from nlpviz.ui import address, anatomy, bridge, calls, footer, lecture, warmup, work
from nlpviz.ui.messages import explained_errors, note
from nlpviz.ui.scheduler import SCHEDULER, Lane
from nlpviz.ui.server import LATER_SCRIPTS
from nlpviz.ui.session import Run, session
from nlpviz.ui.visitors import visitor

SHEETS = ("app.css", "course.css", "prose.css", "lecture.css", "text_slide.css")
STYLE = f"<style>{style(SHEETS)}</style>"
# js/search.js fills its list.
SEARCH = """<div class="nlpviz-search"><input role="combobox" placeholder="Find an idea" aria-label="Find an idea"
    aria-autocomplete="list" aria-expanded="false" aria-controls="nlpviz-found" autocomplete="off" spellcheck="false">
    <div role="listbox" id="nlpviz-found" aria-label="Ideas found" hidden></div></div>"""


def run(page: Any) -> None:
    with SCHEDULER.page_run(visitor().turn(Lane.PAGE), check=session):
        _draw(page)
    calls.end_view()


def _draw(page: Any) -> None:
    state, name = session(), page.url_path or "home"
    if state.destination not in (None, name):
        # With no parameters, Streamlit would first clear the address that Back is to return to.
        st.switch_page(SITE / f"pages/{state.destination}.py", query_params=st.query_params.to_dict())
    work.collect()
    if state.page != name:
        state.run = Run()
    address.arrive(name)
    st.set_page_config(
        f"{page.title} · nlpviz", ASSETS / "icon.svg", layout="wide", initial_sidebar_state=264
    )
    st.logo(ASSETS / "logo.svg", icon_image=ASSETS / "icon.svg")
    st.html(STYLE)  # with the page itself, so that nothing jumps while the scripts load
    with st.container(key="shell"):
        data = {
            "lecture": lecture.for_browser(),
            "scripts": LATER_SCRIPTS if name == "home" else [],
            "page": ("" if name == "home" else name, address.as_query()),
            "reportPicks": state.section == "python",
        }
        bridge.mount("shell", data, key="bridge", on_event=lecture.act)
        lecture.remote()
    with st.sidebar:
        st.html(SEARCH)
        state.run = Run(settings=st.container(key="settings"))
        if name in PAGES:
            lecture.tools()
    if name in PAGES:
        anatomy.header(guide(name))
    elif name == "lessons":
        anatomy.text_slide_header()
    with st.container(key="page"):
        with explained_errors():
            page.run()
        lecture.after_page()
    left_out = address.publish()
    if name in PAGES:
        with st.container(key="footer"):
            if left_out:
                note("The text is too long for an address, so a link to this view leaves it out.")
            footer.show(guide(name))
    warmup.start()
