"""Scores and detections over the spectrogram, a training clip, the gates, and the errors."""

from dataclasses import replace
from typing import Any

import numpy as np
import plotly.graph_objects as go
from numpy.typing import ArrayLike

from nlpviz.draw import Scripted, Table, chart, theme
from nlpviz.draw.plot import draws
from nlpviz.speech.detections import Spotting
from nlpviz.speech.figures.spectra import clip_row
from nlpviz.speech.figures.timeline import (
    PLAYHEAD,
    Row,
    clock,
    curve,
    highest,
    picture,
    seen,
    span_table,
    stack,
    with_playhead,
)
from nlpviz.speech.spectrograms import Spectrogram
from nlpviz.speech.traces import DetectorGates, ErrorCurve, Floats, Span, TrainingExample, View

DASHES = ("solid", "dash", "dot", "dashdot")
THRESHOLD_LINE = {"color": theme.RED, "width": 1.5, "dash": "dash"}
LEGEND = {"orientation": "v", "x": 1.005, "xanchor": "left", "y": 0, "yanchor": "bottom"}
UNITS = 10


def _curve(name: str, x: ArrayLike, y: ArrayLike, i: int = 0, /, **more: object) -> dict[str, Any]:
    """The i-th of several curves, told apart by dash as well as colour."""
    trace = curve(name, y, theme.CATEGORIES[i % 8], 2.5, x=x)
    trace["line"]["dash"] = DASHES[i % 4]
    return trace | more


@draws(Spotting, picks=PLAYHEAD)
def spotting_figure(
    spotting: Spotting,
    view: View | None = None,
    chime: bool = True,
    height: int = 360,
    playhead: float | None = None,
    backdrop: Spectrogram | None = None,
) -> Scripted:
    """Each phrase's score over time, against the threshold, with a box round each detection."""
    audio, found, whole = spotting.audio, spotting.detections, (0.0, spotting.audio.duration)
    view = view or whole
    (low, high), threshold = spotting.score_range, spotting.threshold
    scores, seconds = highest(spotting.scores, spotting.seconds, view)
    hover = {"hoverinfo": None, "hovertemplate": "%{y:.2f} at %{x:.2f} s", "showlegend": True}
    curves = [
        _curve(p, seconds, np.maximum(y, low), i, **hover)
        for i, (p, y) in enumerate(zip(spotting.phrases, scores, strict=True))
    ]
    curves.append(_curve("threshold", view, [threshold] * 2, line=THRESHOLD_LINE, showlegend=True))
    margin = 0.06 * (high - low)
    axis = {"range": [low - margin, high + margin], "nticks": 4}
    sound = clip_row(audio, view, 2.6, pixels=max(2, (height - 120) * 5 // 9), backdrop=backdrop)
    figure = stack(
        [sound, Row(curves, spotting.score_name.capitalize(), 2, axis)],
        view,
        alt=f"The score of each phrase over time, with {len(found)} detections.",
        boxes=[replace(each, text=f"{each.text} {each.score:z.2f}") for each in found],
        height=height,
        legend=LEGEND | {"font": {"size": 14}},
        showlegend=True,
        margin={"r": 130},
    )
    parts = [
        Span(f"{each.text} {clock(each.start)}", max(0, each.start - 0.15), each.end + 0.5, each.score)
        for each in seen(found, view)
    ]
    chimes = spotting.chimes if chime else []
    return with_playhead(figure, audio, playhead, limits=whole, parts=parts, chimes=chimes)


@draws(Spotting, "detections")
def detections_table(spotting: Spotting) -> Table:
    return span_table(spotting.detections, "phrase")


@draws(TrainingExample, picks=PLAYHEAD)
def training_figure(example: TrainingExample, playhead: float | None = None) -> Scripted:
    clip, view = example.clip, (0.0, example.clip.audio.duration)
    filled = {"fill": "tozeroy", "fillcolor": theme.fade(theme.BLUE, 0.25)}
    curves = [
        _curve("label y", example.seconds, example.label, showlegend=True, **filled),
        _curve("output ŷ", example.seconds, example.output, 1, showlegend=True),
    ]
    rows = [
        clip_row(clip.audio, view, 2.6, pixels=120),
        Row(curves, "Probability", 1.6, {"range": [-0.05, 1.08]}),
    ]
    alt = "Words laid over noise. The label is 1 just after each trigger, and 0 elsewhere."
    figure = stack(rows, view, alt=alt, boxes=clip.words, height=320, legend=LEGEND)
    return with_playhead(figure, clip.audio, playhead, parts=clip.words)


@draws(DetectorGates, picks=PLAYHEAD)
def gates_figure(gates: DetectorGates, playhead: float | None = None) -> Scripted:
    """The units that push the output up most, at the frame where it is highest."""
    t = gates.peak
    push = (gates.hidden[t] - np.median(gates.hidden, axis=0)) * gates.readout
    units = np.argsort(-push)[:UNITS]
    names = [f"unit {unit}" for unit in units]

    def row(title: str, name: str, values: Floats, signed: bool = False) -> Row:
        scale = {"zmin": -1 if signed else 0, "colorscale": theme.DIVERGING if signed else theme.SEQUENTIAL}
        bar = {"tickvals": [-0.6, 0.6] if signed else [0.2, 0.8]}
        cells = picture(values[:, units].T, gates.seconds, names, name, "", zmax=1, colorbar=bar, **scale)
        return Row([cells], title, 1, {"showticklabels": False, "autorange": "reversed"})

    first, moment, last = gates.seconds[[0, t, -1]].tolist()
    rows = [
        clip_row(gates.audio, (min(first, gates.audio.duration), last), 1, pixels=44),
        row("Update<br>z", "update gate", gates.update),
        row("Reset<br>r", "reset gate", gates.reset),
        row("State<br>h", "hidden state", gates.hidden, signed=True),
        Row([_curve("ŷ", gates.seconds, gates.output)], "ŷ", 1, {"range": [-0.05, 1.08], "nticks": 3}),
    ]
    figure = stack(
        rows,
        (max(0.0, first - 0.02), last + 0.02),
        alt=f"The gates and state of {UNITS} GRU units round the moment at which the output is highest.",
        boxes=[Span(f"{gates.phrase}: highest here", moment - 0.02, moment + 0.02, 0)],
        height=360,
    )
    return with_playhead(figure, gates.audio, playhead)


@draws(ErrorCurve)
def errors_figure(
    first: ErrorCurve, other: ErrorCurve | None = None, threshold: float | None = None, height: int = 330
) -> go.Figure:
    """Left, each kind of error by threshold; right, one against the other."""
    traces, right = [], {"xaxis": "x3", "yaxis": "y3"}
    for i, errors in enumerate([first, other] if other else [first]):
        missed = 100 * errors.missed / errors.triggers
        same = {"legendgroup": str(i), "showlegend": False}
        traces += [
            _curve(f"{errors.label}: missed", errors.thresholds, missed, i, yaxis="y2", **same),
            _curve(f"{errors.label}: false alarms", errors.thresholds, errors.false_alarms, i, **same),
            _curve(errors.label, errors.false_alarms, missed, i, **right, legendgroup=str(i)),
        ]
        if threshold is not None:
            k = errors.index(threshold)
            dot = {"mode": "markers", "marker": {"size": 13, "color": theme.CATEGORIES[i], "symbol": i}}
            here = errors.false_alarms[k : k + 1], missed[k : k + 1]
            traces.append(_curve(f"{errors.label}: threshold", *here, i, **right, **same, **dot))
    most = max(2, *(int(np.max(trace["y"])) for trace in traces if "yaxis" not in trace))
    percent = {"range": [-4, 104], "title": {"text": "Missed (%)"}}
    count = {
        "range": [-0.04 * most, 1.04 * most],
        "title": {"text": "False alarms"},
        "nticks": min(most + 1, 6),
    }
    line = {"type": "line", "yref": "paper", "y0": 0, "y1": 1, "x0": threshold, "x1": threshold}
    return chart(
        *traces, alt="Misses and false alarms as the threshold moves.", x="Threshold", height=height,
        xaxis={"domain": [0, 0.45]}, yaxis=count | {"domain": [0, 0.46]}, yaxis2=percent | {"domain": [0.54, 1]},
        xaxis3=count | {"domain": [0.57, 1], "anchor": "y3"}, yaxis3=percent | {"anchor": "x3"}, showlegend=True,
        shapes=[] if threshold is None else [line | {"line": THRESHOLD_LINE}],
    )  # fmt: skip
