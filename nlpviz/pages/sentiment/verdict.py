"""Verdict: what each word adds to it, and how it moves from word to word."""

from streamlit.delta_generator import DeltaGenerator

from nlpviz import ui
from nlpviz.pages.sentiment.inputs import typed_verdict


def verdict(above: DeltaGenerator) -> None:
    trace, passages = typed_verdict(above)
    if not 0 <= (t := ui.setting("word", -1)) < len(trace.tokens):
        t = int(abs(trace.occlusion).argmax())

    def choose(pick: ui.Pick) -> None:  # a point of the curve, or a word above it
        ui.remember(word=pick.x if pick.panel else pick.value)

    ui.show(trace, key="verdict", chosen=t, on_pick=choose)
    ui.note(
        f"Under each word, what it adds to z, where P(positive) = σ(z). Here z = {trace.z:+.2f}; with "
        f"“{trace.tokens[t]}” hidden it is {trace.z - trace.occlusion[t]:+.2f}.{passages}"
    )
