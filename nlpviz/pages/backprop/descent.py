"""Descent: the variables follow their gradients, while the placeholders are fed."""

from nlpviz import ui
from nlpviz.pages.backprop.inputs import Problem


def descent(problem: Problem) -> None:
    placeholders = problem.placeholders()
    with ui.settings():
        rate = ui.scale("Learning rate η", [0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1.0, 3.0], 0.1, key="rate")
        steps = ui.slider("Steps", 1, 100, 24, key="steps")
    first = problem.first_values()
    variables = {name: value for name, value in first.items() if name not in placeholders}
    fed = {name: problem.values[name] for name in placeholders}
    if unfed := [name for name in variables if len(problem.values.get(name, ())) > 1]:
        ui.note(f"Only a placeholder is fed a list, so these start at their first value: {', '.join(unfed)}.")
    run = ui.call(problem.graph.descend, variables, fed, rate=rate, steps=steps)
    ui.show(run, "steps", key="descent", picks_of={"step": problem.graph})
    if fault := run.passes[-1].fault:
        ui.note(f"Descent stopped at step {len(run.passes) - 1}. {fault.reason}.")
    else:
        _say_if_rising([trace.values[-1] for trace in run.passes], max(map(len, fed.values()), default=1))
    ui.show(run, key="curves")


def _say_if_rising(outputs: list[float], examples: int) -> None:
    """Compares the first round of the examples with the last."""
    first, last = sum(outputs[:examples]) / examples, sum(outputs[-examples:]) / examples
    if len(outputs) >= 2 * examples and last > first + 0.01 * abs(first) + 1e-9:
        what = "The output's mean over the examples" if examples > 1 else "The output"
        ui.note(f"{what} rose from {first:.3g} to {last:.3g}: the steps overshoot. Lower the learning rate.")
