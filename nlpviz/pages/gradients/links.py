"""Links that name no tab, but have settings of Through time, open that tab."""

import streamlit as st

from nlpviz import ui
from nlpviz.ui.session import session

SETTINGS = ("scale", "bias", "length", "activation", "init", "seed", "main.zoom")


def name_the_tab() -> None:
    """A click on the first tab also leaves the address with no tab, so the address is then made to name it."""
    jumps = session().jumps  # counts links that were followed
    is_link, st.session_state["gradients jumps"] = st.session_state.get("gradients jumps") != jumps, jumps
    if not ui.setting("view", "") and any(ui.setting(key, "") for key in SETTINGS):
        ui.remember(view="Through time" if is_link else "Unrolled")
