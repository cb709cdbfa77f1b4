"""The Generate tab: the model writes, at a temperature."""

from streamlit.delta_generator import DeltaGenerator

from nlpviz import ui
from nlpviz.pages.language_models.inputs import any_model
from nlpviz.text.tokenisers import prefix_tokens


def generate(above: DeltaGenerator) -> None:
    with above, ui.row():
        hint = "The first words, if any"
        prefix = ui.text(
            "Start", "The album was", key="prefix", placeholder=hint, label_visibility="collapsed"
        )
    with ui.settings():
        temperature = ui.slider("Temperature τ", 0.0, 2.0, 0.8, key="temperature", step=0.1)
        length = ui.slider("Most words", 5, 100, 15, key="length")
        seed = ui.number("Seed", 0, 9999, 0, key="seed")
    if model := any_model():
        ui.show(
            ui.call(model.samples, prefix, length=length, temperature=temperature, seed=seed), key="generate"
        )
        unknown = [word for word in prefix_tokens(prefix) if word not in model.vocabulary.index]
        lacks = f" The model reads “{' '.join(unknown[:8])}” as <unk>." if unknown else ""
        ui.note(
            f"Under each word, its surprise in bits. The bars are for the first word; <unk> is never drawn.{lacks}"
        )
