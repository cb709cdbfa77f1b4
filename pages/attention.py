"""Where each token of a Transformer looks, and what comes of it."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from nlpviz import ui
from nlpviz.pages.attention import block, by_hand, find_heads, heads, inputs, predict, silence, train

VIEWS: dict[str, Callable[[Any], None]] = {
    "Heads": heads.heads,
    "By hand": by_hand.one_query,
    "Positions": by_hand.positions,
    "One block": block.block,
    "Find heads": find_heads.find_heads,
    "Predict": predict.predict,
    "Silence": silence.silence,
}
OWN_INPUT = {"By hand": by_hand.typed_vectors, "Positions": by_hand.chosen_entry}

given: Any = None
with st.container(), ui.explained_errors():
    if (wanted := ui.setting("view", "Heads")) != "Train":  # which brings its own pairs and models
        given = OWN_INPUT.get(wanted, inputs.text_and_model)()

view = ui.tabs()
if given and view not in OWN_INPUT:
    given = inputs.with_pair(*given)
if view == "Train":
    train.train()
elif given:
    VIEWS[view](given)
