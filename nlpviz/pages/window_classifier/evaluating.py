"""The tabs that score word vectors by their tagger, and a tagger by its mistakes."""

from collections import Counter
from functools import cache

import streamlit as st

from nlpviz import draw, ui
from nlpviz.core.progress import Report, part
from nlpviz.io import models
from nlpviz.io.files import Upload
from nlpviz.networks import transfer
from nlpviz.networks.figures.entities import marked_entities, score_bars, vector_bars
from nlpviz.networks.learning import Design, score_tagger
from nlpviz.networks.traces import Entity, EntityScores, Tagged
from nlpviz.networks.window import WindowClassifier
from nlpviz.pages.window_classifier.choices import LOAD_VECTORS, Corpus, chosen_corpus, chosen_model, program
from nlpviz.words.readers import read_vectors
from nlpviz.words.vectors import Vectors

MOST_MISTAKES = 1000


def comparison(corpus: Corpus, files: list[Upload], report: Report) -> dict[str, EntityScores]:
    own = {file.name: read_vectors(file, report=part(report, 0, 0)) for file in files}
    return transfer.compare_vectors(stock_vectors() | own, corpus.split, Design(steps=300, rate=0.01), report)


@cache
def stock_vectors() -> dict[str, Vectors]:
    bundled = models.load("vectors")
    return {
        f"skip-gram, {bundled.dim} dimensions": bundled,
        "its first 8 principal components": transfer.fewer_dimensions(bundled, 8),
        f"random, {bundled.dim} dimensions": transfer.random_vectors(bundled),
    }


def swap_vectors() -> None:
    ui.card("vectors")
    with ui.settings():
        files = ui.uploads("Add your vectors", key="vector-files", help="word2vec, GloVe or fastText files.")
    if not (corpus := chosen_corpus()):
        return
    if scores := ui.background("Training on each", comparison, corpus, files):
        ui.show(vector_bars(scores), key="vectors")
        ui.note(
            "The same network, data and seed each time, with the vectors frozen. Only the vectors differ."
        )
    program(
        corpus,
        LOAD_VECTORS,
        'candidates = {"skip-gram": vectors, "random": transfer.random_vectors(vectors)}',
        "scores = transfer.compare_vectors(candidates, split, learning.Design(steps=300, rate=0.01))",
        "print({name: each.f1[-1] for name, each in scores.items()})",
    )


def held_out_scores(model: WindowClassifier, corpus: Corpus) -> EntityScores:
    return score_tagger(model, corpus.split.held_out)


def mistakes() -> None:
    model, loading = chosen_model()
    if not (corpus := chosen_corpus()):
        return
    scores, text = ui.cached(held_out_scores, model, corpus), corpus.split.held_out
    counts = Counter(mistake.cause for mistake in scores.mistakes)
    with ui.settings():
        causes = {"all": f"all ({counts.total():,})"} | {c: f"{c} ({n:,})" for c, n in counts.most_common()}
        cause = ui.select("Mistakes", causes, key="cause")
    found = [mistake for mistake in scores.mistakes if cause in ("all", mistake.cause)]
    program(corpus, f"nlpviz.plot(learning.score_tagger({loading}, split.held_out))")

    def phrase(sentence: int, entity: Entity | None) -> str:
        return (
            f"{' '.join(text.sentences[sentence][entity.start : entity.end])} ({entity.kind})"
            if entity
            else ""
        )

    chart, table = st.columns([5, 6])
    with chart:
        ui.show(score_bars(scores), key="scores")
    with table:
        if not found:
            ui.note("There are no mistakes.")
            return
        listed = found[:MOST_MISTAKES]
        columns = {
            "mistake": [m.cause for m in listed],
            "gold": [phrase(m.sentence, m.gold) for m in listed],
            "predicted": [phrase(m.sentence, m.predicted) for m in listed],
        }
        ui.table(columns, key="mistakes", on_pick=lambda row: ui.remember(mistake=row), height=284)
    s = found[min(max(ui.setting("mistake", 0), 0), len(found) - 1)].sentence
    words = text.sentences[s]
    both = Tagged((words,), (text.tags[s],)), Tagged((words,), (tuple(model.tag([words])[0]),))
    part_shown = f"The table has the first {MOST_MISTAKES:,}. " * (len(found) > MOST_MISTAKES)
    ui.note(f"{part_shown}Tick a row to see its sentence: the gold tags, then the tagger's.")
    ui.show(draw.Panels([marked_entities(each) for each in both], stacked=True), key="mistake")
