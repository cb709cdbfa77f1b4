"""Softmax as a table that is read from left to right, with sliders for the scores and the temperature.

The browser does no arithmetic. It is given the picture's changing parts for each stop of each slider.
"""

import itertools
import math
from typing import Any

import numpy as np

from nlpviz.draw import Canvas, Scripted, text_width
from nlpviz.draw.plot import draws
from nlpviz.draw.theme import BLUE, GREEN, INK, LINE, MUTED, ORANGE, PAPER, WIDTH, fade
from nlpviz.networks.softmax import SoftmaxLoss

MOST_ROWS = 8
STOPS = 51  # of a score's slider
TEMPERATURES = [float(f"{T:.2g}") for T in np.geomspace(0.1, 10, 41)]
# Where the columns stand. Those of numbers are given by their right edge.
TRACK, TRACK_WIDTH, S, Z, POWER = 130, 170, 368, 444, 536
BAR, BAR_WIDTH, Y, TARGET, ZERO, ERROR, GRADIENT = 556, 76, 690, 718, 766, 856, 938
HALF_BAR, TOP = 32, 56
CURVE, CURVE_WIDTH, CURVE_HEIGHT, MOST_LOSS = 720, 200, 92, 5

Parts = dict[str, str]  # "name.attribute" or "name.text" -> its value


def figure(value: float) -> str:
    """Three decimals, or two digits and a power of ten."""
    size = abs(value)
    text = f"{value:.1e}" if size >= 1e5 or 0 < size < 5e-4 else f"{value + 0.0:.{3 if size < 100 else 1}f}"
    return text.replace("e-0", "e-").replace("e+0", "e").replace("e+", "e").replace("-", "−")


def _typed(value: float) -> str:
    return f"{value + 0.0:.6g}".replace("-", "−") if abs(value) < 1e5 else figure(value)


def _fitted(name: str, room: float) -> str:
    cuts = (name, *(f"{name[:end]}…" for end in range(min(len(name), 30), 0, -1)))
    return next(cut for cut in cuts if text_width(cut) <= room)


def score_stops(scores: np.ndarray) -> list[float]:
    """Round numbers that span the scores: from −5 to 5 if that is enough."""
    low, high = scores.min(), scores.max()
    halves = (digits * 10**power for power in itertools.count() for digits in (5, 10, 25))
    spans = ((centre, half) for half in halves for centre in (0, half * round((low + high) / 2 / half)))
    centre, half = next((c, half) for c, half in spans if c - half <= low and high <= c + half)
    return np.linspace(centre - half, centre + half, STOPS).round(1).tolist()


def working(trace: SoftmaxLoss) -> list[str]:
    """The true class's probability, the loss and its gradient, each with its numbers."""
    k, (z, m, powers, total, y) = trace.true, trace.forward
    minus_log = (
        f"−ln {figure(y[k])}" if y[k] else f"ln Σ + (m − z) = ln {figure(total[0])} + {figure(m[0] - z[k])}"
    )
    return [
        f"ŷ = exp(z{' − m' if m[0] else ''}) / Σ = {figure(powers[k])} / {figure(total[0])} = {figure(y[k])}",
        f"loss J = −ln ŷ = {minus_log} = {figure(trace.loss)}",
        f"∂J/∂s = (ŷ − t) / T = ({figure(y[k])} − 1) / {_typed(trace.temperature)} = {figure(trace.gradient[k])}",
    ]


def _changing(trace: SoftmaxLoss, rows: list[int], low: float, high: float) -> Parts:
    """All of the picture that a slider can change."""
    (z, m, powers, total, y), T = trace.forward, trace.temperature
    parts: Parts = {}
    for k in rows:
        error = float(trace.error[k])
        parts |= {
            f"knob{k}.cx": f"{TRACK + TRACK_WIDTH * (trace.scores[k] - low) / (high - low):.0f}",
            f"s{k}.text": _typed(trace.scores[k]),
            f"z{k}.text": figure(z[k]),
            f"power{k}.text": figure(powers[k]),
            f"bar{k}.width": f"{BAR_WIDTH * y[k]:.1f}",
            f"y{k}.text": figure(y[k]),
            f"push{k}.width": f"{HALF_BAR * abs(error):.1f}",
            f"error{k}.text": figure(error),
            f"gradient{k}.text": figure(trace.gradient[k]),
        }
    if len(rows) < len(y):
        rest = np.ones(len(y), bool)
        rest[rows] = False
        columns = {"power": powers, "y": y, "error": trace.error, "gradient": trace.gradient}
        parts |= {f"{name}-rest.text": figure(column[rest].sum()) for name, column in columns.items()}
    return parts | {
        "power.text": "exp(z − m)" if m[0] else "exp(z)",
        "shift.text": f"m = {figure(m[0])}, the largest z" if m[0] else "",
        "total.text": figure(total[0]),
        "knobT.cx": f"{TRACK + TRACK_WIDTH * min(max((math.log10(T) + 1) / 2, 0), 1):.0f}",
        "T.text": _typed(T),
        "dot.cx": f"{CURVE_WIDTH * y[trace.true]:.1f}",
        "dot.cy": f"{-CURVE_HEIGHT * min(trace.loss / MOST_LOSS, 1):.1f}",
        **{f"line{i}.text": line for i, line in enumerate(working(trace))},
    }


class _Sheet(Canvas):
    """A canvas whose named marks take their changing attributes from `parts`."""

    def __init__(self, parts: Parts) -> None:
        super().__init__()
        self.parts = parts

    def live(self, tag: str, name: str, attributes: dict[str, Any]) -> None:
        own = {key.split(".")[1]: value for key, value in self.parts.items() if key.startswith(f"{name}.")}
        text = own.pop("text", "")
        self.element(tag, attributes | own | {"data-live": name}, text)

    def words(self, name: str, x: float, y: float, anchor: str = "end", colour: str = INK) -> None:
        self.live("text", name, {"x": x, "y": y + 5, "font-size": 16, "text-anchor": anchor, "fill": colour})

    def slider(self, name: int | str, y: float, colour: str) -> None:
        grip = {"x": TRACK - 10, "y": y - 12, "width": TRACK_WIDTH + 20, "height": 24, "fill-opacity": 0}
        with self.group(hint=True):
            self.line((TRACK, y), (TRACK + TRACK_WIDTH, y), colour=LINE, thickness=4)
            self.live("circle", f"knob{name}", {"cy": y, "r": 9, "fill": colour, "stroke": PAPER})
            self.element("rect", grip | {"data-slider": str(name)})


@draws(SoftmaxLoss)
def softmax_table(trace: SoftmaxLoss) -> Scripted:
    """A row for each class; of many classes, the true one and those with the highest scores."""
    others = [k for k in np.argsort(-trace.scores, kind="stable")[:MOST_ROWS].tolist() if k != trace.true]
    rows = sorted([trace.true, *others[: MOST_ROWS - 1]])
    stops = score_stops(trace.scores[rows])

    def parts(of: SoftmaxLoss) -> Parts:
        return _changing(of, rows, stops[0], stops[-1])

    sheet = _Sheet(parts(trace))
    _headings(sheet)
    bottom = _rows(sheet, trace, rows)
    _temperature(sheet, bottom + 14)
    _loss(sheet, trace, bottom)

    def slider(label: str, now: float, values: list[float], traces: Any) -> dict[str, Any]:
        frames = ["|".join(parts(each).values()) for each in traces]
        return {"label": label, "now": now, "stops": values, "frames": frames}

    sliders = {
        str(k): slider(
            f"Score of {trace.classes[k]}", trace.scores[k], stops, (trace.with_score(k, s) for s in stops)
        )
        for k in rows
    }
    sliders["T"] = slider(
        "Temperature", trace.temperature, TEMPERATURES, map(trace.with_temperature, TEMPERATURES)
    )
    table = {
        "class": trace.classes,
        "score s": trace.scores,
        "z = s / T": trace.forward.z,
        "probability ŷ": trace.probabilities,
        "target t": trace.backward.t,
        "loss −t ln ŷ": trace.backward.t * trace.loss,
        "ŷ − t": trace.error,
        "∂J/∂s": trace.gradient,
    }
    alt = "Each class's score, probability and gradient, and the cross-entropy loss of the true class"
    drawing = sheet.drawing(WIDTH, bottom + 140, alt=alt, table={})
    return Scripted(
        "sliders", {"drawing": drawing, "parts": list(sheet.parts), "sliders": sliders}, alt, table
    )


def _headings(sheet: _Sheet) -> None:
    headings = {
        S: ("score", "s"),
        Z: ("scaled", "z = s / T"),
        POWER: ("positive", ""),
        Y: ("probability", "ŷ = share of Σ"),
        TARGET: ("", "t"),
        ERROR: ("error", "ŷ − t"),
        GRADIENT: ("gradient", "∂J/∂s"),
    }
    for x, (word, symbol) in headings.items():
        sheet.text(x, 12, word, anchor="end", colour=MUTED)
        sheet.text(x, 34, symbol, anchor="end")
    sheet.words("power", POWER, 34)
    sheet.text(8, 34, "class", anchor="start", colour=MUTED)
    sheet.line((0, TOP - 6), (WIDTH, TOP - 6), colour=LINE, thickness=1)


def _rows(sheet: _Sheet, trace: SoftmaxLoss, rows: list[int]) -> float:
    """Returns where they end."""
    height = 36 if len(rows) <= 4 else 26
    y = TOP + height / 2 - 3
    for k in rows:
        is_true, name = k == trace.true, trace.classes[k]
        if is_true:
            sheet.box(0, y - height / 2, WIDTH, height, fill=fade(GREEN, 0.14))
        with sheet.group(pick=["true", k], tip=name):
            sheet.box(0, y - 12, TRACK - 14, 24, fill=fade(GREEN, 0))
            sheet.text(8, y, _fitted(name, TRACK - 22), anchor="start", bold=is_true)
        sheet.slider(k, y, BLUE)
        columns = {"s": S, "z": Z, "power": POWER, "y": Y, "error": ERROR, "gradient": GRADIENT}
        for column, x in columns.items():
            sheet.words(f"{column}{k}", x, y)
        sheet.box(BAR, y - 8, BAR_WIDTH, 16, radius=0)
        sheet.live("rect", f"bar{k}", {"x": BAR, "y": y - 8, "height": 16, "fill": BLUE})
        sheet.text(TARGET, y, str(int(is_true)), anchor="end", bold=is_true)
        # Only the true class's error is negative, so only its bar grows to the left.
        turned = f"translate({ZERO} {y - 8}) scale({-1 if is_true else 1} 1)"
        sheet.live(
            "rect", f"push{k}", {"transform": turned, "height": 16, "fill": ORANGE if is_true else BLUE}
        )
        sheet.line((ZERO, y - 11), (ZERO, y + 11), thickness=1)
        y += height
    if hidden := len(trace.classes) - len(rows):
        sheet.text(8, y, f"{hidden:,} more, with lower scores, together", anchor="start", colour=MUTED)
        for column, x in {"power": POWER, "y": Y, "error": ERROR, "gradient": GRADIENT}.items():
            sheet.words(f"{column}-rest", x, y)
        y += height
    sheet.line((0, y - height / 2 + 2), (WIDTH, y - height / 2 + 2), colour=LINE, thickness=1)
    y += 20 - height / 2
    sheet.text(8, y, "sum Σ", anchor="start", colour=MUTED)
    sheet.words("total", POWER, y)
    for x, column_sum in {Y: "1", TARGET: "1", ERROR: "0", GRADIENT: "0"}.items():
        sheet.text(x, y, column_sum, anchor="end", colour=MUTED)
    return y + 18


def _temperature(sheet: _Sheet, y: float) -> None:
    sheet.text(8, y, "temperature T", anchor="start")
    sheet.slider("T", y, ORANGE)
    sheet.words("T", S, y)


def _loss(sheet: _Sheet, trace: SoftmaxLoss, top: float) -> None:
    """The true class's working, and its place on the curve of −ln ŷ."""
    name = _fitted(trace.classes[trace.true], 200)
    sheet.text(8, top + 48, f"The true class is {name}", anchor="start", bold=True)
    sheet.words("shift", BAR + BAR_WIDTH, top + 48, colour=MUTED)
    for i in range(3):
        sheet.words(f"line{i}", 8, top + 73 + 25 * i, "start")
    with sheet.group(CURVE, top + 20 + CURVE_HEIGHT):
        sheet.line((0, -CURVE_HEIGHT), (0, 0), (CURVE_WIDTH, 0), colour=LINE)
        losses = np.linspace(0, MOST_LOSS, 40)
        points = zip(CURVE_WIDTH * np.exp(-losses), -CURVE_HEIGHT * losses / MOST_LOSS, strict=True)
        sheet.line(*points, thickness=2)
        sheet.live("circle", "dot", {"r": 6, "fill": GREEN})
        labels: dict[str, tuple[float, float]] = {
            "0": (-8, 8),
            "1": (CURVE_WIDTH, 16),
            "ŷ of the true class": (CURVE_WIDTH / 2, 16),
        }
        labels |= {f"≥ {MOST_LOSS}": (-22, -CURVE_HEIGHT), "loss J": (-28, -CURVE_HEIGHT / 2)}
        for label, (x, y) in labels.items():
            sheet.text(x, y, label, colour=MUTED)
