"""What ties the sentences together."""

from functools import partial

from nlpviz import InputError, ui
from nlpviz.syntax.figures.levels import MOST_CHAINS, MOST_TIED
from nlpviz.syntax.levels import topic_working
from nlpviz.syntax.traces import Levels


def show(levels: Levels) -> None:
    count, chains = len(levels.sentences), len(levels.chains)
    if count < 2:
        raise InputError("Discourse ties sentences together, so it needs at least two.")
    ui.tie("first", "chain", to=levels)
    with ui.settings():
        start = ui.slider("From sentence", 1, count - MOST_TIED + 1, 1, key="first") - 1
        chain = ui.slider("From name or noun", 1, chains - MOST_CHAINS + 1, 1, key="chain") - 1
        ui.download("Save all the ties", partial(levels.tie_table), "ties.csv")

    def choose(pick: ui.Pick) -> None:
        if pick.panel == 0 and pick.row is not None:
            ui.remember(row=start + pick.row, column=start + pick.column)

    ui.show(levels, "ties", key="ties", start=start, first_chain=chain, on_pick=choose)
    row, column = (
        min(max(ui.pick(key, at, of=levels), 0), count - 1) for key, at in (("row", 0), ("column", 1))
    )
    ui.note(topic_working(levels, row, column))
    if count > MOST_TIED:
        ui.note(
            f"These are sentences {start + 1} to {start + MOST_TIED} of {count:,}: the settings reach the others."
        )
    if chains > MOST_CHAINS:
        ui.note(
            f"These are names and nouns {chain + 1} to {chain + MOST_CHAINS} of {chains}, commonest first: "
            "the settings reach the others."
        )
    if not chains:
        ui.note("No name or noun appears in more than one sentence.")
    ui.show(levels, "sentences", key="sentences", start=start)
