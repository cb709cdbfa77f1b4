"""All of a sentence's attention weights as a grid, with the softmax of any cell."""

import numpy as np
import streamlit as st

import nlpviz
from nlpviz import ui
from nlpviz.pages.translation.inputs import BUNDLED, sentence_and_model, whole_text
from nlpviz.translation.figures.layout import FEW_ROWS


def alignment() -> None:
    text, name, model, sentence = sentence_and_model()
    trace, above = ui.call(nlpviz.trace_translation, text, model, sentence=sentence), st.container()
    if trace.scores is None or trace.weights is None:
        ui.show(trace, "alignment", key="alignment")
        ui.note("This model has no attention, so these are the probabilities of its pieces.")
    else:
        T_y, T_x = trace.weights.shape
        t = ui.pick("row", max(T_y - 3, 0), of=trace) % T_y
        i = ui.pick("column", int(trace.weights[t].argmax()), of=trace) % T_x
        over_the_grid = st.container()
        ui.show(trace, "alignment", mark=(t, i), numbers=".2f", key="alignment", on_pick=_choose)
        with over_the_grid if T_y > FEW_ROWS else st.container():  # under a tall grid it would be off screen
            ui.equation(_weight_equation(trace.scoring, trace.scores[t], t, i))
    if name != "own":  # loaded after the figure, so that only its own model is named beside it
        source = trace.sentences[sentence] if len(trace.sentences) > 1 else text
        both = {title: ui.cached(ui.model(n).translate, [source], 1)[0] for n, title in BUNDLED.items()}
        with above:
            ui.metrics(both)
    if trace.note:
        ui.note(trace.note)
    whole_text(trace, model)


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
