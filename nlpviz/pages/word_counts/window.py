"""A window slides over a short text, and fills the co-occurrence matrix."""

import nlpviz
from nlpviz import ui
from nlpviz.core import limits
from nlpviz.pages.word_counts.inputs import DISTANCE

SENTENCES = "Dogs chase cats.\nCats chase mice.\nDogs and cats like food."


def show() -> None:
    with ui.row(vertical_alignment="center"):
        text = ui.text("Text", SENTENCES, key="text", lines=2, label_visibility="collapsed")
        window = ui.slider("Window", 1, 5, 1, key="reach", width=180)
        distance = ui.toggle("Weight by distance", key="by-distance", help=DISTANCE)
    counts = ui.call(nlpviz.count_cooccurrences, limits.check_text(text), window=window, distance=distance)
    ui.show(counts, picks_of={"step": text})
    ui.note("A row of the matrix is a first word vector. Windows stop at the end of each line.")
