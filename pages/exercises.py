"""Problems to solve by hand: one at a time, or as sheets for a class."""

import streamlit as st

from nlpviz.pages.exercises.practice import practice
from nlpviz.pages.exercises.sheets import sheets
from nlpviz.ui.tab_strip import strip

VIEWS = {"Practice": practice, "Sheets": sheets}
LABELS = {"Practice": {"Practice": "Practice"}, "Sheets for a class": {"Sheets": "Sheets"}}
SHOWS = {
    "Practice": "Solve it on paper, with a calculator. A wrong answer opens the view that works it out.",
    "Sheets": "Each student gets the same kinds of question with their own numbers. The same list, title and "
    "secret word give the same sheets every time.",
}

st.html('<header class="nlpviz-header"><h1>Exercises</h1><p>Small enough to do by hand.</p></header>')
VIEWS[strip(LABELS, SHOWS)]()
