"""A whole treebank: what its arcs are like, and how well a parser does on it."""

from functools import partial
from typing import Any

import nlpviz
from nlpviz import ui
from nlpviz.pages.parser.inputs import Input, choose_parser
from nlpviz.syntax.evaluation import on_unseen
from nlpviz.syntax.figures.arcs import WORST
from nlpviz.syntax.figures.census import ROWS
from nlpviz.syntax.traces import Accuracy, Evaluation
from nlpviz.syntax.trees import MAX_WORDS

VIEWS = {"distance": "Distance, valency", "words": "Words between, pairs", "parses": "Parse every sentence"}


def show(given: Input) -> None:
    with ui.settings():
        view = ui.select("Show", VIEWS, key="show")
    if view == "parses":
        _parses(given)
        return
    counts = (
        ui.background("Counting", nlpviz.census, given.trees) if given.trees else ui.model("treebank-counts")
    )
    if not counts:
        return
    lengths = [(abs(distance), arcs / counts.arcs) for distance, arcs in counts.distances.items()]
    facts = {
        "Sentences" if given.trees else "Sentences of English EWT": f"{counts.sentences:,}",
        "Words": f"{counts.words:,}",
        "With crossing arcs": f"{counts.non_projective / counts.sentences:.1%}",
        "Mean arc length": f"{sum(length * share for length, share in lengths):.2f}",
        "Arcs of length 3 or less": f"{sum(share for length, share in lengths if length <= 3):.0%}",
    }
    if not lengths:
        del facts["Mean arc length"], facts["Arcs of length 3 or less"]
    ui.metrics(facts)
    ui.show(counts, view, key=view)
    bare = f" So are {n:,} sentences with no heads." if (n := len(given.trees) - counts.sentences) > 0 else ""
    ui.note(
        f"Arcs from ROOT and arcs to punctuation are left out.{bare} "
        f"A chart has the {ROWS} commonest rows, and its CSV has the others."
    )


def _parses(given: Input) -> None:
    parser = choose_parser(given._replace(text=""))
    if not given.trees:
        ui.note("Scores need gold trees: choose a treebank as the source, or upload one.")
        return
    if not (parsed := ui.background("Parsing", parser.parse_treebank, given.trees)):
        return
    save = partial(
        ui.download, "Save the parses as CoNLL-U", partial(nlpviz.to_conllu, parsed), "parses.conllu"
    )
    if not any(tree.heads for tree in given.trees):
        save()
        ui.note(f"These {len(parsed):,} sentences have no heads, so nothing can score their parses.")
        ui.show(parsed[min(max(ui.setting("sentence", 1), 1), len(parsed)) - 1], key="parse")
        return
    if not (found := ui.background("Scoring", nlpviz.score_parses, parsed, given.trees)):
        return

    def look_at(pick: ui.Pick) -> None:
        cleared = dict.fromkeys(("view", "find", "crossing", "own-text"))
        ui.navigate(sentence=found.numbers[found.worst[pick.row]], **cleared)

    total, scored = found.accuracy, f"{len(found.parsed):,} of {len(given.trees):,}"
    with ui.row():
        ui.metrics({"UAS": f"{total.uas:.1f}", "LAS": f"{total.las:.1f}", "Sentences": scored})
        save()
        ui.download("Save every score", partial(found.table), "scores.csv")
    if len(found.parsed) < len(parsed):
        ui.note(f"Sentences with no heads, or with over {MAX_WORDS} words, are not scored.")
    _say_if_seen(found, parser)
    count = min(WORST, len(found.parsed))
    which = f"The {count} sentences with most wrong arcs. Choose one" if count > 1 else "Choose the sentence"
    ui.note(f"{which} to see where the parser went wrong.")
    ui.show(found, key="worst", on_pick=look_at)


def _say_if_seen(found: Evaluation, parser: Any) -> None:
    """Sentences that a parser has learnt from are no test of it."""
    is_own = ui.setting("model", "") == "own"
    if is_own and "learnt" not in parser.settings:
        ui.note("This saved parser does not hold which sentences it learnt from. Any here raise its scores.")
        return
    seen, fair = ui.cached(_on_unseen, found, parser if is_own else None)
    if seen:
        others = f" On the others, UAS is {fair.uas:.1f} and LAS {fair.las:.1f}." if fair else ""
        ui.note(f"This parser learnt from {seen:,} of these sentences, so those do not test it.{others}")


def _on_unseen(found: Evaluation, own: Any) -> tuple[int, Accuracy | None]:
    return on_unseen(found, own.settings["learnt"] if own else nlpviz.load("treebank-counts").fingerprints)
