"""Every term of the course, with its definition and a link to the view that shows it."""

import streamlit as st

from nlpviz.pages.contents import glossary_html

st.html(glossary_html())
