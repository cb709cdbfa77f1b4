"""A trained parser decides, and the user may overrule it."""

import re
from functools import partial

import nlpviz
from nlpviz import ui
from nlpviz.pages.parser.inputs import Input, choose_parser, choose_sentence, moves_setting, typed_sentences

LEGEND = "Blue names mark the words looked at; faint arcs are still to come."


def show(given: Input) -> None:
    parser = choose_parser(given)
    sentence, gold, place, where = choose_sentence(given)
    pairs = re.findall(r"(\d{1,6}):([A-Z-]+)", moves_setting("force", sentence))
    forced = {int(step): move for step, move in pairs}
    if forced:
        ui.settings().button(
            "Let the parser decide", on_click=partial(ui.remember, force=None, force_on=None)
        )

    def force(pick: ui.Pick) -> None:
        """What was forced after this step no longer applies."""
        moves = {i: move for i, move in forced.items() if i <= pick.step} | {pick.step + 1: pick.value}
        ui.remember(force=",".join(f"{i}:{move}" for i, move in moves.items()), force_on=None)

    decisions = ui.call(parser.decide, sentence, forced=forced or None)
    note, show_steps = "", partial(ui.show, key="decisions", on_pick=force)
    if gold:
        comparison = ui.call(nlpviz.compare_parse, decisions, gold)
        show_steps(comparison)
        scores, step = comparison.accuracy, comparison.first_wrong_step
        verdict = f"First wrong step: {step}." if step else "Every arc is right."
        note = (
            f"UAS {scores.right_heads}/{scores.words} = {scores.uas:.0f}%, "
            f"LAS {scores.right_arcs}/{scores.words} = {scores.las:.0f}%. {verdict}"
        )
    elif forced:
        own = ui.call(parser.decide, sentence).tree
        show_steps(decisions, was=own)
        changed = sum(now != was for now, was in zip(decisions.tree.heads, own.heads, strict=True))
        note = f"Forcing changed the head of {changed} of {len(own)} words."
    else:
        show_steps(decisions)
    ui.note(f"{where}{note} {LEGEND}")

    write = partial(nlpviz.to_conllu, [decisions.tree])
    if given.text and len(sentences := typed_sentences(given.text)) > 1:
        write = partial(parser.to_conllu, sentences, instead={place: decisions.tree})
    with ui.settings():
        ui.download("Save as CoNLL-U", write, "parses.conllu")
