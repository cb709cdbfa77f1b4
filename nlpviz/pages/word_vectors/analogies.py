"""a is to b as c is to what?"""

from typing import Any

from nlpviz import ui
from nlpviz.pages.word_vectors.inputs import Chosen
from nlpviz.words import verdicts


def show(chosen: Chosen, bar: Any) -> None:
    boxes = zip(("a", "is to b", "as c is to…"), chosen.known("man", "king", "woman"), "abc", strict=True)
    with bar:
        a, b, c = (ui.text(label, word, key=key, width=170) for label, word, key in boxes)
    trace = ui.call(chosen.vectors.parallelogram, a, b, c)
    ui.show(trace, key="analogy")
    (a, b, c), (answer, cosine), (nearest, its_cosine) = trace.given, trace.answers[0], trace.nearest
    rule = f" The three given words are not allowed as answers; “{nearest}” itself is nearer, at {its_cosine:.3f}."
    ui.note(f"cos({b} − {a} + {c}, {answer}) = {cosine:.3f}.{rule if nearest != answer else ''}")
    alone = f"“{answer}” is also the nearest other word to “{trace.alone}” alone." if trace.alone else ""
    if remarks := f"{verdicts.of_analogy(trace)} {alone}".strip():
        ui.note(remarks)
