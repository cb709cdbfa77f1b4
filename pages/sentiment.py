"""Is a review for or against, and which words say so?"""

import streamlit as st

from nlpviz import ui
from nlpviz.pages.sentiment import files, opinions, verdicts

VIEWS = {
    "Verdict": verdicts.verdict,
    "Inside": verdicts.inside,
    "Edit": verdicts.edit,
    "Word vectors": opinions.word_vectors,
    "Opinions": opinions.spans,
    "Your file": files.your_file,
}

above = st.container()  # each view puts its own input here
VIEWS[ui.tabs(list(VIEWS))](above)
