"""The editor of lessons; or, while a lesson is walked, its text slides."""

import streamlit as st

from nlpviz.course.lessons import TextSlide
from nlpviz.ui import lesson_editor, walk
from nlpviz.ui.exporting import text_slide_html
from nlpviz.ui.prose import mount_html

if (here := walk.current()) and isinstance(here.slide, TextSlide):
    mount_html(text_slide_html(here.slide), key="slide")
elif here:  # a link that names only a lesson and its slide
    walk.turn_to(here.place)
    st.rerun()
elif not walk.is_waiting():
    lesson_editor.show()
