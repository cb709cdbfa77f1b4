"""The transitions that build a given tree."""

from typing import Any

import nlpviz
from nlpviz import ui
from nlpviz.pages.parser.inputs import Input, choose_sentence, target_tree
from nlpviz.syntax.trees import crossings
from nlpviz.textbook.arc_standard import SWAP


def show(given: Input) -> None:
    tree, note = target_tree(given, choose_sentence(given))
    with ui.settings():
        swap = ui.toggle("Allow SWAP", True, key="swap", help="Only a tree with crossing arcs needs it.")
    derivation = ui.call(nlpviz.transitions, tree, swap=swap)
    opening: dict[str, Any] = {} if swap else {"step": -1}  # the end, where it may be stuck
    ui.show(derivation, key="oracle", **opening)
    if tree.is_projective:
        ui.note(f"{note}No arcs cross, so each word is shifted once and attached once.")
    else:
        pairs, swaps = len(crossings(tree.heads)), sum(step.action == SWAP for step in derivation)
        ui.note(
            f"{note}Non-projective: the arcs with a × cross each other (pairs: {pairs}). Arc-standard "
            "joins only neighbours on the stack, so every word under an arc must descend from the arc's head. "
            + (f"SWAP reorders the words (swaps: {swaps})." if swap else "Without SWAP it gets stuck.")
        )
