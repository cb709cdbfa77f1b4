"""One verdict: how it moved, which words carried it, and the states behind it."""

from collections.abc import Mapping
from difflib import SequenceMatcher

import numpy as np
import plotly.graph_objects as go

from nlpviz.draw import Canvas, Mark, Panels, Span, chart, flow, heatmap, literals, text_width, theme, ticks
from nlpviz.draw.plot import draws
from nlpviz.sentiment.traces import WEAK, Verdict

MOST_TOKENS, MOST_BARS, MOST_STATES = 400, 50, 28  # drawn at once: in running text, as bars, and as states
DIRECTIONS = ("Forward LSTM →", "← Backward LSTM")


def in_words(p: float) -> str:
    side = "positive" if p > 0.5 else "negative"
    return f"{f'Weakly {side}' if max(p, 1 - p) < WEAK else side.capitalize()}: P(positive) = {p:.3f}"


def window(trace: Verdict, size: int, around: int | None = None) -> slice:
    """`size` tokens round a position: by default, that of the most important word."""
    middle = int(np.abs(trace.occlusion).argmax()) if around is None else around
    start = max(min(middle - size // 2, len(trace.tokens) - size), 0)
    return slice(start, min(start + size, len(trace.tokens)))


def _part(trace: Verdict, shown: slice) -> str:
    is_whole = shown.stop - shown.start == len(trace.tokens)
    return "" if is_whole else f"tokens {shown.start + 1:,} to {shown.stop:,} of {len(trace.tokens):,}"


def _dial(canvas: Canvas, p: float, y: float) -> None:
    """The verdict in words, beside a needle on a scale from 0 to 1."""
    canvas.text(2, y, in_words(p), size=22, bold=True, anchor="start")
    left, cell = 490, 9
    canvas.vector(left, y - 7, np.linspace(-1, 1, 40), cell=(cell, 14))
    canvas.text(left - 8, y, "negative", size=15, colour=theme.MUTED, anchor="end")
    canvas.text(left + 40 * cell + 8, y, "positive", size=15, colour=theme.MUTED, anchor="start")
    canvas.box(left + 40 * cell * p - 2.5, y - 14, 5, 28, fill=theme.INK, radius=2)


def _words(trace: Verdict, limit: float, outlined: set[int], around: int | None) -> list[Span]:
    shown = window(trace, MOST_TOKENS, around)
    decimals = 1 if limit >= 1 else 2 if limit >= 0.1 else 3  # a word counts for less in a longer text
    spans = [
        Span(
            trace.tokens[t],
            theme.shade(0.8 * effect, limit),
            (f"{effect:+.{decimals}f}" if round(effect, decimals) else f"{0:.{decimals}f}")
            + (" unk" if trace.unknown[t] else ""),
            theme.INK if t in outlined else None,
            Mark(pick=t, tip=f"z falls by {effect:.3f} when this word is hidden"),
        )
        for t, effect in enumerate(trace.occlusion[shown], shown.start)
    ]
    part = _part(trace, shown)
    return [Span(f"All is read; {part} are shown:", theme.PANEL), *spans] if part else spans


def _limit(*traces: Verdict) -> float:
    return max(float(max(np.abs(trace.occlusion).max(), 1 / trace.passages)) for trace in traces)


@draws(Verdict)
def verdict_view(trace: Verdict, *, chosen: int | None = None) -> Panels:
    """The verdict, and each word over what it adds to z. A click reports a word's position."""
    canvas = Canvas()
    _dial(canvas, trace.probability, 16)
    spans = _words(trace, _limit(trace), set() if chosen is None else {chosen}, chosen)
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
def importance_bars(trace: Verdict, *, around: int | None = None) -> go.Figure:
    """Each word's effect on z, by hiding it and by the gradient. A long text is drawn `around` one position."""
    shown = window(trace, MOST_BARS, around)
    methods = {"occlusion": (trace.occlusion, theme.GREEN, ""), "gradient": (trace.gradient, theme.PINK, "/")}
    columns = [
        go.Bar(
            x=np.arange(shown.stop - shown.start),
            y=effects[shown],
            name=name,
            marker={"color": colour, "pattern": {"shape": pattern, "fillmode": "overlay", "fgopacity": 0.35}},
            hovertext=literals(trace.tokens[shown]),
            hovertemplate=f"%{{hovertext}}: %{{y:+.3f}} by {name}<extra></extra>",
        )
        for name, (effects, colour, pattern) in methods.items()
    ]
    alt = "Each word's importance by occlusion and by gradient."
    x, y = _part(trace, shown), "adds to z (above 0: positive)"
    table = {"token": trace.tokens, "occlusion": trace.occlusion, "gradient": trace.gradient}
    return chart(*columns, alt=alt, x=x, y=y, height=390, xaxis=ticks(trace.tokens[shown]), table=table)


@draws(Verdict, "states")
def state_maps(trace: Verdict, *, layer: int = -1, around: int | None = None) -> Panels:
    """Each direction's states, with units that move alike side by side. A long text is drawn `around` one position."""
    maps, shown = [], window(trace, MOST_STATES, around)
    for title, h in zip(DIRECTIONS, trace.states[layer], strict=True):
        order = np.argsort(np.linalg.svd(h, full_matrices=False).Vh[0])  # along the main direction of change
        table = {"token": trace.tokens, **{f"unit {unit}": states for unit, states in enumerate(h.T)}}
        figure = heatmap(
            h[shown].T[order],
            rows=[f"unit {unit}" for unit in order],
            columns=trace.tokens[shown],
            alt=f"Hidden states. {title}.",
            x=_part(trace, shown),
            y="units, similar ones together",
            value="h",
            signed=True,
            limit=1,
            title=title,
            table=table if _part(trace, shown) else None,
            height=410,
            xaxis={"tickfont": {"size": 13}},
            yaxis={"showticklabels": False},
        )
        maps.append(figure)
    return Panels(maps)


def _differences(a: tuple[str, ...], b: tuple[str, ...]) -> tuple[set[int], set[int]]:
    """The positions in each text of the words that the other lacks."""
    start = _shared_start(a, b)
    end = _shared_start(a[start:][::-1], b[start:][::-1])
    a, b = a[start : len(a) - end], b[start : len(b) - end]
    # In a long text difflib skips common words to save time, and so may call them changed.
    edits = SequenceMatcher(None, a, b, autojunk=len(a) > 1000).get_opcodes()
    spans = [(range(i, j), range(k, m)) for kind, i, j, k, m in edits if kind != "equal"]
    return {start + t for old, _ in spans for t in old}, {start + t for _, new in spans for t in new}


def _shared_start(a: tuple[str, ...], b: tuple[str, ...]) -> int:
    return next((t for t, (x, y) in enumerate(zip(a, b, strict=False)) if x != y), min(len(a), len(b)))


@draws(Verdict, "edit")
def comparison(original: Verdict, *, edited: Verdict) -> Panels:
    """Two texts on one scale, with the words that differ outlined."""
    changed = dict(zip(("original", "edited"), _differences(original.tokens, edited.tokens), strict=True))
    traces, rows = {"original": original, "edited": edited}, list[tuple]()
    canvas, y, limit = Canvas(), 0.0, _limit(original, edited)
    for name, trace in traces.items():
        spans = _words(trace, limit, changed[name], min(set().union(*changed.values()), default=None))
        _dial(canvas, trace.probability, y + 16)
        y = flow(canvas, spans, 2, y + 36, theme.WIDTH - 4, size=18) + 4
        rows += [(name, trace.probability, *word) for word in zip(trace.tokens, trace.occlusion, strict=True)]
    table = dict(zip(("text", "P(positive)", "token", "occlusion"), zip(*rows, strict=True), strict=True))
    alt = f"The edit moves P(positive) from {original.probability:.2f} to {edited.probability:.2f}."
    words = canvas.drawing(theme.WIDTH, y, alt=alt, table=table)
    return Panels([words, verdict_curves(traces, height=270)], stacked=True)
