"""A whole treebank: what its arcs are like, and how well a parser does on it."""

from functools import partial

import nlpviz
from nlpviz import ui
from nlpviz.pages.parser.inputs import Input, choose_parser
from nlpviz.syntax.figures.arcs import WORST

VIEWS = {"distance": "Distance, valency", "words": "Words between, pairs", "parses": "Parse every sentence"}


def show(given: Input) -> None:
    with ui.settings():
        view = ui.select("Show", VIEWS, key="show")
    if view == "parses":
        _parses(given)
        return
    counts = ui.call(nlpviz.census, given.trees) if given.trees else ui.model("treebank-counts")
    lengths = [(abs(distance), arcs / counts.arcs) for distance, arcs in counts.distances.items()]
    facts = {
        "Sentences" if given.trees else "Sentences of English EWT": f"{counts.sentences:,}",
        "Words": f"{counts.words:,}",
        "With crossing arcs": f"{counts.non_projective / counts.sentences:.1%}",
        "Mean arc length": f"{sum(length * share for length, share in lengths):.2f}",
        "Arcs of length 3 or less": f"{sum(share for length, share in lengths if length <= 3):.0%}",
    }
    ui.metrics(facts)
    ui.show(counts, view, key=view)
    ui.note("Arcs from ROOT and arcs to punctuation are left out.")


def _parses(given: Input) -> None:
    parser = choose_parser(given)
    if not given.trees:
        ui.note("Scores need gold trees: choose a treebank as the source, or upload one.")
        return
    if not (found := ui.background("Parsing", parser.evaluate, given.trees)):
        return

    def look_at(pick: ui.Pick) -> None:
        ui.navigate(view=None, sentence=found.numbers[found.worst[pick.row]], find=None, crossing=None)

    total, parsed = found.accuracy, f"{len(found.parsed):,} of {len(given.trees):,}"
    with ui.row():
        ui.metrics({"UAS": f"{total.uas:.1f}", "LAS": f"{total.las:.1f}", "Sentences": parsed})
        ui.download("Save the parses as CoNLL-U", partial(nlpviz.to_conllu, found.parsed), "parses.conllu")
    if ui.setting("model", "") == "own":
        ui.note("If your parser learnt from these trees, this flatters it: Train gives its held-out score.")
    count = min(WORST, len(found.parsed))
    ui.note(f"The {count} sentences with most wrong arcs. Choose one to see where the parser went wrong.")
    ui.show(found, key="worst", on_pick=look_at)
