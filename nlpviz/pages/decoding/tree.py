"""One search as a growing tree, beside greedy search's path."""

import nlpviz
from nlpviz import ui
from nlpviz.decoding.figures.labels import NAMES, huge
from nlpviz.pages.decoding.inputs import Source, search, search_settings
from nlpviz.textbook.search import Prefix


def tree(source: Source) -> None:
    with ui.settings():
        method = ui.select("Search", NAMES, key="search", default="beam")
    found = search(nlpviz.decode, source, method=method, with_greedy=True, **search_settings(source, method))
    if not found:
        return
    ui.show(found, on_pick=lambda pick: ui.remember(branch=_name(pick.value)))
    space = f"There are {huge(found.space)} possible outputs. " if method == "exhaustive" else ""
    ui.note(
        f"{space}Each box gives the log p of its whole branch: nearer 0 is likelier. "
        f"Click one for the sum. {found.note}"
    )
    log_p, chosen = found.branches, ui.pick("branch", "", of=tuple(source))
    if y := next((y for y in log_p if _name(y) == chosen), None):
        terms = " ".join(f"{log_p[y[: t + 1]] - log_p[y[:t]]:+.2f}" for t in range(len(y)))
        ui.note(" ".join(found.labels[token] for token in y))
        ui.equation(rf"\log p(y \mid x) = \sum_t \log p(y_t \mid y_{{<t}}, x) = {terms} = {log_p[y]:.2f}")


def _name(branch: Prefix) -> str:
    """A branch as the address holds it."""
    return "-".join(map(str, branch))
