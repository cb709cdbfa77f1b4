"""Where each token of a Transformer looks, and what comes of it."""

import streamlit as st

from nlpviz import ui
from nlpviz.pages.attention import asking, looking, probing, training

VIEWS = {
    "Heads": looking.heads,
    "One block": looking.block,
    "Find heads": looking.find,
    "Predict": probing.predict,
    "Silence": probing.silence_heads,
}

view = ui.setting("view", "Heads")
with st.container(), ui.explained_errors():
    question = None
    if view != "Train":  # which brings its own pairs and models
        question = asking.ask()

view = ui.tabs([*VIEWS, "Train"])
if view == "Train":
    training.train()
elif question and asking.ready(question):
    VIEWS[view](question)
