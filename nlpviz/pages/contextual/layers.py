"""Two tabs on one sentence: what each direction of ELMo predicts, and the mix of its layers."""

from scipy.special import softmax

from nlpviz import ui
from nlpviz.pages.contextual.inputs import read_sentence

GREY = "Grey words are read by their letters, but can be predicted only as <unk>. "


def directions() -> None:
    trace, cut = read_sentence()
    ui.show(trace, key="directions")
    ui.note(f"{cut}{'' if all(trace.known) else GREY}Neither direction sees the word that it predicts.")


def mix() -> None:
    with ui.settings():
        names = ("w₀: letters", "w₁: first LSTM", "w₂: second LSTM")
        weights = [
            ui.slider(name, -5.0, 5.0, 0.0, key=f"w{j}", step=0.5, format="%.1f")
            for j, name in enumerate(names)
        ]
        gamma = ui.slider("γ: scale", 0.1, 3.0, 1.0, key="gamma", step=0.1, format="%.1f")
    trace, cut = read_sentence()
    ui.show(trace, "mix", key="mix", weights=weights, gamma=gamma)
    terms = " + ".join(f"{s:.2f} · layer {j}" for j, s in enumerate(softmax(weights)))
    ui.note(f"{cut}With s = softmax(w) from the settings, each word's vector is {gamma:.1f} · ({terms}).")
