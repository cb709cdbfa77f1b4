"""How the bundled detector's training clips are made."""

import numpy as np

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
    runs = []
    for word in example.clip.words:
        if word.score:
            t = np.flatnonzero((example.seconds >= word.end) & (example.seconds < word.end + LABEL_SECONDS))
            runs.append(f"ends at {word.end:.2f} s, so frames {t[0]} to {t[-1]} have the label 1")
    ui.note(
        f"“{phrase}” {'; it also '.join(runs)}. That is {int(example.label.sum())} of {len(example.label)} frames. "
        "The words here are synthetic."
    )
    if (highest := example.output[example.label > 0].max()) < 0.5:
        ui.note(
            f"The detector's output is weak on this clip: where the label is 1, ŷ reaches only {highest:.2f}."
        )
