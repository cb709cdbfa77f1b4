"""All of a sentence's attention weights as a grid, with the softmax of any cell."""

import numpy as np
import streamlit as st

import nlpviz
from nlpviz import ui
from nlpviz.pages.translation.inputs import BUNDLED, offer_bleu, sentence_and_model


def alignment() -> None:
    text, name, model = sentence_and_model()
    trace, above = ui.call(nlpviz.trace_translation, text, model), st.container()
    if trace.scores is None or trace.weights is None:
        ui.show(trace, "alignment", key="alignment")
        ui.note("This model has no attention, so these are the probabilities of its pieces.")
    else:
        T_y, T_x = trace.weights.shape
        t = ui.pick("row", max(T_y - 3, 0), of=trace) % T_y
        i = ui.pick("column", int(trace.weights[t].argmax()), of=trace) % T_x
        ui.show(trace, "alignment", mark=(t, i), numbers=".2f", height=350, key="alignment", on_pick=_choose)
        ui.equation(_weight_equation(trace.scoring, trace.scores[t], t, i))
    if name != "own":  # loaded after the figure, so that only its own model is named beside it
        both = {title: ui.cached(nlpviz.trace_translation, text, ui.model(n)) for n, title in BUNDLED.items()}
        with above:
            ui.metrics({title: each.text for title, each in both.items()})
    if trace.note:
        ui.note(trace.note)
    offer_bleu(trace)


def _choose(pick: ui.Pick) -> None:
    ui.remember(row=pick.row, column=pick.column)


def _weight_equation(scoring: str, e: np.ndarray, t: int, i: int) -> str:
    both, s, a = (rf"^{{\langle {index} \rangle}}" for index in (f"{t + 1},{i + 1}", t + 1, i + 1))
    score = rf"W s{s} \cdot a{a} / \sqrt{{d}}" if scoring == "dot" else rf"v \cdot \tanh(W s{s} + U a{a})"
    powers = np.exp(e.astype(float))
    return (
        rf"e{both} = {score} = {e[i]:.2f} \qquad \alpha{both} = \frac{{\exp e{both}}}"
        rf"{{\sum_{{t'}} \exp e^{{\langle {t + 1},t' \rangle}}}}"
        rf" = \frac{{{powers[i]:.3f}}}{{{powers.sum():.3f}}} = {powers[i] / powers.sum():.3f}"
    )
