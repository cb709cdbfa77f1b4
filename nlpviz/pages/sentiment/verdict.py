"""The Verdict, Inside and Edit tabs: the verdict on a typed text, and what each word adds to it."""

from typing import Any

from streamlit.delta_generator import DeltaGenerator

import nlpviz
from nlpviz import ui
from nlpviz.core import limits
from nlpviz.pages.sentiment.inputs import chosen_classifier
from nlpviz.sentiment.traces import Verdict

REVIEWS = {
    "A change of mind": "The plot is dull and predictable, but the acting is so wonderful that I loved it.",
    "Negation": "This is not a good film.",
    "Faint praise": "It looks beautiful and means well, yet it never comes to life.",
    "Sarcasm": "A perfect film, if you enjoy watching paint dry.",
}


def _typed_verdict(above: DeltaGenerator) -> tuple[Verdict, str]:
    """The verdict on the typed review, and remarks on how that was read."""
    with above:
        text = ui.text_source(REVIEWS)
    ui.tie("word", to=text)
    trace = ui.call(nlpviz.verdict, text, chosen_classifier())
    remarks = " Words outside the vocabulary are read as <unk>." if trace.unknown.any() else ""
    if trace.passages > 1:
        remarks += f" The text is read in {trace.passages} passages, and z is their mean."
    return trace, remarks


def verdict(above: DeltaGenerator) -> None:
    trace, remarks = _typed_verdict(above)
    if not 0 <= (t := ui.setting("word", -1)) < len(trace.tokens):
        t = int(abs(trace.occlusion).argmax())

    def choose(pick: ui.Pick) -> None:  # a point of the curve, or a word above it
        ui.remember(word=pick.x if pick.panel else pick.value)

    ui.show(trace, key="verdict", chosen=t, on_pick=choose)
    ui.note(
        f"Under each word, what it adds to z, where P(positive) = σ(z). Here z = {trace.z:+.2f}; with "
        f"“{trace.tokens[t]}” hidden it is {trace.z - trace.occlusion[t]:+.2f}.{remarks}"
    )


def inside(above: DeltaGenerator) -> None:
    """The states of each direction, or each word's importance by two methods."""
    with ui.settings():
        part = ui.choice("Show", {"states": "States", "importance": "Importance"}, key="part")
    trace, remarks = _typed_verdict(above)
    if part == "importance":
        ui.show(trace, "importance", key="importance")
        ui.note(
            "Occlusion turns a word into <unk> and measures the fall in z. The gradient estimates the same "
            f"fall from the slope at the word's vector, so it misses whatever saturates.{remarks}"
        )
    else:
        with ui.settings():
            layer = ui.slider("Layer", 1, len(trace.states), len(trace.states), key="layer")
        ui.show(trace, "states", key="states", layer=layer - 1)
        ui.note(
            "In layer 1 each direction has seen only its own side of a word. Each higher layer reads both "
            f"directions of the layer below.{remarks}"
        )


def edit(above: DeltaGenerator) -> None:
    with above, ui.row():
        plain: dict[str, Any] = {"label_visibility": "collapsed"}
        original = ui.text("Original", "The film is good.", key="original", placeholder="Original", **plain)
        edited = ui.text("Edited", "The film is not good.", key="edited", placeholder="Edited", **plain)
    model = chosen_classifier()
    first, second = (ui.call(nlpviz.verdict, limits.check_text(text), model) for text in (original, edited))
    ui.show(first, "edit", key="edit", edited=second)
