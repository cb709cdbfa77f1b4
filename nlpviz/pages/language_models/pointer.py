"""The Pointer tab: the pointer sentinel copies a word from earlier in the text."""

import math

from streamlit.delta_generator import DeltaGenerator

import nlpviz
from nlpviz import ui
from nlpviz.pages.language_models.inputs import TEXTS, move, position, tokens_of


def pointer(above: DeltaGenerator) -> None:
    with above:
        text = ui.text_source(TEXTS)
    model = ui.model("lm-pointer")
    trace = ui.call(nlpviz.mixture, model, text, at=position(text, tokens_of(text)))
    (w,) = model.vocabulary.encode([token := trace.text[trace.at]])
    word, p, alone = trace.words[w], trace.probabilities[w], trace.vocabulary[w]
    formula = f"P({word}) = gate g × the vocabulary's P + attention on “{word}”"
    working = f"{trace.gate:.2f} × {alone:.3g} + {trace.copied[w]:.3g} = {p:.3g}"
    ui.metrics({formula: working, "Bits that the pointer saves": f"{math.log2(p / alone):+z.1f}"})
    ui.show(trace, key="pointer", on_pick=lambda pick: None if pick.panel else move(pick))
    if word != token:
        ui.note(f"“{token}” is outside the vocabulary, so it counts as {word}.")
