"""The Unrolled tab: backpropagation through time on the user's text, step by step."""

from functools import partial
from typing import Any

import nlpviz
from nlpviz import ui
from nlpviz.recurrent.figures.unrolled import DRAWN
from nlpviz.recurrent.unrolled import CHUNKS, MOST_UNITS

EXAMPLES = {
    "Six words": "the cat sat on the mat",
    "A far subject": "the keys to the old cabinet are",
    "Repeated words": "very very very very very good",
}
CUTS = {"0": "No truncation", "1": "Cut after every step"} | {
    str(k): f"Cut every {k} steps" for k in CHUNKS[1:]
}
QUICK = 3000  # characters times passes; more is worked out in the background


def unrolled() -> None:
    with ui.row(vertical_alignment="top"):
        text = ui.text_source(EXAMPLES, key="words")
        k = int(ui.select("Truncation", CUTS, key="cut", width=200, label_visibility="collapsed"))
    with ui.settings():
        options: dict[str, Any] = {
            "truncate": k or None,
            "characters": ui.toggle("Read characters, not words", key="characters"),
            "last_only": ui.toggle("A loss at the last step only", key="last"),
            "units": ui.slider("Units", 1, MOST_UNITS, 3, key="units"),
            "scale": ui.slider("Weight scale", 0.2, 3.0, 1.0, key="radius", step=0.1, format="%.1f"),
            "updates": ui.scale("Updates of training so far", (0, 1, 3, 10, 30, 100), 0, key="updates"),
            "seed": ui.number("Seed", 0, 999, 0, key="draw"),
        }
    run = ui.call if len(text) * (options["updates"] + 5) <= QUICK else partial(ui.background, "Unrolling")
    if not (trace := run(nlpviz.backpropagate_through_time, text, **options)):
        return
    learnt = f"after {options['updates']} updates on this text" if options["updates"] else "before training"
    ui.name_model(f"a {options['units']}-unit vanilla RNN, {learnt}")
    ui.tie("first", to=trace.tokens)
    first = ui.slider(f"Draw {DRAWN} steps from step", 1, trace.steps - DRAWN + 1, 1, key="first")
    weight = ui.pick("row", 3, of=options["units"]), ui.pick("column", 1, of=options["units"])
    subjects = {"step": (text, options["characters"])}
    ui.show(trace, key="unrolled", weight=weight, first=first, on_pick=_follow, picks_of=subjects)
    if trace.steps > DRAWN:
        ui.note(
            f"Steps {first:,} to {first + DRAWN - 1:,} are drawn. The sums and the CSV hold all {trace.steps:,}."
        )
    if k >= trace.steps:
        ui.note(f"The text has only {trace.steps} steps, so nothing is cut.")
    ui.show(trace, "truncation", key="truncation", on_pick=lambda pick: ui.remember(cut=pick.value or None))


def _follow(pick: ui.Pick) -> None:
    ui.remember(row=pick.value[0], column=pick.value[1])
