"""Two tabs on one sentence: what each direction of ELMo predicts, and the mix of its layers."""

from functools import partial

from scipy.special import softmax

from nlpviz import ui
from nlpviz.contextual.figures.sentence import MIXED, STEPPED
from nlpviz.pages.contextual.inputs import choose_part, read_sentence

GREY = "Grey words are read by their letters, but are predicted only as <unk>, which is far easier. "


def directions() -> None:
    trace = read_sentence()
    ui.show(trace, key="directions", part=choose_part(len(trace.words), STEPPED, "Words", of=trace))
    ui.note(f"{'' if all(trace.known) else GREY}Neither direction sees the word that it predicts.")


def mix() -> None:
    with ui.settings():
        names = ("w₀: letters", "w₁: first LSTM", "w₂: second LSTM")
        weights = [
            ui.slider(name, -5.0, 5.0, 0.0, key=f"w{j}", step=0.5, format="%.1f")
            for j, name in enumerate(names)
        ]
        gamma = ui.slider("γ: scale", 0.1, 3.0, 1.0, key="gamma", step=0.1, format="%.1f")
    trace, part = read_sentence(), 0
    if len(trace.words) > MIXED:
        with ui.row():
            part = choose_part(len(trace.words), MIXED, "Words", of=trace)
            ui.download("Save every word's vector", partial(trace.mix_table, weights, gamma), "elmo.csv")
    ui.show(trace, "mix", key="mix", weights=weights, gamma=gamma, part=part)
    terms = " + ".join(f"{s:.2f} · layer {j}" for j, s in enumerate(softmax(weights)))
    ui.note(f"With s = softmax(w) from the settings, each word's vector is {gamma:.1f} · ({terms}).")
