"""Tabs on one text: its verdict, the network's inside, and the effect of an edit."""

from typing import Any

from streamlit.delta_generator import DeltaGenerator

from nlpviz import ui
from nlpviz.core import limits
from nlpviz.sentiment.figures import verdict as figures
from nlpviz.sentiment.traces import Verdict

REVIEWS = {
    "A change of mind": "The plot is dull and predictable, but the acting is so wonderful that I loved it.",
    "Negation": "This is not a good film.",
    "Faint praise": "It looks beautiful and means well, yet it never comes to life.",
    "Sarcasm": "A perfect film, if you enjoy watching paint dry.",
}
IMPORTS = "import nlpviz\nfrom nlpviz.sentiment.reasons import verdict\n"


def classifier() -> Any:
    """The bundled classifier, or the visitor's own once there is one."""
    if own := ui.held().get("sentiment classifier"):
        with ui.settings():
            if ui.choice("Classifier", {"bundled": "Bundled", "own": "Yours"}, key="classifier") == "own":
                return own
    return ui.model("sentiment")


def _read(text: str, model: Any) -> Verdict:
    from nlpviz.sentiment import reasons

    return ui.cached(reasons.verdict, text, model)


def _passages(trace: Verdict) -> str:
    return f" The text is read in {trace.passages} passages, and z is their mean." * (trace.passages > 1)


def verdict(above: DeltaGenerator) -> None:
    with above:
        text = ui.text_source(REVIEWS)
    trace = _read(text, classifier())
    t = ui.setting("word", -1)
    t = t if 0 <= t < len(trace.tokens) else int(abs(trace.occlusion).argmax())
    figure = ui.cached(figures.verdict_view, trace, chosen=t)
    ui.show(
        figure, key="verdict", on_pick=lambda pick: ui.remember(word=pick.x if pick.panel else pick.value)
    )
    ui.note(
        f"Under each word, what it adds to z, where P(positive) = σ(z). Here z = {trace.z:+.2f}; with "
        f"“{trace.tokens[t]}” hidden it is {trace.z - trace.occlusion[t]:+.2f}.{_passages(trace)}"
    )
    ui.python(f"{IMPORTS}\nnlpviz.plot(verdict({text!r}))")


def inside(above: DeltaGenerator) -> None:
    with above:
        text = ui.text_source(REVIEWS)
    with ui.settings():
        part = ui.choice("Show", {"states": "States", "importance": "Importance"}, key="part")
    trace = _read(text, classifier())
    if part == "importance":
        ui.show(figures.importance_bars(trace), key="importance")
        ui.note(
            "Occlusion turns a word into <unk> and measures the fall in z. The gradient estimates the same "
            f"fall from the slope at the word's vector, so it misses whatever saturates.{_passages(trace)}"
        )
        name, call = "importance_bars", ""
    else:
        with ui.settings():
            layer = ui.slider("Layer", 1, len(trace.states), len(trace.states), key="layer")
        ui.show(figures.state_maps(trace, layer=layer - 1), key="states")
        ui.note(
            "In layer 1 each direction has seen only its own side of a word. Each higher layer reads both "
            f"directions of the layer below.{_passages(trace)}"
        )
        name, call = "state_maps", f", layer={layer - 1}"
    ui.python(
        f"{IMPORTS}from nlpviz.sentiment.figures.verdict import {name}\n\n{name}(verdict({text!r}){call})"
    )


def edit(above: DeltaGenerator) -> None:
    with above, ui.row():
        plain: dict[str, Any] = {"label_visibility": "collapsed"}
        original = ui.text("Original", "The film is good.", key="original", placeholder="Original", **plain)
        edited = ui.text("Edited", "The film is not good.", key="edited", placeholder="Edited", **plain)
    model = classifier()
    first, second = (_read(limits.check_text(text), model) for text in (original, edited))
    ui.show(figures.comparison(first, second), key="edit")
    ui.python(
        f"{IMPORTS}from nlpviz.sentiment.figures.verdict import comparison\n\n"
        f"comparison(verdict({original!r}), verdict({edited!r}))"
    )
