"""All four searches on one input."""

import nlpviz
from nlpviz import ui
from nlpviz.decoding.figures.labels import NAMES
from nlpviz.pages.decoding.inputs import Source, search, search_settings


def side_by_side(source: Source) -> None:
    if four := search(nlpviz.compare_decoders, source, **search_settings(source, *NAMES)):
        ui.show(four, key="four")
        ui.note(
            f"A model call is one next-token distribution for one prefix. A shorter blue bar is likelier. "
            f"A token may be part of a word. {four.greedy.note}"
        )
