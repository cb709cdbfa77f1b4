"""The editor of lessons; or, while a lesson is walked, its text slides."""

import streamlit as st

from nlpviz.course.lessons import TextSlide
from nlpviz.ui import anatomy, lesson_editor, walk
from nlpviz.ui.exporting import text_slide_html

if (here := walk.current()) and isinstance(here.slide, TextSlide):
    anatomy.show_on_slide(text_slide_html(here.slide), key="slide")
elif here:  # a link that names only a lesson and its slide
    walk.turn_to(here.place)
    st.rerun()
elif not walk.is_waiting():
    lesson_editor.show()
