"""A trained parser decides, and the user may overrule it."""

import re
from typing import Any

import streamlit as st

from nlpviz import ui
from nlpviz.pages.parser.source import Input, choose_parser
from nlpviz.syntax.evaluation import compare_parse
from nlpviz.syntax.figures.steps import comparison_stepper, derivation_stepper
from nlpviz.syntax.treebank import to_conllu
from nlpviz.text.tokenisers import spacy_sentences

LEGEND = "Click a move to force it. Blue names mark the words looked at; faint arcs are still to come."


def show(given: Input) -> None:
    parser, load = choose_parser(given)
    sentence = given.sentence()
    kept = ui.setting("force", "") if ui.setting("force_on", "") == sentence.name else ""
    forced = {int(step): move for step, move in re.findall(r"(\d{1,6}):([A-Z-]+)", kept)}
    with ui.settings():
        if forced:
            st.button("Let the parser decide", on_click=ui.remember, kwargs={"force": None, "force_on": None})
        if given.text:
            ui.download("Save as CoNLL-U", lambda: _conllu(parser, given), "parses.conllu")

    def force(pick: ui.Pick) -> None:
        """What was forced after this step no longer applies."""
        moves = {i: move for i, move in forced.items() if i <= pick.step} | {pick.step + 1: pick.value}
        ui.remember(force=",".join(f"{i}:{move}" for i, move in moves.items()), force_on=sentence.name)

    own = ui.cached(parser.decide, sentence.words, {})
    decisions = ui.cached(parser.decide, sentence.words, forced)
    start = max(decisions.forced) - 1 if decisions.forced else None
    code = [sentence.code, load, f"decisions = parser.decide(words{f', forced={forced}' if forced else ''})"]
    if sentence.gold:
        comparison = compare_parse(decisions, sentence.gold)
        figure = comparison_stepper(comparison, start=start)
        scores, step = comparison.accuracy, comparison.first_wrong_step
        verdict = f"First wrong step: {step}." if step else "Every arc is right."
        note = (
            f"UAS {scores.right_heads}/{scores.words} = {scores.uas:.0f}%, "
            f"LAS {scores.right_arcs}/{scores.words} = {scores.las:.0f}%. {verdict}"
        )
        code.append("nlpviz.plot(nlpviz.compare_parse(decisions, gold))")
    else:
        figure = derivation_stepper(decisions, against=own.tree, name="was", start=start)
        changed = sum(
            ours != theirs for ours, theirs in zip(decisions.tree.heads, own.tree.heads, strict=True)
        )
        note = f"Forcing changed the head of {changed} of {len(own.tree)} words." if forced else ""
        code.append("nlpviz.plot(decisions)")
    ui.show(figure, key="decisions", on_pick=force)
    ui.note(f"{sentence.where}{note} {LEGEND}")
    given.program(*code)


def _conllu(parser: Any, given: Input) -> str:
    return to_conllu(given.spaced(parser.parse(spacy_sentences(given.text))))
