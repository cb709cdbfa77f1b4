"""The Compare tab: two networks read one text."""

from nlpviz import ui
from nlpviz.pages.gates.inputs import (
    caveats,
    choose_layer,
    choose_value,
    choose_wrap,
    layer_controls,
    start_in,
)
from nlpviz.recurrent.traces import CELL_NAMES


def compare(text: str) -> None:
    with ui.settings():
        left = choose_layer("Left")
        values = [choose_value(left, "Left value", key="value1", default="forget")]
        other = "lstm" if left.network.cell == "gru" else "gru"
        ui.tie("other", to=other)  # when the left becomes a GRU, or stops being one, the right turns too
        right = layer_controls("Right", key="other", default=other)
        values.append(choose_value(right, "Right value", key="value2", default="update"))
        wrap = choose_wrap(left, right)
    pair = ui.call(left.read(text, wrap, keep=values[:1]).compare, right.read(text, wrap, keep=values[1:]))
    subjects = {"unit1": left.identity, "unit2": right.identity, "step": (text, start_in(text))}
    ui.show(pair, key="compare", values=values, picks_of=subjects)
    facts, bits = [], pair.bits
    for side, (layer, trace) in enumerate(((left, pair.first), (right, pair.second))):
        weights = sum(p.numel() for p in layer.network.cells.parameters())
        fact = f"{CELL_NAMES[trace.cell]}: {weights:,} weights in its cells"
        facts.append(f"{fact}, {bits[side]:.2f} bits a character." if bits else f"{fact}.")
    if bits and (pair.first.unknown or pair.second.unknown):
        facts.append("The bits count only the characters that both know.")
    ui.note(f"{' '.join(facts)} {caveats(text, pair.first, pair.second)}")
