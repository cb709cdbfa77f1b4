"""Checking gradients, and following them."""

from functools import partial

import numpy as np
import plotly.graph_objects as go

from nlpviz.draw import Panels, Stepper, Table, lines
from nlpviz.draw.plot import draws
from nlpviz.draw.theme import CATEGORIES
from nlpviz.networks.figures.flow import fed_graph
from nlpviz.networks.notation import number, operand
from nlpviz.networks.traces import Descent, GradientCheck

MOST_CURVES = 8
MOST_NODES = 3000  # drawn over all the frames of a run


@draws(GradientCheck)
def check_errors(check: GradientCheck) -> go.Figure:
    """Too large a step measures the curvature too, and too small a step only rounding."""
    worst = np.argsort(-np.nan_to_num(check.errors[:, check.column(1e-5)]), kind="stable")[:MOST_CURVES]
    # A logarithmic axis has no place for 0. So the powers of ten are plotted, with a row for 0 set apart below.
    gaps = check.errors[np.sort(worst)]
    powers = np.log10(gaps, out=np.full(gaps.shape, np.nan), where=gaps > 0)
    drawn = powers[np.isfinite(powers)]
    low, high = (int(np.floor(drawn.min())), int(np.ceil(drawn.max()))) if drawn.size else (-16, 0)
    every = max(1, (high - low + 4) // 5)
    ticks = list(range(low, high + every, every))
    labels = [f"10<sup>{power}</sup>".replace("-", "−") for power in ticks]
    zero = low - 1.5 * every
    figure = lines(
        {check.inputs[k]: (check.sizes, row) for k, row in zip(np.sort(worst), powers, strict=True)},
        alt="The gap between finite differences and backpropagation, against the step size",
        x="step h",
        y="gap to backpropagation",
        title=f"The {MOST_CURVES} inputs with the largest gaps" if len(check.inputs) > MOST_CURVES else "",
        table={"step h": check.sizes} | {f"gap of {x}": check.errors[k] for k, x in enumerate(check.inputs)},
        height=320,
        xaxis={"type": "log", "exponentformat": "power"},
        yaxis={"tickvals": [zero, *ticks], "ticktext": ["exactly 0", *labels], "zeroline": False},
        showlegend=True,
    )
    for i, (curve, row) in enumerate(zip(figure.data, gaps, strict=True)):
        colour = CATEGORIES[i]
        curve.update(line_color=colour, customdata=row, hovertemplate="h = %{x:.0e}, gap %{customdata:.1e}")
        if (exact := check.sizes[row == 0]).size:
            ring = {"color": colour, "symbol": "circle-open", "size": 6 + 3 * i}
            figure.add_scatter(
                x=exact, y=np.full(exact.size, zero), mode="markers", marker=ring, name=curve.name,
                showlegend=False, hovertemplate="h = %{x:.0e}, gap 0",
            )  # fmt: skip
    return figure


@draws(GradientCheck, "table")
def check_table(check: GradientCheck, *, h: float = 1e-5) -> Table:
    k = check.column(h)
    columns = {
        "input": check.inputs,
        "backpropagation": [f"{value:.9g}" for value in check.analytic],
        "finite difference": ["undefined" if np.isnan(v) else f"{v:.9g}" for v in check.numeric[:, k]],
        "gap": [f"{error:.0e}" if error else "0" for error in check.errors[:, k]],
    }
    return Table(columns, "Each gradient by backpropagation and by a finite difference")


@draws(Descent)
def descent_curves(descent: Descent) -> Panels:
    graph, values = descent.passes[0].graph, np.array([trace.values for trace in descent.passes])
    t = np.arange(len(values))
    curves = partial(lines, x="step", height=220)
    output = curves({"output": (t, values[:, -1])}, alt="The output at each step", y="output")
    moving = {name: (t, values[:, graph.inputs[name]]) for name in descent.variables[:MOST_CURVES]}
    y = f"first {MOST_CURVES} variables" if len(descent.variables) > MOST_CURVES else "variables"
    table = {"step": t} | {f"variable {name}": values[:, graph.inputs[name]] for name in descent.variables}
    return Panels(
        [output, curves(moving, table=table, alt="The variables at each step", y=y, showlegend=True)]
    )


@draws(Descent, "steps")
def descent_stepper(descent: Descent) -> Stepper:
    """The graph at each step, or for a large graph at every few steps, with the update that follows."""
    graph, last = descent.passes[0].graph, len(descent.passes) - 1
    placeholders = set(graph.inputs) - set(descent.variables)
    shown = [*range(0, last, 1 + last * len(graph.nodes) // MOST_NODES), last]
    captions = []
    for t in shown:
        trace, updates = descent.passes[t], []
        for name in descent.variables[:2]:
            value, slope = float(trace.values[graph.inputs[name]]), float(trace.gradients[graph.inputs[name]])
            step = f"{number(value)} − {descent.rate:g} × {operand(slope)}"
            updates.append(f"{name} ← {step} = {number(value - descent.rate * slope)}")
        if len(descent.variables) > 2:
            updates.append("…")
        text = trace.fault.reason if trace.fault else ", ".join(updates)
        captions.append(f"Step {t}: {text or 'every input is a placeholder, so nothing moves'}")
    return Stepper([fed_graph(descent.passes[t], placeholders) for t in shown], captions, seconds=0.4)
