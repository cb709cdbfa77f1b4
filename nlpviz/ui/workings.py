"""The working of attention weights, drawn ahead for an exported file, where no model can answer a click."""

import json
from contextlib import suppress
from itertools import product

import nlpviz
from nlpviz.draw.figures import Scripted
from nlpviz.draw.wire import to_json
from nlpviz.ui.session import session

MOST = 200  # weights of one head. Of a longer text, only some queries' rows are drawn.


def ahead(key: str) -> dict[str, str]:
    """For the figure with this key: the value of a click, as JSON -> the figure that it opens."""
    from nlpviz.transformer.figures.heads import read_indices

    state = session()
    figure = state.run.figures[key]
    if not (isinstance(figure, Scripted) and figure.module == "attention" and figure.data["explains"]):
        return {}
    result = state.run.results[key]
    shown = getattr(result, "first", result)  # of all of a model's maps, the figure shows the first
    layers, heads, queries, keys = shown.weights.shape
    layer, head = map(int, figure.data["head"])
    with suppress(ValueError):  # the browser may have turned to another head by itself
        layer, head = read_indices(state.view.get(f"{key}.head", ""))
    layer, head = min(max(layer, 0), layers - 1), min(max(head, 0), heads - 1)

    picked = (figure.data["cell"] or (0, 0))[0]
    rows = sorted(range(queries), key=lambda query: abs(query - picked))[: MOST // keys]
    return {
        json.dumps({"head": [layer, head], "cell": [q, k]}, separators=(",", ":")): to_json(
            nlpviz.plot(nlpviz.explain_weight(shown, layer, head, q, k))
        )
        for q, k in product(rows, range(keys))
    }
