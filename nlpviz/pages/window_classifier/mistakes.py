"""Mistakes: a tagger's precision, recall and F1, and each mistake in its sentence."""

from collections import Counter
from functools import partial

import streamlit as st

import nlpviz
from nlpviz import ui
from nlpviz.networks.figures.entities import MOST_MISTAKES
from nlpviz.networks.traces import EntityScores
from nlpviz.pages.window_classifier.inputs import chosen_split, chosen_tagger, say_if_foreign, say_if_unsure

SAMPLE = 200  # sentences that are enough to tell the language
TYPED = {
    "words": ("Words", "Anna Berg left Oslo for Nokia"),
    "gold": ("Gold tags", "B-PER I-PER O B-LOC O B-ORG"),
    "predicted": ("Predicted tags", "B-PER O O B-LOC O O"),
}


def mistakes() -> None:
    with ui.settings():
        is_typed = ui.toggle(
            "Type the tags", key="typed", help="Score one sentence of your own, with no tagger."
        )
    if is_typed:
        _typed()
    else:
        _of_tagger()


def _typed() -> None:
    with ui.row():
        words, gold, predicted = (
            ui.text(label, text, key=key).split() for key, (label, text) in TYPED.items()
        )
    scores = ui.call(nlpviz.score_tags, words, gold, predicted)
    text, chart = st.columns(2)
    with text:
        ui.show(scores, "sentence", key="tags", width=460)
        ui.note("The gold tags are above, and the predicted ones below.")
        tp = scores.true_positives[-1]
        if found := tp + scores.false_positives[-1]:
            ui.note(f"Precision = TP / (TP + FP) = {tp} / {found} = {scores.precision[-1]:.1f}%")
        if true := scores.support[-1]:
            ui.note(f"Recall = TP / (TP + FN) = {tp} / {true} = {scores.recall[-1]:.1f}%")
        ui.note(_working(scores) or "Neither line has an entity, so there is nothing to score.")
    with chart:
        ui.show(scores, key="scores")


def _working(scores: EntityScores) -> str:
    tp, fp, fn = scores.true_positives[-1], scores.false_positives[-1], scores.false_negatives[-1]
    if not tp + fp + fn:
        return ""
    return f"F1 = 2 TP / (2 TP + FP + FN) = {2 * tp} / ({2 * tp} + {fp} + {fn}) = {scores.f1[-1]:.1f}%"


def _of_tagger() -> None:
    tagger = chosen_tagger()
    if not (split := chosen_split()):
        return
    if not (scores := ui.background("Tagging", nlpviz.score_tagger, tagger, split.held_out)):
        return
    say_if_unsure(scores)
    say_if_foreign(tagger, split.held_out.sentences[:SAMPLE])
    gold_kinds = (kind for kind, count in zip(scores.kinds, scores.support, strict=True) if count)
    if unknown := [kind for kind in gold_kinds if kind != "all" and f"B-{kind}" not in tagger.tags]:
        ui.note(f"This tagger was not trained on {', '.join(unknown)}, so it cannot find them.")
    counts = Counter(mistake.cause for mistake in scores.mistakes)
    with ui.settings():
        causes = {"all": f"all ({counts.total():,})"} | {c: f"{c} ({n:,})" for c, n in counts.most_common()}
        cause = ui.select("Mistakes", causes, key="cause")
        found = scores.mistakes_by(cause)
        ui.tie("first", to=(scores, cause))
        start = ui.slider("From mistake", 1, len(found) - MOST_MISTAKES + 1, 1, key="first") - 1
        ui.download("Save every mistake", partial(scores.mistake_table), "mistakes.csv")

    def choose(pick: ui.Pick) -> None:
        ui.remember(mistake=start + pick.row)

    chart, table = st.columns(2)
    with chart:
        ui.show(scores, key="scores")
        if working := _working(scores):
            ui.note(working)
    with table:
        if not found:
            ui.note("There are no mistakes.")
            return
        ui.show(scores, "mistakes", key="mistakes", cause=cause, start=start, on_pick=choose)
    row = min(max(ui.pick("mistake", 0, of=(scores, cause)), 0), len(found) - 1)
    part = f"The table has {start + 1:,} to {start + MOST_MISTAKES:,}: the settings reach the others. "
    ui.note(
        f"{part if len(found) > MOST_MISTAKES else ''}A wrong type or boundary is both an FP and an FN. "
        "Tick a row to see its sentence: the gold tags, then the tagger's."
    )
    ui.show(scores, "sentence", key="mistake", sentence=found[row].sentence)
