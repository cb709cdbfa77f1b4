"""A text as a network reads it: one unit painted on it, all units as a heatmap, the cell with its numbers."""

from collections.abc import Sequence

import numpy as np

from nlpviz.core.errors import InputError
from nlpviz.draw import Drawing, Panels, Scripted, Stepper, text_width, theme
from nlpviz.draw.plot import draws
from nlpviz.draw.svg import NOT_XML
from nlpviz.recurrent.figures.diagram import cell_diagram
from nlpviz.recurrent.traces import CELL_NAMES, GATES, Floats, GatePair, GateTrace
from nlpviz.recurrent.units import notable_unit

TITLES = {name: f"{name.capitalize()} gate" for name in GATES} | {
    "candidate": "Candidate",
    "cell": "Cell state C",
    "hidden": "Hidden state h",
}
SIZE = 17  # of the painted text


def visible(token: str) -> str:
    """A character that can be seen on its own."""
    return NOT_XML.sub("�", token).translate(str.maketrans(" \n\t\r", "␣↵→↵"))


def limit_of(name: str, values: Floats) -> float:
    """Where the colour scale ends: 1, unless the value is unbounded."""
    size = np.abs(values[:: max(len(values) // 200, 1)])
    return 1 if name in GATES or size.max() <= 1 else int(np.ceil(np.percentile(size, 95))) or 1


@draws(GateTrace, picks={"unit": int})
def gate_view(trace: GateTrace, *, value: str | None = None, unit: int | None = None) -> Stepper:
    """One value as a token-by-unit heatmap, under one unit painted on the text."""
    return _stepped(_panel(trace, value, unit), trace)


@draws(GateTrace, "cell", picks={"unit": int})
def cell_view(trace: GateTrace, *, value: str | None = None, unit: int | None = None) -> Stepper:
    """The circuit of one unit at each step, with its numbers."""
    return _stepped(_panel(trace, value, unit, diagram=cell_diagram(trace.cell, trace.activation)), trace)


@draws(GatePair, picks={"unit1": int, "unit2": int})
def side_by_side(
    pair: GatePair, *, values: Sequence[str] = ("", ""), unit1: int | None = None, unit2: int | None = None
) -> Stepper:
    """One value of each network, stepped together."""
    left = _panel(pair.first, values[0], unit1, width=462, key="unit1")
    right = _panel(pair.second, values[1], unit2, width=462, key="unit2")
    return _stepped(Panels([left, right]), pair.first, pair.second)


def _stepped(figure: Scripted | Panels, *traces: GateTrace) -> Stepper:
    tokens = [visible(token) for token in traces[0].tokens]
    names = {"␣": "a space (␣)", "↵": "a line break (↵)", '"': "a quotation mark"}
    captions = [f"Reads {names.get(token, f'“{token}”')}" for token in tokens]
    for trace in traces:
        who = CELL_NAMES[trace.cell] if len(traces) > 1 else "it"
        if trace.surprise is not None:
            for t, p in enumerate((2**-trace.surprise).tolist(), 1):
                captions[t] += f"; {who} had predicted this with p = {p:.2f}"
    return Stepper(figure, captions, start=min(len(tokens) - 1, 12), seconds=0.25)


def _panel(
    trace: GateTrace,
    value: str | None,
    unit: int | None,
    *,
    diagram: Drawing | None = None,
    width: int = theme.WIDTH,
    key: str = "unit",
) -> Scripted:
    value = value or trace.memory
    if value not in trace.values:
        raise InputError(f"The {CELL_NAMES[trace.cell]} has no “{value}”: it has {', '.join(trace.values)}.")
    sent = trace.values if diagram else {value: trace.values[value]}
    tokens = [token if token == " " else visible(token) for token in trace.tokens]
    left, line = _layout(trace.tokens, width - 190 if width == theme.WIDTH else width - 12)
    unit = int(notable_unit(trace, value)[0] if unit is None else np.clip(unit, 0, trace.units - 1))
    guesses = np.argsort(-trace.log_probabilities, axis=1)[:, :4]
    data = {
        "tokens": tokens,
        "left": left,
        "line": line,
        "pitch": 1 + max(text_width(token, SIZE, mono=True) for token in {*tokens, "x"}),
        "values": {name: _hundredths(x) for name, x in sent.items()},
        # A cell that only ever grows would otherwise set a scale on which this unit looks blank.
        "limits": {name: min(limit_of(name, x), limit_of(name, x[:, unit])) for name, x in sent.items()},
        "shown": value,
        "signed": value not in GATES,
        "title": TITLES[value] if key == "unit" else f"{CELL_NAMES[trace.cell]}: {TITLES[value].lower()}",
        "unit": unit,
        "key": key,
        "forward": trace.forward_units,
        "asks": "Its answer" if trace.surprise is None else "Next character",
        "labels": [visible(label) for label in trace.labels],
        "guesses": guesses.astype(np.uint16),
        "chances": np.exp(np.take_along_axis(trace.log_probabilities, guesses, 1)),
        "diagram": diagram,
        "width": width,
        "colours": [list(bytes.fromhex(colour[1:])) for colour in (theme.ORANGE, theme.BLUE)],
        "bar": theme.GREEN,
        "mono": theme.MONO,
    }
    below = "a diagram of its cell" if diagram else f"a heatmap of all {trace.units} units"
    return Scripted("gates", data, f"{data['title']} of one unit painted on the text, above {below}.")


def _hundredths(x: Floats) -> np.ndarray:
    """Two decimals are shown, so most values travel as one byte."""
    n = np.rint(100 * x)
    size = np.abs(n).max()
    return n.astype(np.int8 if size < 2**7 else np.int16 if size < 2**15 else np.float32)


def _layout(tokens: Sequence[str], width: float) -> tuple[np.ndarray, np.ndarray]:
    """Each character's left edge and line. Lines break as in the text, and where they are full."""
    left, line, x, y = [], [], 0.0, 0
    advance = {token: max(round(text_width(token, SIZE, mono=True)), 10) for token in set(tokens)}
    for token in tokens:
        if x + advance[token] > width:
            x, y = 0, y + 1
        left.append(x)
        line.append(y)
        x = width if token == "\n" else x + advance[token]
    return np.array(left, np.int16), np.array(line, np.int32)
