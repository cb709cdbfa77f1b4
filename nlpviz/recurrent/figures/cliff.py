"""Gradient descent at the cliff, with and without clipping."""

import numpy as np
import plotly.graph_objects as go

from nlpviz.draw import Panels, chart, lines, theme
from nlpviz.draw.plot import draws
from nlpviz.recurrent.traces import Cliff, Descent, Floats

ALT = "The loss surface has a cliff. Two paths of gradient descent, one of them clipped, approach it."
HEIGHT = 350


@draws(Cliff)
def cliff_view(cliff: Cliff, *, solid: bool = False) -> Panels:
    """Both descents on the loss surface, from above or as a `solid`, beside the size of each step and the loss."""
    runs = {"not clipped": (cliff.plain, theme.RED), "clipped": (cliff.clipped, theme.GREEN)}
    steps = np.arange(len(cliff.plain.w))
    strides = {name: (steps[:-1], np.hypot(np.diff(d.w), np.diff(d.b))) for name, (d, _) in runs.items()}
    losses = {name: (steps, d.loss) for name, (d, _) in runs.items()}
    table = {"step": steps[:-1], **{f"{name}: step length": y for name, (_, y) in strides.items()}}
    half = HEIGHT // 2 - 4
    curves = [
        lines(strides, alt="The length of each step.", y="step length", height=half, table=table),
        lines(losses, alt="The loss at each step.", x="step", y="loss J", height=half, showlegend=False),
    ]
    for figure in curves:
        for trace in figure.data:
            trace.line.color = runs[trace.name][1]
    surface = (_solid if solid else _from_above)(cliff, runs)
    return Panels([surface, Panels(curves, stacked=True)], (3, 2))


def _path(cliff: Cliff, descent: Descent) -> tuple[Floats, str]:
    """Points (w, b, J), and what became of it. A step that leaves the picture is drawn as far as its edge."""
    points = np.stack([descent.w, descent.b, descent.loss], 1)
    low, high = np.array([cliff.w[0], cliff.b[0], -1]), np.array([cliff.w[-1], cliff.b[-1], 2])
    outside = np.flatnonzero(((points < low) | (points > high)).any(1))
    if not len(outside) or not (n := outside[0]):
        return points, "end"
    line = np.linspace(points[n - 1], points[n], 2000)
    edge = line[((line >= low) & (line <= high)).all(1)][-1]
    return np.vstack([points[:n], edge]), f"to ({points[n, 0]:.1f}, {points[n, 1]:.1f})"


def _from_above(cliff: Cliff, runs: dict[str, tuple[Descent, str]]) -> go.Figure:
    surface = go.Heatmap(
        x=cliff.w,
        y=cliff.b,
        z=cliff.loss.astype(np.float32),
        zsmooth="fast",
        colorscale=theme.SEQUENTIAL,
        colorbar={"title": {"text": "loss J", "side": "right"}, "thickness": 12, "outlinewidth": 0},
        hovertemplate="w %{x:.2f}, b %{y:.2f}: J = %{z:.3f}<extra></extra>",
    )
    start = {"x": cliff.plain.w[0], "y": cliff.plain.b[0], "ax": 30, "ay": -25}
    traces, labels = [], [{**start, "text": "start", "arrowcolor": theme.GREY}]
    for name, (descent, colour) in runs.items():
        points, fate = _path(cliff, descent)
        w, b, _ = points.T
        line = {"color": colour, "width": 2}
        true_w, true_b = descent.w[: len(w)], descent.b[: len(w)]  # the axes cut off a step that leaves
        traces.append(
            go.Scatter(x=true_w, y=true_b, name=name, mode="lines+markers", line=line, marker={"size": 4})
        )
        inwards = {
            "ax": 0 if fate == "end" else 90 * np.sign(cliff.w.mean() - w[-1]),
            "ay": 28 if b[-1] > cliff.b[-15] else 60,
        }
        labels.append({"x": w[-1], "y": b[-1], "text": f"{name}: {fate}", "arrowcolor": colour, **inwards})
    axes = {
        f"{letter}axis": {"range": values[[0, -1]].tolist(), "showgrid": False}
        for letter, values in (("x", cliff.w), ("y", cliff.b))
    }
    options = {"x": "weight w", "y": "bias b", "annotations": labels, "showlegend": False}
    return chart(surface, *traces, alt=ALT, height=HEIGHT, **options, **axes)  # type: ignore[arg-type]


def _solid(cliff: Cliff, runs: dict[str, tuple[Descent, str]]) -> go.Figure:
    surface = go.Surface(
        x=cliff.w,
        y=cliff.b,
        z=cliff.loss.astype(np.float32),
        colorscale=[[0, "#dbe9f8"], [1, theme.BLUE]],
        lighting={"ambient": 0.9, "diffuse": 0.25},
        showscale=False,
    )
    paths, table = [], dict[str, Floats]()  # the CSV needs the true J, since paths are drawn a little higher
    for name, (descent, colour) in runs.items():
        w, b, J = _path(cliff, descent)[0].T
        line, marker = {"color": colour, "width": 4}, {"size": 2, "color": colour}
        paths.append(go.Scatter3d(x=w, y=b, z=J + 0.008, name=name, line=line, marker=marker))
        table |= {f"{name}: w": descent.w, f"{name}: b": descent.b, f"{name}: J": descent.loss}
    table |= {
        "surface: b": cliff.b,
        **{f"J at w = {w:.3f}": J for w, J in zip(cliff.w, surface.z.T, strict=True)},
    }
    titles = {"xaxis": "weight w", "yaxis": "bias b", "zaxis": "loss J"}
    scene = {axis: {"title": {"text": title}, "nticks": 4} for axis, title in titles.items()}
    camera = {"eye": {"x": 1.6, "y": 1.1, "z": 0.65}, "center": {"x": 0, "y": 0, "z": -0.2}}
    view = {**scene, "camera": camera, "aspectratio": {"x": 1.2, "y": 1.2, "z": 0.6}}
    return chart(
        surface, *paths, alt=ALT, height=HEIGHT, table=table, scene=view, showlegend=False, font={"size": 13}
    )
