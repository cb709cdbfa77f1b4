"""You be the parser."""

from typing import Any

import streamlit as st

import nlpviz
from nlpviz import ui
from nlpviz.pages.parser.inputs import Input, choose_sentence, moves_setting, target_tree
from nlpviz.syntax.traces import Game
from nlpviz.textbook.arc_standard import MOVES, legal

LETTERS = dict(zip(MOVES, "SLRW", strict=True))  # the address keeps a letter for each move
MEANINGS = (
    "Move b₁ onto the stack.",
    "s₁ becomes the head of s₂.",
    "s₂ becomes the head of s₁.",
    "Send s₂ back.",
)


def show(given: Input) -> None:
    chosen = choose_sentence(given)
    tree, note = target_tree(given, chosen)
    with ui.settings():
        goal = ui.toggle("Show the goal", True, key="goal", help="Hide the tree to work it out for yourself.")
    letters = moves_setting("moves", chosen.sentence)
    moves = [move for letter in letters for move in MOVES if LETTERS[move] == letter]
    game = ui.call(nlpviz.play_moves, tree, moves)

    with ui.row(vertical_alignment="center"):
        for move, allowed, meaning in zip(MOVES, legal(game.now), MEANINGS, strict=True):
            _button(move, [*game.moves, move], disabled=not allowed, help=meaning)
        st.space("stretch")
        _button("Undo", game.moves[:-1], disabled=not game.moves, type="tertiary")
        _button("Restart", [], disabled=not game.moves, type="tertiary")
        hinted = [*game.moves, game.hint] if game.hint else []
        _button("Play one for me", hinted, disabled=not game.hint, type="tertiary")
    ui.note(note + _feedback(game))
    ui.show(game, key="game", goal=goal)


def _button(label: str, moves: list[str], **more: Any) -> None:
    """A button that makes these the game's moves."""
    settings = {"moves": "".join(LETTERS[move] for move in moves) or None, "moves_on": None}
    st.button(label, key=f"parser-{label}", on_click=ui.remember, kwargs=settings, **more)


def _feedback(game: Game) -> str:
    count = len(game.now.arcs)
    score = f"Finished, with {count - len(game.wrong)} of {count} heads right. " if game.now.is_final else ""
    if game.first_mistake:
        step, reason = game.first_mistake
        return f"{score}✗ Step {step}, {game.moves[step - 1]}, went wrong. {reason} Undo, or play on."
    if score or not game.moves:
        return f"✓ {score}" if score else "Build the tree: choose the first move."
    if not game.hint:
        return f"No arc is wrong so far, but step {len(game.moves)} is off the oracle's path."
    return f"✓ Step {len(game.moves)}, {game.moves[-1]}, keeps the right tree within reach."
