"""Gradients through time, and the race."""

from dataclasses import replace

import numpy as np
import plotly.graph_objects as go

from nlpviz.draw import Figure, Panels, chart, lines, painted_text, theme
from nlpviz.draw.plot import draws
from nlpviz.recurrent.traces import CELL_NAMES, GradientFlow, GradientNorms, Race, Reach

BACK = "distance k (steps back from the loss)"
PAINTED = 300  # the last characters of a text, where nearly all the gradient is


@draws(GradientNorms)
def norm_lines(gradients: GradientNorms, *, height: int = 380) -> go.Figure:
    """Gradient norms against distance. A click reports the curve as `.trace` and k as `.row`."""
    norms = gradients.norms
    powers = np.log10([1, *(g for norm in norms.values() for g in norm if g > 0)])
    low, high = np.floor(powers.min()), np.ceil(powers.max())
    figure = lines(
        {name: (np.arange(len(norm)), norm) for name, norm in norms.items()},
        alt="The norm of the gradient against the number of steps that it has travelled back.",
        x=BACK,
        y="gradient's norm ‖∂J/∂s‖",
        log=True,
        height=height,
        showlegend=True,
        yaxis={"range": (low - 0.1, high + 0.1), "dtick": max((high - low) // 6, 1)},
    )
    for trace, norm in zip(figure.data, norms.values(), strict=True):
        trace.line.color = _colour(trace.name)
        # Arrays travel in single precision, which ends near 1e±38. A gradient of zero has no logarithm.
        trace.y = [g if g > 0 else None for g in norm.tolist()]
    return figure


@draws(GradientFlow)
def flow_line(flow: GradientFlow) -> go.Figure:
    return norm_lines(GradientNorms({CELL_NAMES[flow.cell]: flow.gradient}))


def _colour(name: str) -> str:
    """Each cell keeps one colour in every chart."""
    return dict(zip(CELL_NAMES.values(), theme.CATEGORIES, strict=False)).get(name, theme.RED)


@draws(GradientFlow, "jacobians")
def jacobian_view(flow: GradientFlow) -> Panels:
    """What each step can do to a gradient and what it did, beside the recurrent matrix's eigenvalues."""
    k = np.arange(1, len(flow.gradient))
    with np.errstate(invalid="ignore", divide="ignore"):
        did = flow.gradient[1:] / flow.gradient[:-1]
    stretch = lines(
        {"at most: Jacobian norm ‖∂sₜ/∂sₜ₋₁‖": (k, flow.jacobian), "what it did": (k, did)},
        alt="Each step's Jacobian norm, and the factor by which the gradient really changed.",
        x=BACK,
        y="factor on the gradient's norm",
        height=350,
        shapes=[_level(1)],
        yaxis={"rangemode": "tozero"},
    )
    rho = flow.spectral_radius
    reach = 1.12 * max(rho, 1)
    circles = [
        {"type": "circle", "x0": -r, "y0": -r, "x1": r, "y1": r, "line": {"color": colour, "dash": dash}}
        for r, colour, dash in ((1, theme.GREY, "solid"), (rho, theme.BLUE, "dot"))
    ]
    spectrum = chart(
        go.Scatter(x=flow.eigenvalues.real, y=flow.eigenvalues.imag, mode="markers", name="eigenvalue"),
        alt=f"The recurrent matrix's eigenvalues round the unit circle; the spectral radius is {rho:.2f}.",
        title=f"Eigenvalues of W: radius ρ = {rho:.2f}",
        x="real part",
        y="imaginary part",
        height=350,
        shapes=circles,
        xaxis={"range": (-reach, reach), "constrain": "domain"},
        yaxis={"range": (-reach, reach), "scaleanchor": "x", "constrain": "domain"},
    )
    return Panels([stretch, spectrum], (5, 3))


@draws(Reach)
def reach_view(reach: Reach) -> Panels:
    """The text shaded by the gradient that reaches each character, above the gradient that reaches each state."""
    texts: list[Figure] = []
    read = list(reach.text[:-1])
    for name, norms in reach.to_inputs.items():
        shares = norms[::-1] / (norms.max() or 1)
        value = f"{name}: ‖∂J/∂x‖ at each character, as a share of its largest"
        alt = f"The text shaded by the gradient that reaches each character in the {name}."
        painted = painted_text(read[-PAINTED:], shares[-PAINTED:], alt=alt, value=value, characters=True)
        texts.append(replace(painted, table={"token": read, value: shares}))
    return Panels([*texts, norm_lines(GradientNorms(reach.to_states), height=250)], stacked=True)


@draws(Race)
def race_view(race: Race) -> go.Figure:
    series = {
        (f"{name} (diverged)" if lane.diverged else name): (lane.steps, lane.accuracy)
        for name, lane in race.lanes.items()
    }
    place = {"xref": "paper", "x": 1, "y": race.chance, "yshift": -22}
    figure = lines(
        series,
        alt=f"Accuracy against training step, for cells that must carry a letter across {race.gap} others.",
        x="training step",
        y=f"accuracy across a gap of {race.gap}",
        height=330,
        shapes=[_level(race.chance)],
        annotations=[{"text": "guessing", **place, "showarrow": False}],
        yaxis={"range": (0, 1.04)},
        showlegend=True,
    )
    for trace, name in zip(figure.data, race.lanes, strict=True):
        trace.line.color = _colour(name)
    return figure


def _level(y: float) -> dict[str, object]:
    line = {"color": theme.GREY, "width": 1}
    return {"type": "line", "xref": "paper", "x0": 0, "x1": 1, "y0": y, "y1": y, "line": line}
