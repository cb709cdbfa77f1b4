"""A walk through one block: its diagram, beside the tensor at each step."""

import re

import plotly.graph_objects as go

from nlpviz.draw import Canvas, Drawing, Panels, Stepper, heatmap, theme
from nlpviz.transformer.traces import BlockWalk, Stage

HEIGHT = 372
NAMES = {"attention": "self-attention", "cross": "cross attention", "feed-forward": "feed-forward"}


def block_walk(walk: BlockWalk) -> Stepper:
    frames = [Panels([_diagram(walk, stage), _tensor(stage)], widths=(1, 3.1)) for stage in walk.stages]
    return Stepper(frames, [f"{stage.name}. {stage.reason}" for stage in walk.stages], seconds=2.0)


def _tensor(stage: Stage) -> go.Figure:
    rows, width = stage.values.shape
    figure = heatmap(
        stage.values,
        alt=f"{stage.name}: {rows} tokens by {width} {stage.columns}s.",
        rows=stage.tokens,
        x=stage.columns + ("s of each head" if stage.groups > 1 else ""),
        signed=bool(stage.values.min() < 0),
        limit=None if stage.signed else 1.0,
        title=f"{stage.equation}      ({rows} × {width})",
        height=HEIGHT,
    )
    figure.layout.title.text = re.sub(r"_(\w)", r"<sub>\1</sub>", figure.layout.title.text)
    if stage.groups > 1:
        each = width / stage.groups
        middles = [(h + 0.5) * each - 0.5 for h in range(stage.groups)]
        line = {"type": "line", "yref": "paper", "y0": 0, "y1": 1, "line": {"color": theme.GREY, "width": 2}}
        figure.layout.xaxis.update(tickvals=middles, ticktext=[f"head {h + 1}" for h in range(stage.groups)])
        figure.layout.shapes = [line | {"x0": x + each / 2, "x1": x + each / 2} for x in middles[:-1]]
    return figure


def _diagram(walk: BlockWalk, now: Stage) -> Drawing:
    """The residual stream runs down the left; each sublayer branches off it and is added back."""
    canvas, stream = Canvas(), 40
    parts = [part for part in NAMES if any(stage.part == part for stage in walk.stages)]

    def look(part: str) -> tuple[str, str]:
        return (
            (theme.fade(theme.ORANGE, 0.3), theme.ORANGE) if part == now.part else (theme.PANEL, theme.LINE)
        )

    def box(part: str, label: str, x: float, y: float, width: float) -> None:
        fill, stroke = look(part)
        canvas.box(x, y - 12, width, 24, label, fill=fill, stroke=stroke, size=14, bold=part == now.part)

    def plus(part: str, y: float) -> None:
        fill, stroke = look(part)
        canvas.circle(stream, y, 11, fill=theme.PAPER, stroke=None)
        canvas.circle(stream, y, 11, "+", fill=fill, stroke=stroke, thickness=3 if part == now.part else 1.5)

    canvas.line((stream, 26), (stream, HEIGHT - 22), arrow=True, thickness=2.5)
    box("embedding", "embedding", 1, 14, 90)
    canvas.line((96, 46), (stream + 11, 46), arrow=True)
    box("position", "position", 96, 46, 118)
    plus("input", 46)
    room = (HEIGHT - 108) / len(parts)
    for n, part in enumerate(parts):
        top, rise = 88 + n * room, min(44, room / 2.8)
        canvas.line((stream, top), (96, top), arrow=True)
        canvas.line((155, top), (155, top + 1.9 * rise), (stream + 11, top + 1.9 * rise), arrow=True)
        for name, label, y in ((f"{part} norm", "layer norm", top), (part, NAMES[part], top + rise)):
            canvas.box(96, y - 12, 118, 24, fill=theme.PAPER)
            box(name, label, 96, y, 118)
        plus(f"{part} sum", top + 1.9 * rise)
    canvas.text(2, HEIGHT - 10, walk.title, anchor="start", size=15, bold=True)
    return canvas.drawing(220, HEIGHT, alt=f"{walk.title}, at the step “{now.name}”.", table={})
