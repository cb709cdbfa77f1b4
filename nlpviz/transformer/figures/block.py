"""A walk through one block: its diagram, beside the tensor at each step."""

import re

import numpy as np
import plotly.graph_objects as go

from nlpviz.draw import Canvas, Drawing, Panels, Stepper, heatmap, theme
from nlpviz.draw.plot import draws
from nlpviz.transformer.traces import BlockWalk, Stage

HEIGHT = 372
ROWS = 18  # the most tokens whose labels fit
NAMES = {"attention": "self-attention", "cross": "cross attention", "feed-forward": "feed-forward"}
STREAM, BRANCH = 46, 158  # the x of the residual stream, and of the sublayers beside it


@draws(BlockWalk)
def block_walk(walk: BlockWalk, first: int = 0) -> Stepper:
    """Each tensor shows as many tokens as can be labelled, from token `first` on."""
    frames = [
        Panels([_diagram(walk, stage), _tensor(stage, first)], widths=(1, 3.1)) for stage in walk.stages
    ]
    return Stepper(frames, [f"{stage.name}. {stage.reason}" for stage in walk.stages], seconds=2.0)


def _tensor(stage: Stage, first: int) -> go.Figure:
    rows, width = stage.values.shape
    first = max(min(first, rows - ROWS), 0)
    values, part = (
        stage.values[first : first + ROWS],
        f", rows {first + 1}–{first + ROWS}" if rows > ROWS else "",
    )
    figure = heatmap(
        values,
        alt=f"{stage.name}: {rows} tokens by {width} {stage.columns}s.",
        rows=stage.tokens[first : first + ROWS],
        x=stage.columns + ("s of each head" if stage.groups > 1 else ""),
        signed=bool(values.min() < 0),
        # In GPT-2 and BERT a few dimensions are so large that they would leave the rest blank.
        limit=1.0 if stage.columns == "key" else float(np.quantile(np.abs(values), 0.99)),
        title=f"{stage.equation}      ({rows} × {width:,}{part})",
        height=HEIGHT,
    )
    figure.layout.title.text = re.sub(r"_(\w)", r"<sub>\1</sub>", figure.layout.title.text)
    if stage.groups * stage.shared_by > 1:
        each, n = width / stage.groups, stage.shared_by
        word = "" if stage.groups > 8 else "head " if n == 1 else "heads "
        names = [f"{h + 1}" if n == 1 else f"{h * n + 1}–{h * n + n}" for h in range(stage.groups)]
        middles = [(h + 0.5) * each - 0.5 for h in range(stage.groups)]
        line = {"type": "line", "yref": "paper", "y0": 0, "y1": 1, "line": {"color": theme.GREY, "width": 2}}
        figure.layout.xaxis.update(tickvals=middles, ticktext=[word + name for name in names])
        figure.layout.shapes = [line | {"x0": x + each / 2, "x1": x + each / 2} for x in middles[:-1]]
    return figure


def _diagram(walk: BlockWalk, now: Stage) -> Drawing:
    """The residual stream runs down the left; each sublayer branches off it and is added back."""
    canvas, present = Canvas(), {stage.part for stage in walk.stages}
    norm = "RMS norm" if walk.design.rms else "layer norm"
    title = f"{walk.stack.title()} block {walk.layer + 1}"

    def look(part: str) -> tuple[str, str]:
        here = part == now.part
        return (theme.fade(theme.ORANGE, 0.3), theme.ORANGE) if here else (theme.PANEL, theme.LINE)

    def box(part: str, label: str, x: float, y: float) -> None:
        (fill, stroke), width = look(part), 90 if x == STREAM else 116
        place = x - width / 2, y - 11, width, 22
        canvas.box(*place, fill=theme.PAPER)  # hides the line behind it
        canvas.box(*place, label, fill=fill, stroke=stroke, size=14, bold=part == now.part)

    def circle(part: str, y: float, label: str = "+") -> None:
        (fill, stroke), thickness = look(part), 3 if part == now.part else 1.5
        canvas.circle(STREAM, y, 10, fill=theme.PAPER, stroke=None)
        canvas.circle(STREAM, y, 10, label, fill=fill, stroke=stroke, thickness=thickness)

    canvas.line((STREAM, 22), (STREAM, HEIGHT - 20), arrow=True, thickness=2.5)
    box("embedding", "embedding", STREAM, 12)
    added = [term for term in ("position", "segment") if term in present]
    for n, term in enumerate(added):
        y = 42 + 26 * (n - (len(added) - 1) / 2)
        canvas.line((BRANCH - 58, y), (STREAM + 11, 42), arrow=True)
        box(term, term, BRANCH, y)
    # Between the embeddings and this block lie the blocks below it, or the embeddings' own norm.
    between = f"blocks 1–{walk.layer}" if walk.layer > 1 else "block 1"
    if walk.layer == 0:
        between = norm if walk.design.normed_embeddings else ""
    if added or not between:
        circle("" if between else "input", 42, "+" if added else "x")
    if between:
        box("input", between, STREAM, 72)

    parts, top = [part for part in NAMES if part in present], 104 if between else 80
    room = (HEIGHT - 20 - top) / len(parts)
    for n, part in enumerate(parts):
        y, rise = top + n * room, min(42, room / 2.9)
        joins = y + (1.9 if walk.design.norm_first else 1) * rise
        canvas.line((STREAM, y), (BRANCH - 58, y), arrow=True)
        canvas.line((BRANCH, y), (BRANCH, joins), (STREAM + 11, joins), arrow=True)
        circle(f"{part} sum", joins)
        if walk.design.norm_first:
            box(f"{part} norm", norm, BRANCH, y)
            box(part, NAMES[part], BRANCH, y + rise)
        else:
            box(part, NAMES[part], BRANCH, y)
            box(f"{part} norm", norm, STREAM, y + 1.9 * rise)
    canvas.text(2, HEIGHT - 9, title, anchor="start", size=15, bold=True)
    return canvas.drawing(220, HEIGHT, alt=f"{title}, at the step “{now.name}”.", table={})
