"""The word that fits its group least."""

from typing import Any

from nlpviz import ui
from nlpviz.pages.corpus_input import split
from nlpviz.pages.word_vectors.inputs import Chosen
from nlpviz.words.figures.groups import MOST_RANKED
from nlpviz.words.verdicts import is_clearly_odd


def show(chosen: Chosen, bar: Any) -> None:
    example = chosen.known("breakfast", "lunch", "river", "dinner", "supper")
    with bar:
        typed = ui.text("Words", ", ".join(example), key="odd")
    group = ui.call(chosen.vectors.group, split(typed, chosen.vectors))
    ui.show(group, "odd one out", key="odd")
    (word, least), (other, second), *_ = fits = group.fits()
    if not is_clearly_odd(fits):
        ui.note(f"A weak pick: “{word}” fits least, but only {second - least:.2f} below “{other}”.")
    if len(group.words) > MOST_RANKED:
        ui.note(
            f"These are the {MOST_RANKED} least fitting of {len(group.words):,} words. The CSV ranks them all."
        )
