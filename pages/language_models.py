"""Predicting the next word, by counting and by recurrent networks."""

import streamlit as st

from nlpviz import ui
from nlpviz.pages.language_models import classes, compare, generate, models, ngrams, pointer, surprise

VIEWS = {
    "Surprise": surprise.surprise,
    "Generate": generate.generate,
    "Compare": compare.compare,
    "N-grams": ngrams.ngrams,
    "Models": models.models,
    "Classes": classes.classes,
    "Pointer": pointer.pointer,
}

above = st.container()  # each view puts its own input here
VIEWS[ui.tabs()](above)
