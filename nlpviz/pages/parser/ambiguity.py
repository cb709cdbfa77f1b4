"""Every attachment of a chain of prepositional phrases."""

import nlpviz
from nlpviz import ui
from nlpviz.pages.parser.inputs import Input, choose_parser, choose_sentence
from nlpviz.syntax.figures.ambiguity import MOST_READINGS


def show(given: Input) -> None:
    parser = choose_parser(given)
    decisions = ui.call(parser.decide, choose_sentence(given).sentence)
    found = ui.call(nlpviz.readings, decisions.tree, parser.log_probabilities)
    n, count = len(found.phrases) + len(found.sites) - 1, len(found.trees)
    ui.tie("first", to=found)
    with ui.settings():
        first = ui.slider("From reading", 1, count - MOST_READINGS + 1, 1, key="first")
    ui.show(found, key="readings", start=first - 1)
    part = f" Readings {first} to {first + MOST_READINGS - 1} are drawn: the settings reach the others."
    ui.note(
        f"Phrases in a row: {len(found.phrases)}. Words before them to attach to: {len(found.sites)}. "
        f"Readings: the Catalan number C({n}) = {2 * n}! / ({n + 1}! {n}!) = {count}, "
        "each with its share of the parser's probability." + (part if count > MOST_READINGS else "")
    )
    if found.shares[0] < 0.5:
        ui.note(f"The parser is unsure: its likeliest reading has only {found.shares[0]:.0%}.")
    if found.trees[0].heads != decisions.tree.heads:
        ui.note("Greedy parsing builds another tree, since it takes the likeliest move at each step.")
    ui.show(found, "catalan", key="catalan")
