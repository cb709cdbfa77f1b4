"""The Clipping tab: gradient descent at a cliff."""

import nlpviz
from nlpviz import ui
from nlpviz.recurrent.clipping import clipped, loss_and_gradient
from nlpviz.recurrent.traces import SOLVED, STARTS, Cliff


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
    result = ui.call(nlpviz.descend_cliff, rate=rate, threshold=threshold, start=(w, b))
    ui.note(_first_step(result))
    ui.show(result, key="cliff", solid=solid)
    ui.note(
        f"This start ends at J = {result.clipped.loss[-1]:.3f} with clipping and "
        f"{result.plain.loss[-1]:.3f} without. Of {STARTS} starts near it, "
        f"{result.clipped.solved:.0%} end under {SOLVED} with clipping, and {result.plain.solved:.0%} without."
    )


def _first_step(cliff: Cliff) -> str:
    w, b = cliff.clipped.w, cliff.clipped.b
    _, dw, db = loss_and_gradient(w[0], b[0])
    return (
        f"First step: g = {_pair(dw, db)}, with norm {cliff.clipped.gradient[0]:.3f}. After clipping it is "
        f"{_pair(*clipped(dw, db, cliff.threshold))}, so (w, b) becomes {_pair(w[1], b[1])}."
    )


def _pair(x: float, y: float) -> str:
    return f"({x:.3f}, {y:.3f})".replace("-", "−")
