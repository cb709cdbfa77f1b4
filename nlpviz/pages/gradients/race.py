"""The Race tab: cells learn to carry a letter across a gap."""

from functools import partial
from typing import Any

import nlpviz
from nlpviz import ui
from nlpviz.recurrent.race import CONTENDERS, USUAL
from nlpviz.recurrent.tasks import KEYS


def race() -> None:
    with ui.settings():
        names = ui.choices("Contenders", list(CONTENDERS), key="contenders", default=USUAL)
        options: dict[str, Any] = {
            "gap": ui.slider("Gap", 5, 150, 50, key="gap", step=5),
            "forget_bias": ui.slider("Forget bias", 0.0, 6.0, 4.0, key="race-bias", step=0.5, format="%.1f"),
            "learning_rate": ui.scale("Learning rate", (0.001, 0.003, 0.01, 0.1, 1.0), 0.003, key="rate"),
            "steps": ui.scale("Steps", (100, 200, 500, 1000), 200, key="steps"),
            "clip": 1.0 if ui.toggle("Clip gradients", True, key="clip") else None,
        }
    gap = options["gap"]
    ui.note(
        f"A made-up task: read one of {', '.join(KEYS)}, then {gap} other letters, then say which came first."
    )
    work = partial(nlpviz.race_cells, names, **options)
    if result := ui.job("Start the race", work, key="race", picture=nlpviz.plot):
        ui.show(result, key="race")
        for name, lane in result.lanes.items():
            if lane.diverged:
                ui.error(f"{name} diverged. {lane.diverged}")
    elif not ui.result_of("race"):
        start = ui.call(nlpviz.gradients_before_race, names, gap=gap, forget_bias=options["forget_bias"])
        ui.show(start, key="start", height=320)
        ui.note("Before training: how much of the gradient gets back to the first letter. Who will win?")
