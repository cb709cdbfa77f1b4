"""A test set's segments, sorted or searched, and the working of any one."""

from nlpviz import ui
from nlpviz.pages.bleu.inputs import Scored, chosen_pair
from nlpviz.pages.bleu.sentence import show_breakdown

ORDERS = {
    "file": "as in the file",
    "worst": "worst first",
    "best": "best first",
    "ahead": "biggest wins first",
    "behind": "biggest losses first",
}


def segments(scored: Scored) -> None:
    texts, comparison = scored
    system, baseline = chosen_pair(comparison)
    with ui.settings():
        order = ui.select("Segments", ORDERS, key="sort", default="ahead")
        wanted = ui.text("Whose reference has", key="find")
    listed = ui.call(comparison.segments, system, baseline, sort=order, containing=wanted)
    if not (rows := listed.segments.tolist()):
        ui.note(f"No reference has “{wanted}”.")
        return
    ui.show(listed, key="segments", on_pick=lambda pick: ui.remember(segment=rows[pick.row] + 1))
    i = ui.setting("segment", 0) - 1
    i = i if 0 <= i < len(comparison.statistics) else rows[0]
    part = f"The table has the first {len(rows)} of {listed.found:,}. " if listed.found > len(rows) else ""
    source = f", from “{texts.sources[i]}”" if texts.sources else ""
    ui.note(f"{part}Tick a row to open it. Segment {i + 1:,} by {system}{source}:")
    show_breakdown(ui.call(comparison.breakdown, system, i), key="segment")
