"""The sinusoidal positional encoding: the whole table, one pair of its waves, and the working of one entry."""

import numpy as np

from nlpviz.draw import Canvas, Drawing, Panels, heatmap, lines, theme
from nlpviz.draw.plot import draws
from nlpviz.transformer.traces import PositionalEncoding

HEIGHT = 330


@draws(PositionalEncoding)
def waves_view(encoding: PositionalEncoding, position: int = 0, dimension: int = 0) -> Panels:
    """The table, with one entry outlined, beside the sine and the cosine of that dimension's pair."""
    P, (t, j) = encoding.values, _within(encoding, position, dimension)
    alt = f"The positional encoding of {len(P)} positions in {P.shape[1]} dimensions."
    table = heatmap(
        P,
        alt=alt,
        x="dimension j",
        y="position t",
        value="P[t, j]",
        signed=True,
        limit=1,
        mark=(t, j),
        height=HEIGHT,
    )
    sine, places = j - j % 2, np.arange(len(P))
    pair = {f"j = {sine}: sine": (places, P[:, sine]), f"j = {sine + 1}: cosine": (places, P[:, sine + 1])}
    here = {"type": "line", "x0": t, "x1": t, "y0": -1, "y1": 1, "line": {"color": theme.RED, "width": 2}}
    alt = f"Dimensions {sine} and {sine + 1} at each position."
    return Panels([table, lines(pair, alt=alt, x="position t", y="P[t, j]", height=HEIGHT, shapes=[here])])


@draws(PositionalEncoding, "working")
def entry_working(encoding: PositionalEncoding, position: int = 0, dimension: int = 0) -> Drawing:
    """One entry of the table, from its formula."""
    (t, j), d = _within(encoding, position, dimension), encoding.values.shape[1]
    parity, name, wave = ("odd", "cosine", "cos") if j % 2 else ("even", "sine", "sin")
    i = j // 2
    divisor, value = 10_000 ** (2 * i / d), f"{encoding.values[t, j]:z.3f}".replace("-", "−")
    pair = f"Dimension {j} is {parity}, so it is the {name} of pair i = {i}."
    reason = f"{pair} That pair divides the position by 10000^({2 * i}/{d}) = {divisor:.5g}."
    result = f"P[{t}, {j}] = {wave}({t} / {divisor:.5g}) = {wave}({t / divisor:.4g} radians) = {value}"
    canvas = Canvas()
    canvas.text(theme.WIDTH / 2, 14, reason)
    canvas.text(theme.WIDTH / 2, 42, result, size=18, bold=True)
    table = {"position": [t], "dimension": [j], "angle": [t / divisor], "value": [encoding.values[t, j]]}
    return canvas.drawing(theme.WIDTH, 58, alt=f"{reason} {result}", table=table)


def _within(encoding: PositionalEncoding, position: int, dimension: int) -> tuple[int, int]:
    length, d = encoding.values.shape
    return min(max(position, 0), length - 1), min(max(dimension, 0), d - 1)
