"""Scores and detections over the spectrogram, a training clip, the gates, and the errors."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import plotly.graph_objects as go
from numpy.typing import ArrayLike

from nlpviz.draw import theme
from nlpviz.draw.charts import chart, literal
from nlpviz.draw.plot import draws
from nlpviz.speech.figures.spectra import spectrogram_row
from nlpviz.speech.figures.timeline import Row, View, highest, picture, stack
from nlpviz.speech.traces import DetectorGates, ErrorCurve, Floats, Span, Spectrogram, Spotting, TrainingClip

DASHES = ("solid", "dash", "dot", "dashdot")
UNITS = 10


def _curve(name: str, x: ArrayLike, y: ArrayLike, i: int = 0, /, **more: object) -> dict[str, Any]:
    line = {"color": theme.CATEGORIES[i % 8], "dash": DASHES[i % 4], "width": 2.5}
    return {"type": "scatter", "mode": "lines", "name": literal(name), "x": x, "y": y, "line": line, **more}


def named(found: Span) -> Span:
    return Span(f"{found.text} {found.score:.2f}", found.start, found.end, found.score)


@draws(Spotting)
def spotting_figure(
    spotting: Spotting, heard: Spectrogram | None = None, view: View | None = None, height: int = 340
) -> go.Figure:
    """Each phrase's score over time, against the threshold, with a box round each detection."""
    view = view or (0.0, max(float(spotting.seconds[-1]), 0.02))
    (low, high), threshold = spotting.score_range, spotting.threshold
    scores, seconds = highest(spotting.scores, spotting.seconds, view)
    hover = {"hoverinfo": None, "hovertemplate": "%{y:.2f} at %{x:.2f} s", "showlegend": True}
    curves = [
        _curve(p, seconds, np.maximum(y, low), i, **hover)
        for i, (p, y) in enumerate(zip(spotting.phrases, scores, strict=True))
    ]
    red = {"color": theme.RED, "width": 1.5, "dash": "dash"}
    curves.append(_curve("threshold", view, [threshold] * 2, line=red, showlegend=True))
    margin = 0.06 * (high - low)
    rows = [
        Row(
            curves, spotting.score_name.capitalize(), 2, {"range": [low - margin, high + margin], "nticks": 4}
        )
    ]
    return stack(
        [spectrogram_row(heard, "mel", share=2.6), *rows] if heard else rows,
        view,
        alt=f"The score of each phrase over time, with {len(spotting.detections)} detections.",
        boxes=[named(found) for found in spotting.detections],
        height=height,
        legend={
            "orientation": "v",
            "x": 1.005,
            "xanchor": "left",
            "y": 0,
            "yanchor": "bottom",
            "font": {"size": 14},
        },
        showlegend=True,
        margin={"t": 26, "r": 130},
    )


def training_clip_figure(
    clip: TrainingClip, heard: Spectrogram, seconds: Floats, y: Floats, y_hat: Floats
) -> go.Figure:
    curves = [
        _curve(
            "label y", seconds, y, fill="tozeroy", fillcolor=theme.fade(theme.BLUE, 0.25), showlegend=True
        ),
        _curve("output ŷ", seconds, y_hat, 1, showlegend=True),
    ]
    return stack(
        [spectrogram_row(heard, "mel", share=2.6), Row(curves, "Probability", 1.6, {"range": [-0.05, 1.08]})],
        (0.0, clip.audio.duration),
        alt="Words laid over noise. The label is 1 just after each trigger, and 0 elsewhere.",
        boxes=clip.words,
        height=320,
        legend={"orientation": "v", "x": 1.005, "xanchor": "left", "y": 0, "yanchor": "bottom"},
    )


@draws(DetectorGates)
def gates_figure(gates: DetectorGates, heard: Spectrogram | None = None) -> go.Figure:
    """The units that push the output up most, at the frame where it is highest."""
    t = int((gates.hidden @ gates.readout).argmax())
    push = (gates.hidden[t] - np.median(gates.hidden, axis=0)) * gates.readout
    units = np.argsort(-push)[:UNITS]
    names = [f"unit {unit}" for unit in units]

    def row(title: str, values: Floats, signed: bool = False) -> Row:
        scale = {
            "zmin": -int(signed),
            "zmax": 1,
            "colorscale": theme.DIVERGING if signed else theme.SEQUENTIAL,
        }
        bar = {"tickvals": [-0.6, 0.6] if signed else [0.2, 0.8], "tickfont": {"size": 13}}
        cells = picture(values[:, units].T, gates.seconds, names, "", colorbar=bar, **scale)
        return Row([cells], title, 1, {"showticklabels": False, "autorange": "reversed"})

    output = Row([_curve("ŷ", gates.seconds, gates.output)], "ŷ", 1, {"range": [-0.05, 1.08], "nticks": 3})
    rows = [
        row("Update<br>z", gates.update),
        row("Reset<br>r", gates.reset),
        row("State<br>h", gates.hidden, True),
        output,
    ]
    moment = float(gates.seconds[t])
    return stack(
        [spectrogram_row(heard, "mel", share=1), *rows] if heard else rows,
        (max(0.0, float(gates.seconds[0]) - 0.02), float(gates.seconds[-1]) + 0.02),
        alt=f"The gates and state of {UNITS} GRU units round the moment that the detector fires.",
        boxes=[Span(f"{gates.phrase}: highest here", moment - 0.02, moment + 0.02, 0)],
        height=360,
    )


@draws(ErrorCurve)
def errors_figure(curves: Sequence[ErrorCurve] | ErrorCurve, threshold: float | None = None) -> go.Figure:
    """Left, each kind of error by threshold; right, one against the other."""
    traces = []
    for i, curve in enumerate([curves] if isinstance(curves, ErrorCurve) else curves):
        missed = 100 * curve.missed / curve.triggers
        same = {"legendgroup": str(i), "showlegend": False}
        traces += [
            _curve(f"{curve.label}: missed", curve.thresholds, missed, i, yaxis="y2", **same),
            _curve(f"{curve.label}: false alarms", curve.thresholds, curve.false_alarms, i, **same),
            _curve(curve.label, curve.false_alarms, missed, i, xaxis="x3", yaxis="y3", legendgroup=str(i)),
        ]
        if threshold is not None:
            k = int(np.abs(curve.thresholds - threshold).argmin())
            dot = {"mode": "markers", "marker": {"size": 13, "color": theme.CATEGORIES[i], "symbol": i}}
            here = curve.false_alarms[k : k + 1], missed[k : k + 1]
            traces.append(
                _curve(f"{curve.label}: threshold", *here, i, xaxis="x3", yaxis="y3", **same, **dot)
            )
    most = max(2, *(int(np.max(trace["y"])) for trace in traces if "yaxis" not in trace))
    percent = {"range": [-4, 104], "title": {"text": "Missed (%)"}}
    count = {
        "range": [-0.04 * most, 1.04 * most],
        "title": {"text": "False alarms"},
        "nticks": min(most + 1, 6),
    }
    line = {"type": "line", "yref": "paper", "y0": 0, "y1": 1, "x0": threshold, "x1": threshold}
    return chart(
        *traces, alt="Misses and false alarms as the threshold moves.", x="Threshold", height=330,
        xaxis={"domain": [0, 0.45]}, yaxis=count | {"domain": [0, 0.46]}, yaxis2=percent | {"domain": [0.54, 1]},
        xaxis3=count | {"domain": [0.57, 1], "anchor": "y3"}, yaxis3=percent | {"anchor": "x3"}, showlegend=True,
        shapes=[] if threshold is None else [line | {"line": {"color": theme.RED, "dash": "dash", "width": 1.5}}],
    )  # fmt: skip
