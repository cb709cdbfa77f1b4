"""Word vectors: how training on reviews moves opposites apart."""

import re

from streamlit.delta_generator import DeltaGenerator

import nlpviz
from nlpviz import ui
from nlpviz.core.errors import InputError

PAIRS = {
    "Opposites": "good bad, best worst, beautiful ugly, success failure",
    "Words that agree": "good great, bad poor, dull boring, funny amusing",
    "Words with no opinion": "film movie, actor actress, two three",
}
MOST_PAIRS = 12


def word_vectors(above: DeltaGenerator) -> None:
    with above:
        text = ui.text_source(PAIRS, key="pairs", label="Pairs of words")
    words = re.findall(r"[^\s,;/]+", text)
    if len(words) % 2 or len(words) > 2 * MOST_PAIRS:
        raise InputError(f"Give up to {MOST_PAIRS} pairs of words, such as “good bad, best worst”.")
    ui.card("sentiment")
    ui.card("vectors")
    ui.show(ui.call(nlpviz.drift, list(zip(words[::2], words[1::2], strict=True))), key="vectors")
    ui.note(
        "Neighbours come from the reviews' 3,000 commonest words; + and − are the verdict on each word alone, "
        "and ~ is a weak one."
    )
