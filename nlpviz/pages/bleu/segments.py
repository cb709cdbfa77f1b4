"""A test set's segments, sorted or searched, and the working of any one."""

from functools import partial

from nlpviz import ui
from nlpviz.pages.bleu.inputs import Scored, chosen_pair
from nlpviz.pages.bleu.sentence import show_breakdown
from nlpviz.scoring.testsets import ParallelTexts

LISTED = 500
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
        order = ui.select("Segments", ORDERS, key="sort", default="worst" if system == baseline else "ahead")
        wanted = ui.text("Whose reference has", key="find")
        ui.tie("first", to=(texts, order, wanted))
        count = len(comparison.statistics)
        start = ui.number("List from place", 1, count, 1, key="first") - 1 if count > LISTED else 0
    options = {"sort": order, "containing": wanted, "start": start, "top": LISTED}
    if not (listed := ui.background("Listing", comparison.segments, system, baseline, **options)):
        return
    if not (rows := listed.segments.tolist()):
        ui.note(f"No reference has “{wanted}”.")
        return
    ui.show(listed, key="segments", on_pick=lambda pick: ui.remember(segment=rows[pick.row] + 1))
    i = ui.setting("segment", 0) - 1
    i = i if 0 <= i < len(comparison.statistics) else rows[0]
    places = f"{listed.start + 1:,} to {listed.start + len(rows):,} of {listed.found:,}"
    part = f"The table has places {places}. " if listed.found > len(rows) else ""
    source = f", from “{texts.sources[i]}”" if texts.sources else ""
    ui.note(f"{part}Tick a row to open it. Segment {i + 1:,} by {system}{source}:")
    show_breakdown(ui.call(comparison.breakdown, system, i), key="segment")
    table = texts.table if isinstance(texts, ParallelTexts) else None  # the translation page sends no table
    ui.download(
        "Save every segment with its scores", partial(comparison.columns, table=table), "segments.csv"
    )
