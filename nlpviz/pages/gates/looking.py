"""Watching a network read: all its units, one unit's cell, or two networks at once."""

from nlpviz import ui
from nlpviz.pages.gates.choosing import caveats, prepared, reader, value_of
from nlpviz.recurrent.figures.gates import side_by_side
from nlpviz.recurrent.traces import CELL_NAMES
from nlpviz.recurrent.units import telling_unit

HINT = "Click a character or a row; ← → change the step, and ↑ ↓ the unit."


def gates(text: str) -> None:
    with ui.settings():
        chosen = reader()
        value, shown = value_of(chosen), prepared(text, chosen)
    trace = chosen.read(shown)
    unit, reason = telling_unit(trace, value)
    ui.show(trace, value=value, picks_of={"unit": chosen.network, "step": shown})
    ui.note(f"Unit {unit} {reason}. {caveats(text, trace) or HINT}")


def cell(text: str) -> None:
    with ui.settings():
        chosen = reader()
        value, shown = value_of(chosen, "Painted value"), prepared(text, chosen)
    trace = chosen.read(shown)
    # It has the same key as the heatmap, so the unit and the step carry over.
    ui.show(trace, "cell", value=value, picks_of={"unit": chosen.network, "step": shown})
    ui.note(
        caveats(text, trace) or "These are one unit's numbers, rounded; every unit has a circuit like this."
    )


def compare(text: str) -> None:
    with ui.settings():
        left = reader("Left")
        values = [value_of(left, "Left value", key="value1", default="forget")]
        right = reader("Right", key="other", default="gru")
        values.append(value_of(right, "Right value", key="value2", default="update"))
        shown = prepared(text, left, right)
    traces = [left.read(shown), right.read(shown)]
    ui.show(side_by_side(traces, values), key="compare")
    facts = []
    for each, trace in zip((left, right), traces, strict=True):
        weights = sum(p.numel() for p in each.network.cells.parameters())
        bits = (
            ""
            if trace.surprise is None or len(shown) < 2
            else f", {trace.surprise.mean():.2f} bits a character"
        )
        facts.append(f"{CELL_NAMES[trace.cell]}: {weights:,} weights in its cells{bits}.")
    ui.note(f"{' '.join(facts)} {caveats(text, traces[0])}")
    ui.python(f"""
        import nlpviz
        from nlpviz.recurrent.figures.gates import side_by_side

        text = {shown!r}
        side_by_side([nlpviz.gates(text, {left.code}), nlpviz.gates(text, {right.code})], {values!r})
    """)
