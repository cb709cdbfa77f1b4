"""One step of attention, on small vectors that the user types."""

import re

import nlpviz
from nlpviz import ui
from nlpviz.core.errors import InputError

STATE, STATES = "0 1", "le: 1 0 | chat: 0 2 | noir: 2 1"


def by_hand() -> None:
    with ui.row():
        s = ui.text("Decoder state s", STATE, key="state", width=200)
        typed = ui.text("Encoder states a, split by |", STATES, key="states")
    parts = [part.rpartition(":") for part in re.split(r"[|\n]", typed) if part.strip()]
    states = [(word.strip() or f"word {i}", _numbers(a)) for i, (word, _, a) in enumerate(parts, 1)]
    ui.name_model("your own numbers")
    ui.show(ui.call(nlpviz.attention_step, _numbers(s), states), key="arithmetic")


def _numbers(text: str) -> list[float]:
    """Such as "1 -0.5", or "(1, −0.5)"."""
    cells = re.findall(r"[^\s,;()\[\]]+", text.replace("−", "-"))
    if not all(re.fullmatch(r"[+-]?(\d{1,9}\.?\d*|\.\d+)", cell) for cell in cells):
        raise InputError(f"“{text.strip()[:40]}” is not a list of numbers. Type states like these: {STATES}")
    return [float(cell) for cell in cells]
