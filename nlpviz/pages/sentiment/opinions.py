"""Tabs on words and phrases: how the task moves word vectors, and where the opinions are."""

import re

from streamlit.delta_generator import DeltaGenerator

from nlpviz import ui
from nlpviz.core.errors import InputError
from nlpviz.io import models
from nlpviz.sentiment.figures.drift import drift_view
from nlpviz.sentiment.figures.opinions import opinion_rows, opinion_text, shape_scores

PAIRS = {
    "Opposites": "good bad, best worst, beautiful ugly, success failure",
    "Words that agree": "good great, bad poor, dull boring, funny amusing",
    "Words with no opinion": "film movie, actor actress, two three",
}
REVIEWS = {
    "A mixed review": (
        "The script is clever and often very funny, and the two leads give warm, honest performances. "
        "Sadly the last hour is a tedious mess, and the jokes are not funny. The music is lovely."
    ),
    "A restaurant": "The soup was delicious and the staff were charming, but the room is cold and too loud.",
}
MOST_PAIRS = 12


def word_vectors(above: DeltaGenerator) -> None:
    from nlpviz.sentiment.drift import drift

    with above:
        text = ui.text_source(PAIRS, key="pairs", label="Pairs of words")
    words = re.findall(r"[^\s,;/]+", text)
    if len(words) % 2 or len(words) > 2 * MOST_PAIRS:
        raise InputError(f"Give up to {MOST_PAIRS} pairs of words, such as “good bad, best worst”.")
    pairs = list(zip(words[::2], words[1::2], strict=True))
    ui.card("sentiment")
    ui.card("vectors")
    ui.show(drift_view(ui.cached(drift, pairs)), key="vectors")
    ui.note(
        "Neighbours come from the reviews' 3,000 commonest words; + and − are the verdict on each word alone."
    )
    ui.python(f"import nlpviz\nfrom nlpviz.sentiment.drift import drift\n\nnlpviz.plot(drift({pairs!r}))")


def spans(above: DeltaGenerator) -> None:
    from nlpviz.sentiment.tagger import SHAPES

    with above:
        text = ui.text_source(REVIEWS, key="review", lines=2)
    with ui.settings():
        directions = ui.choice("Directions", {"1": "One", "2": "Two"}, key="directions", default="2")
        depth = ui.choice("Layers", {"shallow": "One", "deep": "Three"}, key="depth", default="deep")
        together = ui.toggle("All four taggers", key="all")
    shape = f"{'one direction' if directions == '1' else 'two directions'}, {depth}"
    taggers = ui.model("opinions")
    if together:
        ui.show(opinion_rows({each: taggers.opinions(text, each) for each in SHAPES}), key="opinions")
    else:
        ui.show(opinion_text(taggers.opinions(text, shape)), key="opinions")
    ui.show(shape_scores(models.card("opinions")["scores"]), key="shapes")
    ui.note(
        "A span earns the share of its words that are right, with the right polarity. Exact F1 needs it whole."
    )
    ui.python(f'import nlpviz\n\nnlpviz.plot(nlpviz.load("opinions").opinions({text!r}, {shape!r}))')
