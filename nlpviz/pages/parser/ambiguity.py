"""Every attachment of a chain of prepositional phrases."""

import nlpviz
from nlpviz import ui
from nlpviz.pages.parser.inputs import Input, choose_parser, choose_sentence
from nlpviz.syntax.figures.ambiguity import MOST_READINGS


def show(given: Input) -> None:
    parser = choose_parser(given)
    decisions = ui.call(parser.decide, choose_sentence(given).sentence)
    found = ui.call(nlpviz.readings, decisions.tree, parser.log_probabilities)
    ui.show(found, key="readings")
    n, count = len(found.phrases) + len(found.sites) - 1, len(found.trees)
    ui.note(
        f"Phrases in a row: {len(found.phrases)}. Words before them to attach to: {len(found.sites)}. "
        f"Readings: the Catalan number C({n}) = {2 * n}! / ({n + 1}! {n}!) = {count}, "
        "each with its share of the parser's probability."
        + (f" The likeliest {MOST_READINGS} are drawn." if count > MOST_READINGS else "")
    )
    ui.show(found, "catalan", key="catalan")
