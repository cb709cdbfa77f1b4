"""Is a review for or against, and which words say so?"""

import streamlit as st

from nlpviz import ui
from nlpviz.pages.sentiment import opinions, verdict, word_vectors, your_file

VIEWS = {
    "Verdict": verdict.verdict,
    "Inside": verdict.inside,
    "Edit": verdict.edit,
    "Word vectors": word_vectors.word_vectors,
    "Opinions": opinions.opinions,
    "Your file": your_file.your_file,
}

above = st.container()  # each view puts its own input here
VIEWS[ui.tabs()](above)
