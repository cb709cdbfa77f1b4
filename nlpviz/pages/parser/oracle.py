"""The transitions that build a given tree."""

from nlpviz import ui
from nlpviz.pages.parser.source import Input, reference
from nlpviz.syntax.figures.steps import derivation_stepper
from nlpviz.syntax.oracle import transitions
from nlpviz.syntax.system import SWAP
from nlpviz.syntax.trees import crossings


def show(given: Input) -> None:
    tree, note, code = reference(given.sentence())
    with ui.settings():
        swap = ui.toggle("Allow SWAP", True, key="swap", help="Only a tree with crossing arcs needs it.")
    derivation = transitions(tree, swap=swap)
    ui.show(derivation_stepper(derivation, start=0 if swap else -1), key="oracle")
    if tree.is_projective:
        ui.note(f"{note}No arcs cross, so each word is shifted once and attached once.")
    else:
        pairs, swaps = len(crossings(tree.heads)), sum(step.action == SWAP for step in derivation)
        ui.note(
            f"{note}Non-projective: arcs marked × cross (pairs: {pairs}). Arc-standard joins only neighbours on the "
            "stack, so every word under an arc must descend from the arc's head. "
            + (f"SWAP reorders the words (swaps: {swaps})." if swap else "Without SWAP it gets stuck.")
        )
    given.program(code, f"nlpviz.plot(nlpviz.transitions(tree{'' if swap else ', swap=False'}))")
