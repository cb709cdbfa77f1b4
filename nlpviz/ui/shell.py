"""What runs round every page."""

from typing import Any

import streamlit as st

from nlpviz import warmup
from nlpviz.guides import guide
from nlpviz.places import ASSETS, SITE
from nlpviz.ui import address, anatomy, bridge
from nlpviz.ui.messages import explained_errors, note
from nlpviz.ui.session import Run, session


def run(page: Any) -> None:
    state, name = session(), page.url_path or "home"
    if state.destination not in (None, name):
        st.switch_page(SITE / f"pages/{state.destination}.py")
    address.arrive(name)
    state.destination = None
    left_out = address.publish()
    st.set_page_config(
        f"{page.title} · nlpviz", ASSETS / "icon.svg", layout="wide", initial_sidebar_state=264
    )
    bridge.mount("shell", {"presenting": state.presenting}, key="shell", on_event=lambda event: None)
    state.run = Run(settings=st.sidebar.container(key="settings"))
    if name == "home":
        page.run()
    else:
        anatomy.header(guide(name))
        with st.container(key="page"), explained_errors():
            page.run()
        with st.container(key="footer"):
            if left_out:
                note("The text is too long for an address, so a link to this view leaves it out.")
            anatomy.footer(guide(name))
    warmup.start()
