"""The Clamp tab: hold a gate or a state at one value, and see what is lost."""

import re

import numpy as np

from nlpviz import ui
from nlpviz.core.errors import InputError
from nlpviz.pages.gates.inputs import caveats, choose_layer, choose_part, choose_wrap
from nlpviz.recurrent.figures.units import SHOWN, part_of
from nlpviz.recurrent.gates import clampable
from nlpviz.recurrent.traces import Clamp


def clamp(text: str) -> None:
    with ui.settings():
        layer = choose_layer()
        name = ui.choice(
            "Clamp", clampable(layer.network), key="clamp", help="“hidden” at 0 silences a unit."
        )
        level = ui.slider("at", -1.0 if name == "hidden" else 0.0, 1.0, 0.0, key="at", step=0.05)
        typed = ui.text("in the units", key="units", placeholder="all, or 3, 40-49")
        wrap = choose_wrap(layer)
    free = layer.read(text, wrap, keep=[])
    held = Clamp(name, level, _unit_numbers(typed, free.units), layer.number)
    clamped = layer.read(text, wrap, held, keep=[])
    pair, t = ui.call(free.compare, clamped), ui.setting("step", -1)
    at = t if 0 <= t < len(free.tokens) else None
    part = choose_part(free, part_of(int(pair.bits_lost.argmax()) if at is None else at), of=pair)

    def picked(pick: ui.Pick) -> None:
        if not pick.panel:
            ui.remember(step=((part or 1) - 1) * SHOWN + pick.value)

    ui.show(pair, "clamp", key="clamp", at=at, part=part, on_pick=picked)
    figures = {"Likeliest answers that change": f"{np.not_equal(free.answers, clamped.answers).mean():.0%}"}
    if bits := pair.bits:
        figures |= {"Bits a character, free": f"{bits[0]:.2f}", "Bits a character, clamped": f"{bits[1]:.2f}"}
    ui.metrics(figures)
    if said := caveats(text, free):
        ui.note(said)


def _unit_numbers(typed: str, count: int) -> tuple[int, ...] | None:
    if typed.strip().lower() in ("", "all"):
        return None
    numbers: set[int] = set()
    for part in re.split(r"[\s,;]+", re.sub(r"\s*[-–]\s*", "-", typed).strip(" ,;")):
        if not (match := re.fullmatch(r"(\d{1,9})(?:-(\d{1,9}))?", part)):
            raise InputError(f"“{part[:20]}” is not a unit: write numbers and ranges, such as 3, 40-49.")
        low, high = sorted((int(match[1]), int(match[2] or match[1])))
        if high >= count:
            raise InputError(f"There is no unit {high}: they run from 0 to {count - 1}.")
        numbers.update(range(low, high + 1))
    return tuple(sorted(numbers))
