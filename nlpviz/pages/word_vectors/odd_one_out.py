"""The word that fits its group least."""

from typing import Any

from nlpviz import ui
from nlpviz.pages.corpus_input import split
from nlpviz.pages.word_vectors.inputs import Chosen
from nlpviz.words.figures.groups import MOST_RANKED


def show(chosen: Chosen, bar: Any) -> None:
    example = chosen.known("breakfast", "lunch", "river", "dinner", "supper")
    with bar:
        typed = ui.text("Words", ", ".join(example), key="odd")
    group = ui.call(chosen.vectors.group, split(typed))
    ui.show(group, "odd one out", key="odd")
    if len(group.words) > MOST_RANKED:
        ui.note(f"These are the {MOST_RANKED} least fitting of {len(group.words):,} words.")
