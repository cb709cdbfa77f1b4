"""One search as a growing tree, beside greedy search's path."""

from typing import Any

import nlpviz
from nlpviz import ui
from nlpviz.decoding.figures.labels import NAMES, huge
from nlpviz.decoding.figures.tree import ROWS
from nlpviz.pages.decoding.inputs import Source, search, search_settings
from nlpviz.textbook.search import Prefix


def tree(source: Source) -> None:
    with ui.settings():
        method = ui.select("Search", NAMES, key="search", default="beam")
    found = search(nlpviz.decode, source, method=method, with_greedy=True, **search_settings(source, method))
    if not found:
        return
    log_p, chosen = found.branches, ui.pick("branch", "", of=tuple(source))
    options: dict[str, Any] = {}
    if max(sum(map(len, step)) for step in found.search.steps) > ROWS:
        with ui.settings():
            options["rows"] = ui.scale(
                "Branches drawn at each length", [ROWS, 12, 25, 50, 100], ROWS, key="rows"
            )
    ui.show(found, on_pick=lambda pick: ui.remember(branch=_name(pick.value)), **options)
    if y := next((y for y in log_p if y and _name(y) == chosen), None):
        ui.show(found, "sum", key="sum", branch=list(y))
        ui.equation(rf"\log p(y \mid x) = \sum_t \log p(y_t \mid y_{{<t}}, x) = {log_p[y]:.2f}")
    space = f"There are {huge(found.space)} possible outputs. " if method == "exhaustive" else ""
    ui.note(f"{space}Click a box for its sum. {found.note}")


def _name(branch: Prefix) -> str:
    """A branch as the address holds it."""
    return "-".join(map(str, branch))
