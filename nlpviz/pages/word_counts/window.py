"""A window slides over a typed text, and fills the co-occurrence matrix."""

import nlpviz
from nlpviz import ui
from nlpviz.core import limits
from nlpviz.pages.word_counts.inputs import DISTANCE
from nlpviz.words.figures.window import MOST_STEPS, WHOLE

SENTENCES = "Dogs chase cats.\nCats chase mice.\nDogs and cats like food."


def show() -> None:
    bar = ui.row(vertical_alignment="center")
    with bar:
        text = ui.text(
            "Text", ui.setting("documents", SENTENCES), key="text", lines=2, label_visibility="collapsed"
        )
        window = ui.slider("Window", 1, 5, 1, key="reach", width=180)
        distance = ui.toggle("Weight by distance", key="by-distance", help=DISTANCE)
    counts = ui.call(nlpviz.count_cooccurrences, limits.check_text(text), window=window, distance=distance)
    size, first, word, parts = len(counts.windows), 0, "", ""
    ui.tie("row-of", "from-word", to=text)
    with bar:
        if len(counts.words) > WHOLE:
            word = ui.select(
                "Row of",
                {"": "(the commonest)"} | {w: w for w in sorted(counts.words)},
                key="row-of",
                width=150,
            )
            parts = " Each step draws the part of the matrix round its window, and the CSV holds it all."
        if size > MOST_STEPS:
            first = ui.number("Step from word", 1, size, 1, key="from-word", width=120) - 1
            parts += f" The steps are words {first + 1:,} to {min(first + MOST_STEPS, size):,} of {size:,}."
    ui.show(counts, first=first, word=word, picks_of={"step": (text, first, word)})
    ui.note(f"A row of the matrix is a first word vector. Windows stop at the end of each line.{parts}")
