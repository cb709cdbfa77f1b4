"""One verdict: how it moved, which words carried it, and the states behind it."""

from collections.abc import Mapping
from difflib import SequenceMatcher

import numpy as np
import plotly.graph_objects as go

from nlpviz.draw import Canvas, Mark, Panels, Span, chart, flow, heatmap, literals, text_width, theme, ticks
from nlpviz.draw.plot import draws
from nlpviz.sentiment.traces import Verdict

MOST_TOKENS = 400  # in running text
DIRECTIONS = ("Forward LSTM →", "← Backward LSTM")


def in_words(p: float) -> str:
    return f"{'Positive' if p > 0.5 else 'Negative'}: P(positive) = {p:.3f}"


def _dial(canvas: Canvas, p: float, y: float) -> None:
    """The verdict in words, beside a needle on a scale from 0 to 1."""
    canvas.text(2, y, in_words(p), size=22, bold=True, anchor="start")
    left, cell = 490, 9
    canvas.vector(left, y - 7, np.linspace(-1, 1, 40), cell=(cell, 14))
    canvas.text(left - 8, y, "negative", size=15, colour=theme.MUTED, anchor="end")
    canvas.text(left + 40 * cell + 8, y, "positive", size=15, colour=theme.MUTED, anchor="start")
    canvas.box(left + 40 * cell * p - 2.5, y - 14, 5, 28, fill=theme.INK, radius=2)


def _words(trace: Verdict, limit: float, outlined: set[int]) -> list[Span]:
    spans = [
        Span(
            token,
            theme.shade(0.8 * effect, limit),
            f"{effect:+z.1f}" + (" unk" if trace.unknown[t] else ""),
            theme.INK if t in outlined else None,
            Mark(pick=t, tip=f"z falls by {effect:.3f} when this word is hidden"),
        )
        for t, (token, effect) in enumerate(zip(trace.tokens[:MOST_TOKENS], trace.occlusion, strict=False))
    ]
    if (more := len(trace.tokens) - MOST_TOKENS) > 0:
        spans.append(Span(f"and {more:,} more tokens, read but not shown", theme.PANEL))
    return spans


def _limit(*traces: Verdict) -> float:
    return max(float(max(np.abs(trace.occlusion).max(), 1 / trace.passages)) for trace in traces)


@draws(Verdict)
def verdict_view(trace: Verdict, *, chosen: int | None = None) -> Panels:
    """The verdict, and each word over what it adds to z. A click reports a word's position."""
    canvas = Canvas()
    _dial(canvas, trace.probability, 16)
    spans = _words(trace, _limit(trace), set() if chosen is None else {chosen})
    bottom = flow(canvas, spans, 2, 42, theme.WIDTH - 4, size=19)
    table = {"token": trace.tokens, "occlusion": trace.occlusion, "gradient": trace.gradient}
    words = canvas.drawing(theme.WIDTH, bottom, alt=in_words(trace.probability), table=table)
    return Panels([words, verdict_curves({"verdict": trace})], stacked=True)


def verdict_curves(traces: Mapping[str, Verdict], height: int = 280) -> go.Figure:
    """P(positive) if the text stopped after each word. Several texts carry their words on the points."""
    alone, longest = len(traces) == 1, max(len(trace.tokens) for trace in traces.values())
    mode = "lines" if longest > 70 else "lines+markers" if alone or longest > 16 else "lines+markers+text"
    highest = max(trace.z for trace in traces.values())
    curves = [
        go.Scatter(
            x=np.arange(len(trace.tokens)) + (0 if alone else 1),
            y=trace.so_far,
            name=name,
            mode=mode,
            text=literals(trace.tokens),
            textposition="top center" if trace.z == highest else "bottom center",
            cliponaxis=False,
            line={"color": theme.GREY if alone else (theme.GREEN, theme.PINK)[i % 2], "width": 2.5},
            line_dash="dash" if i else "solid",
            marker={"size": 10}
            | ({"color": [theme.BLUE if p > 0.5 else theme.ORANGE for p in trace.so_far]} if alone else {}),
            hovertemplate="after “%{text}”: %{y:.3f}<extra></extra>",
        )
        for i, (name, trace) in enumerate(traces.items())
    ]
    named = ticks(next(iter(traces.values())).tokens) if alone else {}
    widest = max(text_width(token, 15) for token in named.get("ticktext", [""]))
    angle = -45 if longest * widest > theme.WIDTH - 120 else 0
    room = 0.06 if alone else 0.16
    return chart(
        *curves,
        alt="The verdict after each word.",
        x="" if named else "words read",
        y="P(positive) so far",
        height=height,
        xaxis=named | {"tickangle": angle, "showgrid": False, "zeroline": False},
        yaxis={"range": [-room, 1 + room], "tickvals": [0, 0.5, 1], "zeroline": False},
    )


@draws(Verdict, "importance")
def importance_bars(trace: Verdict) -> go.Figure:
    """Each word's effect on z, measured by hiding it and estimated by the gradient."""
    methods = {"occlusion": (trace.occlusion, theme.GREEN, ""), "gradient": (trace.gradient, theme.PINK, "/")}
    columns = [
        go.Bar(
            x=np.arange(len(effects)),
            y=effects,
            name=name,
            marker={"color": colour, "pattern": {"shape": pattern, "fillmode": "overlay", "fgopacity": 0.35}},
            hovertext=literals(trace.tokens),
            hovertemplate=f"%{{hovertext}}: %{{y:+.3f}} by {name}<extra></extra>",
        )
        for name, (effects, colour, pattern) in methods.items()
    ]
    named = ticks(trace.tokens)
    alt = "Each word's importance by occlusion and by gradient."
    x, y = "" if named else "word", "adds to z (above 0: positive)"
    return chart(*columns, alt=alt, x=x, y=y, height=390, xaxis=named)


@draws(Verdict, "states")
def state_maps(trace: Verdict, *, layer: int = -1) -> Panels:
    """Each direction's states, with units that move alike side by side."""
    maps = []
    for title, h in zip(DIRECTIONS, trace.states[layer, :, :MOST_TOKENS], strict=True):
        order = np.argsort(np.linalg.svd(h, full_matrices=False).Vh[0])  # along the main direction of change
        part = f" (first {MOST_TOKENS})" if len(trace.tokens) > MOST_TOKENS else ""
        figure = heatmap(
            h.T[order],
            rows=[f"unit {unit}" for unit in order],
            columns=trace.tokens[:MOST_TOKENS],
            alt=f"Hidden states. {title}.",
            y="units, sorted",
            value="h",
            signed=True,
            limit=1,
            title=title + part,
            height=410,
            xaxis={"tickfont": {"size": 13}},
            yaxis={"showticklabels": False},
        )
        maps.append(figure)
    return Panels(maps)


@draws(Verdict, "edit")
def comparison(original: Verdict, *, edited: Verdict) -> Panels:
    """Two texts on one scale, with the words that differ outlined."""
    blocks = SequenceMatcher(None, original.tokens, edited.tokens).get_matching_blocks()
    shared = {
        "original": {block.a + t for block in blocks for t in range(block.size)},
        "edited": {block.b + t for block in blocks for t in range(block.size)},
    }
    traces, rows = {"original": original, "edited": edited}, list[tuple]()
    canvas, y, limit = Canvas(), 0.0, _limit(original, edited)
    for name, trace in traces.items():
        changed = set(range(len(trace.tokens))) - shared[name]
        _dial(canvas, trace.probability, y + 16)
        y = flow(canvas, _words(trace, limit, changed), 2, y + 36, theme.WIDTH - 4, size=18) + 4
        rows += [(name, trace.probability, *word) for word in zip(trace.tokens, trace.occlusion, strict=True)]
    table = dict(zip(("text", "P(positive)", "token", "occlusion"), zip(*rows, strict=True), strict=True))
    alt = f"The edit moves P(positive) from {original.probability:.2f} to {edited.probability:.2f}."
    words = canvas.drawing(theme.WIDTH, y, alt=alt, table=table)
    return Panels([words, verdict_curves(traces, height=270)], stacked=True)
