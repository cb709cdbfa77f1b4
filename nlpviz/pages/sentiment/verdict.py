"""The Verdict, Inside and Edit tabs: the verdict on a typed text, and what each word adds to it."""

from typing import Any

from scipy.special import expit
from streamlit.delta_generator import DeltaGenerator

import nlpviz
from nlpviz import ui
from nlpviz.core import limits
from nlpviz.pages.sentiment.inputs import chosen_classifier, warn_of_unknown_words
from nlpviz.sentiment.classifier import Classifier
from nlpviz.sentiment.figures.verdict import MOST_BARS, MOST_STATES, MOST_TOKENS
from nlpviz.sentiment.traces import Verdict
from nlpviz.ui.messages import Pending

QUICK = 2000  # characters; a longer text is read in the background
REVIEWS = {
    "A change of mind": "The plot is dull and predictable, but the acting is so wonderful that I loved it.",
    "Negation": "This is not a good film.",
    "Faint praise": "It looks beautiful and means well, yet it never comes to life.",
    "Sarcasm": "A perfect film, if you enjoy watching paint dry.",
}


def _read(label: str, text: str, model: Classifier) -> Verdict:
    if len(text) <= QUICK:
        return ui.call(nlpviz.verdict, text, model)
    if not (trace := ui.background(label, nlpviz.verdict, text, model)):
        raise Pending
    return trace


def _typed_verdict(above: DeltaGenerator) -> tuple[Verdict, str]:
    """The verdict on the typed review, and remarks on how that was read."""
    with above:
        text = ui.text_source(REVIEWS)
    ui.tie("word", to=text)
    trace = _read("Reading", text, chosen_classifier())
    warn_of_unknown_words(trace.unknown_share)
    remarks = " Words outside the vocabulary are read as <unk>." if trace.unknown.any() else ""
    if trace.passages > 1:
        remarks += f" The text is read in {trace.passages} passages, and z is their mean."
    return trace, remarks


def _chosen_word(trace: Verdict, drawn: int) -> int:
    """The word that was picked, or else the most important. If not all are `drawn`, a slider moves through them."""
    strongest, count = int(abs(trace.occlusion).argmax()), len(trace.tokens)
    if count > drawn:
        return ui.slider("Draw round token (from 0)", 0, count - 1, strongest, key="word")
    return t if 0 <= (t := ui.setting("word", -1)) < count else strongest


def verdict(above: DeltaGenerator) -> None:
    trace, remarks = _typed_verdict(above)
    t = _chosen_word(trace, MOST_TOKENS)

    def choose(pick: ui.Pick) -> None:  # a point of the curve, or a word above it
        ui.remember(word=pick.x if pick.panel else pick.value)

    ui.show(trace, key="verdict", chosen=t, on_pick=choose)
    without = trace.z - trace.occlusion[t]
    ui.note(
        f"The score is z = {trace.z:+.2f}, and P(positive) = σ(z). “{trace.tokens[t]}” adds {trace.occlusion[t]:+.2f}: "
        f"with it hidden, z = {without:+.2f} and P(positive) = {expit(without):.2f}.{remarks}"
    )


def inside(above: DeltaGenerator) -> None:
    """The states of each direction, or each word's importance by two methods."""
    with ui.settings():
        part = ui.choice("Show", {"states": "States", "importance": "Importance"}, key="part")
    trace, remarks = _typed_verdict(above)
    if part == "importance":
        around = _chosen_word(trace, MOST_BARS) if len(trace.tokens) > MOST_BARS else None
        ui.show(trace, "importance", key="importance", around=around)
        ui.note(
            "Occlusion turns a word into <unk> and measures the fall in z. The gradient estimates the same "
            f"fall from the slope at the word's vector, so it misses whatever saturates.{remarks}"
        )
    else:
        with ui.settings():
            layer = ui.slider("Layer", 1, len(trace.states), len(trace.states), key="layer")
        around = _chosen_word(trace, MOST_STATES) if len(trace.tokens) > MOST_STATES else None
        ui.show(trace, "states", key="states", layer=layer - 1, around=around)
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
    first = _read("Reading the original", limits.check_text(original), model)
    second = _read("Reading the edited text", limits.check_text(edited), model)
    warn_of_unknown_words(max(first.unknown_share, second.unknown_share))
    ui.show(first, "edit", key="edit", edited=second)
