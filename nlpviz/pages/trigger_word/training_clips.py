"""How the classic detector's training clips are made."""

from nlpviz import ui
from nlpviz.speech.examples import PHRASES
from nlpviz.speech.training_clips import LABEL_SECONDS


def tab() -> None:
    with ui.settings():
        phrase = ui.select("Trigger", PHRASES, key="trigger", default="computer")
        decibels = ui.slider("Words above the noise (dB)", -10, 40, 20, key="above", step=5)
        seed = ui.number("Clip number", 1, 9999, 1, key="seed")
    example = ui.call(ui.model("trigger").training_example, phrase, decibels=decibels, seed=seed)
    ui.show(example, key="training")
    ui.note(
        f"Words (synthetic here) are laid over noise, so their times are known. The label is 1 for {LABEL_SECONDS} s "
        f"after each “{phrase}”: {int(example.label.sum())} of {len(example.label)} frames."
    )
    if (highest := example.output[example.label > 0].max()) < 0.5:
        ui.note(
            f"The detector's output is weak on this clip: where the label is 1, ŷ reaches only {highest:.2f}."
        )
