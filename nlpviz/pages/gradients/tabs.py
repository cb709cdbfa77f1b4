"""The tabs of the gradients page."""

from functools import partial
from typing import Any

from nlpviz import ui
from nlpviz.recurrent import race as racing
from nlpviz.recurrent.cells import ACTIVATIONS
from nlpviz.recurrent.clipping import cliff
from nlpviz.recurrent.figures import gradients as figures
from nlpviz.recurrent.figures.cliff import cliff_view
from nlpviz.recurrent.figures.gates import visible
from nlpviz.recurrent.reading import BUNDLED
from nlpviz.recurrent.tasks import KEYS
from nlpviz.recurrent.through_time import INITIALISATIONS, LONGEST, UNITS, gradient_flow, reach
from nlpviz.recurrent.traces import CELL_NAMES, SOLVED, STARTS, GradientFlow, Reach

EXAMPLES = {
    "A name": "There was nobody in the room but my friend Mr. Sherlock H",
    "A closing quote": 'She looked up and said, "I do not know what you mean by that."',
}


def _untrained(*, gated: bool = True) -> dict[str, Any]:
    """Controls for the untrained cells, as the arguments of `gradient_flow`."""
    with ui.row(gap="large"):
        options: dict[str, Any] = {
            "scale": ui.slider("Weight scale", 0.2, 4.0, 1.0, key="scale", step=0.1, format="%.1f"),
            "forget_bias": ui.slider(
                "Forget bias", -2.0, 6.0, 3.0, key="bias", step=0.5, format="%.1f", disabled=not gated
            ),
            "length": ui.slider("Length", 5, LONGEST, 60, key="length", step=5),
        }
    with ui.settings():
        options["activation"] = ui.choice("Vanilla cell's activation", list(ACTIVATIONS), key="activation")
        options["init"] = ui.select("Recurrent matrix", INITIALISATIONS, key="init")
        options["seed"] = ui.number("Seed", 0, 999, 0, key="seed")
    return options


def _flows(cells: list[str], options: dict[str, Any]) -> list[GradientFlow]:
    return [gradient_flow(cell, **options) for cell in cells]


def _code(options: dict[str, Any]) -> str:
    return ", ".join(f"{name}={value!r}" for name, value in options.items())


def _died(flows: list[GradientFlow]) -> None:
    for flow in flows:
        if not flow.gradient[-1]:
            k = int((flow.gradient == 0).argmax())
            ui.note(
                f"{CELL_NAMES[flow.cell]}: the gradient is exactly zero from {k} steps back, so its line ends."
            )


def through_time() -> None:
    options = _untrained()
    cells = list(CELL_NAMES)
    flows = ui.cached(_flows, cells, options)
    ui.show(
        ui.cached(figures.gradient_lines, flows),
        on_pick=lambda pick: ui.remember(view="Jacobians", cell=cells[pick.trace], k=pick.row),
    )
    factors = ", ".join(f"{CELL_NAMES[flow.cell]} ×{flow.factor:.2f}" for flow in flows)
    ui.note(f"Untrained, {UNITS} units. Each step back, on average: {factors}.")
    _died(flows)
    ui.python(f"""
        from nlpviz.recurrent.figures.gradients import gradient_lines
        from nlpviz.recurrent.through_time import gradient_flow

        gradient_lines([gradient_flow(cell, {_code(options)}) for cell in {cells!r}])
    """)


def jacobians() -> None:
    with ui.settings():
        cell = ui.select("Cell", CELL_NAMES, key="cell")
    options = _untrained(gated=cell != "rnn")
    (flow,) = ui.cached(_flows, [cell], options)
    k = min(max(ui.setting("k", options["length"]), 1), options["length"])
    ui.show(
        figures.jacobian_view(flow),
        key="jacobians",
        on_pick=lambda pick: ui.remember(k=pick.x if pick.panel == 0 else None),
    )
    ui.note(
        f"{CELL_NAMES[cell]}, {k} steps back: the gradient's norm is {flow.gradient[k]:.3g}, and can be at most the "
        f"product of the {k} Jacobian norms, {flow.jacobian[:k].prod():.3g}. Click a step for its numbers."
    )
    _died([flow])
    ui.python(f"""
        from nlpviz.recurrent.figures.gradients import jacobian_view
        from nlpviz.recurrent.through_time import gradient_flow

        jacobian_view(gradient_flow({cell!r}, {_code(options)}))
    """)


def _reaches(text: str) -> list[Reach]:
    return [reach(text, name) for name in BUNDLED]


def trained() -> None:
    whole = ui.text_source(EXAMPLES)
    text = whole[-figures.REACH :]
    for name in BUNDLED.values():
        ui.model(name)
    ui.show(figures.reach_view(ui.cached(_reaches, text)), key="reach")
    part = f" Only the last {len(text)} characters are read." * (len(whole) > len(text))
    ui.note(
        f"The gates page's models read up to the last character, and J is their surprise at “{visible(text[-1])}”. "
        f"Bluer characters sway it more.{part}"
    )
    ui.python(f"""
        from nlpviz.recurrent.figures.gradients import reach_view
        from nlpviz.recurrent.through_time import reach

        text = {text!r}
        reach_view([reach(text, "lstm"), reach(text, "gru")])
    """)


def clipping() -> None:
    with ui.row(gap="large"):
        rate = ui.scale("Learning rate", (0.1, 0.2, 0.5, 1.0, 2.0), 1.0, key="descent")
        threshold = ui.scale(
            "Clip the gradient's norm at", (0.02, 0.05, 0.1, 0.2, 0.5, 1.0, 5.0), 0.1, key="threshold"
        )
    with ui.settings():
        w = ui.slider("Start: weight w", 4.2, 5.7, 5.0, key="w", step=0.05)
        b = ui.slider("Start: bias b", -2.8, -1.6, -2.0, key="b", step=0.05)
        solid = ui.toggle("In three dimensions", key="solid")
    result = ui.cached(cliff, rate=rate, threshold=threshold, start=(w, b))
    ui.show(cliff_view(result, solid=solid), key="cliff")
    ui.note(
        f"One unit learns its w and b. This start ends at J = {result.clipped.loss[-1]:.3f} with clipping and "
        f"{result.plain.loss[-1]:.3f} without. Of {STARTS} starts near it, "
        f"{result.clipped.solved:.0%} and {result.plain.solved:.0%} end under {SOLVED}."
    )
    ui.python(f"""
        import nlpviz
        from nlpviz.recurrent.clipping import cliff

        nlpviz.plot(cliff(rate={rate}, threshold={threshold}, start={(w, b)}), solid={solid})
    """)


def race() -> None:
    with ui.settings():
        names = ui.choices("Contenders", list(racing.CONTENDERS), key="contenders", default=racing.USUAL)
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
    work = partial(racing.race, names, **options)
    result = ui.job(
        "Start the race", lambda report: work(report=report), key="race", picture=figures.race_view
    )
    if result:
        ui.show(figures.race_view(result), key="race")
        for name, lane in result.lanes.items():
            if lane.diverged:
                ui.error(f"{name} diverged. {lane.diverged}")
    elif not ui.result_of("race"):
        _before_the_race(names, options)
    ui.python(f"""
        import nlpviz
        from nlpviz.recurrent.race import race

        nlpviz.plot(race({names!r}, {_code(options)}))
    """)


def _before_the_race(names: list[str], options: dict[str, Any]) -> None:
    flows = ui.cached(racing.first_gradients, names, gap=options["gap"], forget_bias=options["forget_bias"])
    ui.show(figures.norm_lines(flows, height=320), key="start")
    ui.note("Before training: how much of the gradient gets back to the first letter. Who will win?")
