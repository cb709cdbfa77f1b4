"""A map along two axes that pairs of words define."""

import math
from typing import Any

from nlpviz import ui
from nlpviz.core import limits
from nlpviz.core.errors import InputError
from nlpviz.pages.corpus_input import known_words
from nlpviz.pages.word_vectors.inputs import Chosen

PAIRS = "Pairs of words with commas between. An axis runs from each first word to its second."
WORDS = (
    "king, queen, prince, princess, duke, duchess, emperor, empress, father, mother, uncle, aunt, "
    "boy, girl, brother, sister, actor, actress, monk, nun, nurse, engineer, soldier, teacher"
)


def show(chosen: Chosen, bar: Any) -> None:
    across = chosen.known("man", "woman", "he", "she")
    up = chosen.known("family", "throne", "child", "monarch")
    second = "{0} {2}, {1} {3}" if up == across else "{} {}, {} {}"  # the same words must pair another way
    with bar:
        x = ui.text("Across", "{} {}, {} {}".format(*across), key="x", help=PAIRS, width=200)
        y = ui.text("Up", second.format(*up), key="y", help=PAIRS, width=200)
        typed = ui.text("Words", ", ".join(chosen.known(*WORDS.split(", "))), key="axis-words")
    axes = [[pair.split() for pair in limits.check_text(text).split(",") if pair.strip()] for text in (x, y)]
    if not all(axes) or any(len(pair) != 2 for pairs in axes for pair in pairs):
        raise InputError("Write an axis as pairs of words with commas between, such as “man woman, he she”.")
    ui.show(ui.call(chosen.vectors.project_onto, axes, known_words(chosen.vectors, typed)), key="axes")
    chance = 1.96 / math.sqrt(chosen.vectors.dim)  # the cosine that two random directions seldom pass
    for name, pairs in zip(("Across", "Up"), axes, strict=True):
        if len(pairs) > 1 and (agreement := chosen.vectors.pair_agreement(pairs)) < chance:
            ui.note(
                f"“{name}” is a weak axis: its pairs point different ways, with a cosine of {agreement:z.2f}."
            )
