"""A whole treebank: what its arcs are like, and how well a parser does on it."""

from dataclasses import replace
from typing import Any

from nlpviz import ui
from nlpviz.core.progress import Report
from nlpviz.draw import Panels
from nlpviz.io.files import Source
from nlpviz.io.tables import Columns
from nlpviz.pages.parser.source import OWN, Input, choose_parser
from nlpviz.syntax.census import census
from nlpviz.syntax.evaluation import attachment_scores
from nlpviz.syntax.figures import census as charts
from nlpviz.syntax.oracle import MAX_WORDS, check_length
from nlpviz.syntax.traces import Accuracy, Census
from nlpviz.syntax.treebank import read_treebank, to_conllu
from nlpviz.syntax.trees import Tree

VIEWS = {"distance": "Distance, valency", "words": "Words between, pairs", "parses": "Parse every sentence"}
WORST = 200


def show(given: Input) -> None:
    with ui.settings():
        view = ui.select("Show", VIEWS, key="show")
    if view == "parses":
        _parses(given)
        return
    if given.treebank:
        counts = ui.cached(_census, given.treebank)
        code = f"nlpviz.census(nlpviz.read_treebank({given.path_code}))"
    else:
        counts, code = ui.model("treebank-counts"), 'nlpviz.load("treebank-counts")'
    arcs = max(counts.distances.total(), 1)
    ui.metrics(
        {
            "Sentences" if given.treebank else "Sentences of English EWT": f"{counts.sentences:,}",
            "Words": f"{counts.words:,}",
            "With crossing arcs": f"{counts.non_projective / counts.sentences:.1%}",
            "Mean arc length": f"{sum(abs(d) * n for d, n in counts.distances.items()) / arcs:.2f}",
            "Arcs of length 3 or less": f"{sum(n for d, n in counts.distances.items() if abs(d) <= 3) / arcs:.0%}",
        }
    )
    pair = (
        (charts.distance_chart, charts.valency_chart)
        if view == "distance"
        else (charts.between_chart, charts.pairs_chart)
    )
    ui.show(Panels([draw(counts) for draw in pair]), key=view)
    ui.note("Arcs from ROOT and arcs to punctuation are left out.")
    given.program(f"nlpviz.plot({code})")


def _census(treebank: Source) -> Census:
    return census(Input(treebank=treebank).trees)


def _parses(given: Input) -> None:
    parser, load = choose_parser(given)
    if not given.treebank:
        ui.note("Scores need gold trees: choose a treebank as the source, or upload one.")
        return
    gold = given.trees
    given.program(
        f"gold = nlpviz.read_treebank({given.path_code})",
        load,
        "print(nlpviz.attachment_scores(parser.parse([tree.words for tree in gold]), gold).las)",
    )
    if not (done := ui.background("Parsing", _parse_all, parser, given.treebank)):
        return
    parsed, scores = done
    total = Accuracy(*map(sum, zip(*scores.values(), strict=True)))
    with ui.row():
        ui.metrics(
            {
                "UAS": f"{total.uas:.1f}",
                "LAS": f"{total.las:.1f}",
                "Sentences": f"{len(parsed):,} of {len(gold):,}",
            }
        )
        ui.download("Save the parses as CoNLL-U", lambda: to_conllu(parsed), "parses.conllu")
    worst = sorted(scores, key=lambda i: scores[i].right_arcs - scores[i].words)[:WORST]
    columns: Columns = {
        "Tree": [i + 1 for i in worst],
        "Wrong arcs": [scores[i].words - scores[i].right_arcs for i in worst],
        "Words": [scores[i].words for i in worst],
        "Sentence": [gold[i].text for i in worst],
    }
    if parser is ui.held().get(OWN):
        ui.note("If your parser learnt from these trees, this flatters it: Train gives its held-out score.")
    ui.note(
        f"The {len(worst)} sentences with most wrong arcs. Choose one to see where the parser went wrong."
    )
    ui.table(
        columns,
        key="worst",
        height=300,
        on_pick=lambda row: ui.remember(view=None, sentence=worst[row] + 1, find=None, crossing=None),
    )


def _parse_all(parser: Any, treebank: Source, report: Report) -> tuple[list[Tree], dict[int, Accuracy]]:
    trees = read_treebank(treebank)
    check_length(min(map(len, trees)))
    gold = {i: tree for i, tree in enumerate(trees) if len(tree) <= MAX_WORDS}
    found = parser.parse([tree.words for tree in gold.values()], report)
    parsed = [
        replace(ours, name=right.name, joined=right.joined, contractions=right.contractions)
        for ours, right in zip(found, gold.values(), strict=True)
    ]
    return parsed, {i: attachment_scores([ours], [gold[i]]) for i, ours in zip(gold, parsed, strict=True)}
