"""The Trained models tab: how far back the bundled networks' gradients reach."""

import nlpviz
from nlpviz import ui
from nlpviz.recurrent.figures.gates import visible
from nlpviz.recurrent.network import BUNDLED

REACH = 300  # characters of a text that are worth painting
EXAMPLES = {
    "A name": "There was nobody in the room but my friend Mr. Sherlock H",
    "A closing quote": 'She looked up and said, "I do not know what you mean by that."',
}


def trained_models() -> None:
    text = ui.text_source(EXAMPLES)
    ui.show(ui.call(nlpviz.gradient_reach, text[-REACH:], *map(ui.model, BUNDLED.values())), key="reach")
    part = f" Only the last {REACH} characters are read." if len(text) > REACH else ""
    ui.note(
        f"The gates page's models read up to the last character, and J is their surprise at “{visible(text[-1])}”. "
        f"Bluer characters sway it more.{part}"
    )
