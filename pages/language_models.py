"""Predicting the next word, by counting and by recurrent networks."""

import streamlit as st

from nlpviz import ui
from nlpviz.pages.language_models import counts, inside, reading

VIEWS = {
    "Surprise": reading.surprise,
    "Generate": reading.generate,
    "Compare": reading.compare,
    "N-grams": counts.ngrams,
    "Classes": inside.classes,
    "Pointer": inside.pointer,
}

above = st.container()  # each view puts its own input here
VIEWS[ui.tabs(list(VIEWS))](above)
