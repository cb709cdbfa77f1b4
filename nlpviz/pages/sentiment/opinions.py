"""Opinions: the spans that taggers of four shapes mark, and their test scores."""

from functools import partial

from streamlit.delta_generator import DeltaGenerator

from nlpviz import ui
from nlpviz.pages.sentiment.inputs import warn_of_unknown_words
from nlpviz.sentiment.tagger import SHAPES

REVIEWS = {
    "A mixed review": (
        "The script is clever and often very funny, and the two leads give warm, honest performances. "
        "Sadly the last hour is a tedious mess, and the jokes are not funny. The music is lovely."
    ),
    "A restaurant": "The soup was delicious and the staff were charming, but the room is cold and too loud.",
}


def opinions(above: DeltaGenerator) -> None:
    with above:
        text = ui.text_source(REVIEWS, key="review", lines=2)
    with ui.settings():
        together = ui.toggle("All four taggers", key="all")
        choice = partial(ui.model_choice, disabled=together)
        directions = choice("Directions", {"1": "One", "2": "Two"}, key="directions", default="2")
        depth = choice("Layers", {"shallow": "One", "deep": "Three"}, key="depth", default="deep")
    chosen = f"{'one direction' if directions == '1' else 'two directions'}, {depth}"
    taggers = ui.model("opinions")
    first, *others = (ui.call(taggers.opinions, text, shape) for shape in (SHAPES if together else [chosen]))
    ui.show(first, key="opinions", others=tuple(others))
    warn_of_unknown_words(first.unknown_share)
    if not any(each.spans for each in (first, *others)):
        ui.note("No opinion is found in this text.")
    ui.show(ui.call(taggers.card_scores), key="shapes")
    ui.note(
        "A span earns the share of its words that are right, with the right polarity. Exact F1 needs it whole."
    )
