"""The angle between two words' vectors, with its working."""

from typing import Any

from nlpviz import ui
from nlpviz.pages.word_vectors.inputs import Chosen


def show(chosen: Chosen, bar: Any) -> None:
    first, second = chosen.known("cat", "dog")
    with bar:
        a = ui.text("Word a", first, key="word-a", width=170)
        b = ui.text("Word b", second, key="word-b", width=170)
    ui.show(ui.call(chosen.vectors.angle, a, b), key="angle")
