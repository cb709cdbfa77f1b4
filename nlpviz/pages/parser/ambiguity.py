"""Every attachment of a chain of prepositional phrases."""

from typing import Any

from nlpviz import ui
from nlpviz.pages.parser.source import Input, choose_parser
from nlpviz.syntax.ambiguity import readings
from nlpviz.syntax.figures.readings import MOST_READINGS, catalan_chart, readings_stepper
from nlpviz.syntax.traces import Readings


def show(given: Input) -> None:
    parser, load = choose_parser(given)
    sentence = given.sentence()
    found = ui.cached(_readings, parser, sentence.words)
    ui.show(readings_stepper(found), key="readings")
    n, count = len(found.phrases) + len(found.sites) - 1, len(found.trees)
    ui.note(
        f"Phrases in a row: {len(found.phrases)}. Words before them to attach to: {len(found.sites)}. "
        f"Readings: the Catalan number C({n}) = {2 * n}! / ({n + 1}! {n}!) = {count}, "
        "each with its share of the parser's probability."
        + (f" The likeliest {MOST_READINGS} are drawn." if count > MOST_READINGS else "")
    )
    ui.show(catalan_chart(found), key="catalan")
    last = "nlpviz.plot(nlpviz.readings(tree, parser.log_probabilities))"
    given.program(sentence.code, load, "[tree] = parser.parse([words])", last)


def _readings(parser: Any, words: list[str]) -> Readings:
    return readings(parser.parse([words])[0], parser.log_probabilities)
