"""Edit: two texts on one scale."""

from typing import Any

from streamlit.delta_generator import DeltaGenerator

import nlpviz
from nlpviz import ui
from nlpviz.core import limits
from nlpviz.pages.sentiment.inputs import chosen_classifier


def edit(above: DeltaGenerator) -> None:
    with above, ui.row():
        plain: dict[str, Any] = {"label_visibility": "collapsed"}
        original = ui.text("Original", "The film is good.", key="original", placeholder="Original", **plain)
        edited = ui.text("Edited", "The film is not good.", key="edited", placeholder="Edited", **plain)
    model = chosen_classifier()
    first, second = (ui.call(nlpviz.verdict, limits.check_text(text), model) for text in (original, edited))
    ui.show(first, "edit", key="edit", edited=second)
