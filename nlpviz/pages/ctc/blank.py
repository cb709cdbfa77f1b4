"""The blank: a path that the user edits, and the text that it collapses to."""

import nlpviz
from nlpviz import InputError, ui
from nlpviz.pages.ctc.inputs import large_number
from nlpviz.textbook.ctc import BLANK

LONGEST_PATH = 64


def tab() -> None:
    with ui.row():
        typed = ui.text("Path: one symbol a frame, with _ for the blank", "hh_e_ll_llo_", key="path")
    path = typed.replace("-", BLANK)
    if not 0 < len(path) <= LONGEST_PATH:
        raise InputError(f"A path has from 1 to {LONGEST_PATH} symbols; this one has {len(path):,}.")

    def toggle(pick: ui.Pick) -> None:
        """A letter becomes a blank. A blank becomes the nearest letter to its left, or else to its right."""
        before, symbol, after = path[: pick.value], path[pick.value], path[pick.value + 1 :]
        nearest = next((each for each in [*reversed(before), *after] if each != BLANK), "a")
        ui.remember(path=before + (nearest if symbol == BLANK else BLANK) + after)

    collapsed = ui.call(nlpviz.collapse_path, path)
    ui.show(collapsed, key="path", on_pick=toggle)
    ui.metrics(
        {
            "Collapses to": collapsed.text or "nothing",
            "Frames that it needs": collapsed.frames_needed,
            "Paths of this length that give it": large_number(collapsed.alignments),
        }
    )
