"""Where each token of a Transformer looks, and what comes of it."""

import streamlit as st

from nlpviz import ui
from nlpviz.pages.attention import block, find_heads, heads, inputs, predict, silence, train

VIEWS = {
    "Heads": heads.heads,
    "One block": block.block,
    "Find heads": find_heads.find_heads,
    "Predict": predict.predict,
    "Silence": silence.silence,
}

chosen = None
with st.container(), ui.explained_errors():
    if ui.setting("view", "Heads") != "Train":  # which brings its own pairs and models
        chosen = inputs.text_and_model()

view = ui.tabs([*VIEWS, "Train"])
if view == "Train":
    train.train()
elif chosen and (given := inputs.with_pair(*chosen)):
    VIEWS[view](given)
