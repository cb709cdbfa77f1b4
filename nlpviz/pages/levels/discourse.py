"""What ties the sentences together."""

from nlpviz import InputError, ui
from nlpviz.syntax.traces import Levels

MOST_SENTENCES = 100


def show(levels: Levels) -> None:
    if (count := len(levels.sentences)) < 2:
        raise InputError("Discourse ties sentences together, so it needs at least two.")
    if count > MOST_SENTENCES:
        ui.note(f"These are the first {MOST_SENTENCES} of {count:,} sentences.")
        levels = ui.call(levels.first, MOST_SENTENCES)
    ui.show(levels, "ties", key="ties")
    if not levels.chains:
        ui.note("No name or noun appears in more than one sentence.")
    ui.show(levels, "sentences", key="sentences")
