"""Mistakes: a tagger's precision, recall and F1, and each mistake in its sentence."""

from collections import Counter

import streamlit as st

import nlpviz
from nlpviz import ui
from nlpviz.networks.figures.entities import MOST_MISTAKES
from nlpviz.pages.window_classifier.inputs import chosen_split, chosen_tagger


def mistakes() -> None:
    tagger = chosen_tagger()
    if not (split := chosen_split()):
        return
    scores = ui.call(nlpviz.score_tagger, tagger, split.held_out)
    gold_kinds = (kind for kind, count in zip(scores.kinds, scores.support, strict=True) if count)
    if unknown := [kind for kind in gold_kinds if kind != "all" and f"B-{kind}" not in tagger.tags]:
        ui.note(f"This tagger was not trained on {', '.join(unknown)}, so it cannot find them.")
    counts = Counter(mistake.cause for mistake in scores.mistakes)
    with ui.settings():
        causes = {"all": f"all ({counts.total():,})"} | {c: f"{c} ({n:,})" for c, n in counts.most_common()}
        cause = ui.select("Mistakes", causes, key="cause")
    chart, table = st.columns([5, 6])
    with chart:
        ui.show(scores, key="scores")
    with table:
        if not (found := scores.mistakes_by(cause)):
            ui.note("There are no mistakes.")
            return
        ui.show(
            scores, "mistakes", key="mistakes", cause=cause, on_pick=lambda at: ui.remember(mistake=at.row)
        )
    row = min(max(ui.pick("mistake", 0, of=(scores, cause)), 0), len(found) - 1)
    part = f"The table has the first {MOST_MISTAKES:,}. " if len(found) > MOST_MISTAKES else ""
    ui.note(f"{part}Tick a row to see its sentence: the gold tags, then the tagger's.")
    ui.show(scores, "sentence", key="mistake", sentence=found[row].sentence)
