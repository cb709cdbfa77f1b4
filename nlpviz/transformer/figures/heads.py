"""All heads at a glance, and one as a heatmap and as lines. `draw/js/attention.js` draws it."""

import numpy as np
from numpy.typing import NDArray

from nlpviz.draw import Scripted, theme
from nlpviz.draw.plot import draws
from nlpviz.draw.svg import NOT_XML
from nlpviz.transformer.traces import Attention, AttentionMap, Floats

# A weight travels as one byte: its place among the numbers that the view can print.
LEVELS = np.concatenate([np.arange(100) / 1000, np.arange(10, 101) / 100])
THUMBNAIL = 24  # pixels a side
AT_ONCE = 400_000  # past this many weights, a page is sent one layer at a time
AXES = {
    "encoder": ("query", "key"),
    "decoder": ("query", "key"),
    "cross": ("query: token to write", "key: source"),
}


@draws(Attention)
@draws(AttentionMap)
def attention_view(
    attention: Attention | AttentionMap,
    *,
    head: tuple[int, int] = (0, 0),
    cell: tuple[int, int] | None = None,
    live: bool = False,
    clickable: bool = True,
) -> Scripted:
    """The view opens on `head`, a (layer, head), with the (query, key) `cell` outlined.

    `live` says that a page will send further layers, and with `clickable` that it explains a weight.
    """
    shown = attention.first if isinstance(attention, Attention) else attention
    weights, by_layer = shown.weights, shown.rolled_out
    layers, heads, queries, keys = weights.shape
    first, count = (head[0], 1) if live and weights.size > AT_ONCE else (0, layers)
    explains = live and clickable and bool(shown.working)
    data = {
        "queries": [NOT_XML.sub("�", token.label) for token in shown.queries],
        "keys": [NOT_XML.sub("�", token.label) for token in shown.keys],
        "second": next((t for t, token in enumerate(shown.keys) if token.sentence), 0),
        "queryName": AXES[shown.kind][0],
        "keyName": "input token" if by_layer else AXES[shown.kind][1],
        "layers": layers,
        "thumbnails": _coded(_shrunk(weights)),
        "first": first,
        "codes": _coded(weights[first : first + count]),
        "levels": LEVELS.tolist(),
        "head": head,
        "cell": cell,
        "byLayer": by_layer,
        "clickable": live and clickable,
        "explains": explains,
        "colour": theme.BLUE,
        "accent": theme.ORANGE,
    }
    what = "Attention rollout" if by_layer else f"{shown.kind.capitalize()} attention of {heads} heads"
    return Scripted(
        "attention", data, alt=f"{what} in {layers} layers, from {queries} queries to {keys} keys."
    )


def _coded(weights: Floats) -> NDArray[np.uint8]:
    codes = np.where(weights < 0.1, weights * 1000, 90 + weights * 100)
    return np.rint(codes).astype(np.uint8)


def _shrunk(weights: Floats) -> Floats:
    """The largest weight of each patch, since a mean would wash out a thin diagonal."""
    rows, columns = (np.array_split(np.arange(n), min(n, THUMBNAIL)) for n in weights.shape[2:])
    bands = np.stack([weights[:, :, r[0] : r[-1] + 1].max(2) for r in rows], 2)
    return np.maximum.reduceat(bands, [c[0] for c in columns], axis=3)
