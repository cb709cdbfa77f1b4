"""All heads at a glance, and one as a heatmap and as lines. `draw/js/attention.js` draws it."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from nlpviz.draw import Scripted, theme
from nlpviz.draw.plot import draws
from nlpviz.draw.svg import NOT_XML
from nlpviz.transformer.traces import Attention, AttentionMap, Floats

Indices = tuple[int, int]  # (layer, head) or (query, key), counted from 0
# To be drawn, a weight travels as one byte: its place among the numbers that the view can print.
LEVELS = np.concatenate([np.arange(100) / 1000, np.arange(10, 101) / 100])
THUMBNAIL = 24  # pixels a side
EXACT = 100_000  # up to this many weights, every head's also travel unrounded, for the CSV
# The view's other scripts. An exported file holds every script that its figures name as a "module".
PARTS = {
    name: {"module": f"attention_{name}"}
    for name in ("svg", "state", "overview", "heatmap", "lines", "footer")
}
AXES = {
    "encoder": ("query", "key"),
    "decoder": ("query", "key"),
    "cross": ("query: token to write", "key: source"),
}


def read_indices(text: str) -> Indices:
    """An address counts from 1, so "3-5" is (2, 4). Any other form raises ValueError."""
    first, second = text.split("-")
    return int(first) - 1, int(second) - 1


def write_indices(indices: Sequence[int] | None) -> str | None:
    return f"{indices[0] + 1}-{indices[1] + 1}" if indices else None


@draws(Attention, picks={"head": read_indices})
@draws(AttentionMap, picks={"head": read_indices})
def attention_view(
    attention: Attention | AttentionMap,
    *,
    head: Indices = (0, 0),
    cell: Indices | None = None,
    one_layer: bool = False,
    linked: bool = False,
) -> Scripted:
    """The view opens on `head`, a (layer, head), with the (query, key) `cell` outlined.

    With `one_layer` it holds only thumbnails of the other layers, which keeps a long text's figure small.
    With `linked` it tells the page of every change of head, for another figure there to follow.
    """
    shown = attention.first if isinstance(attention, Attention) else attention
    weights, by_layer = shown.weights, shown.rolled_out
    layers, heads, queries, keys = weights.shape
    head = min(max(head[0], 0), layers - 1), min(max(head[1], 0), heads - 1)  # the nearest, as in the browser
    first, count = (head[0], 1) if one_layer else (0, layers)
    data = {
        "parts": PARTS,
        "queries": [NOT_XML.sub("�", token.label) for token in shown.queries],
        "keys": [NOT_XML.sub("�", token.label) for token in shown.keys],
        "second": next((t for t, token in enumerate(shown.keys) if token.sentence), 0),
        "queryName": AXES[shown.kind][0],
        "keyName": "input token" if by_layer else AXES[shown.kind][1],
        "layers": layers,
        "numbers": shown.numbers or list(range(1, layers + 1)),
        "group": shown.group,
        "thumbnails": _coded(_shrunk(weights)),
        "first": first,
        "codes": _coded(weights[first : first + count]),
        "exact": weights if weights.size <= EXACT else weights[head],
        "allExact": weights.size <= EXACT,
        "levels": LEVELS.tolist(),
        "head": head,
        "cell": cell,
        "linked": linked,
        "byLayer": by_layer,
        "explains": bool(shown.working),
        "colour": theme.BLUE,
        "accent": theme.ORANGE,
    }
    what = "Attention rollout" if by_layer else f"{shown.kind.capitalize()} attention of {heads} heads"
    alt = f"{what} in {layers} layers, from {queries} queries to {keys} keys."
    return Scripted("attention", data, alt=alt)


def _coded(weights: Floats) -> NDArray[np.uint8]:
    codes = np.where(weights < 0.1, weights * 1000, 90 + weights * 100)
    return np.rint(codes).astype(np.uint8)


def _shrunk(weights: Floats) -> Floats:
    """The largest weight of each patch, since a mean would wash out a thin diagonal."""
    rows, columns = (np.array_split(np.arange(n), min(n, THUMBNAIL)) for n in weights.shape[2:])
    bands = np.stack([weights[:, :, r[0] : r[-1] + 1].max(2) for r in rows], 2)
    return np.maximum.reduceat(bands, [c[0] for c in columns], axis=3)
