"""You be the parser."""

import streamlit as st

from nlpviz import ui
from nlpviz.pages.parser.source import Input, reference
from nlpviz.syntax.figures.steps import state_panels
from nlpviz.syntax.game import Game, play
from nlpviz.syntax.system import MOVES, legal

LETTERS = dict(zip(MOVES, "SLRW", strict=True))  # the address keeps a letter for each move
MEANINGS = (
    "Move b₁ onto the stack.",
    "s₁ becomes the head of s₂.",
    "s₂ becomes the head of s₁.",
    "Send s₂ back.",
)


def show(given: Input) -> None:
    sentence = given.sentence()
    tree, note, code = reference(sentence)
    with ui.settings():
        goal = ui.toggle("Show the goal", True, key="goal", help="Hide the tree to work it out for yourself.")
    kept = ui.setting("moves", "") if ui.setting("moves_on", "") == sentence.name else ""
    game = play(tree, [move for typed in kept for move, letter in LETTERS.items() if letter == typed])

    def button(
        label: str, moves: list[str], enabled: bool, help: str | None = None, *, quiet: bool = False
    ) -> None:
        settings = {"moves": "".join(LETTERS[move] for move in moves), "moves_on": sentence.name}
        st.button(
            label,
            key=f"parser-{label}",
            on_click=ui.remember,
            kwargs=settings,
            disabled=not enabled,
            help=help,
            type="tertiary" if quiet else "secondary",
        )

    with ui.row(vertical_alignment="center"):
        for move, allowed, meaning in zip(MOVES, legal(game.now), MEANINGS, strict=True):
            button(move, [*game.moves, move], allowed, meaning)
        st.space("stretch")
        button("Undo", game.moves[:-1], bool(game.moves), quiet=True)
        button("Restart", [], bool(game.moves), quiet=True)
        button("Play one for me", [*game.moves, *filter(None, [game.hint])], bool(game.hint), quiet=True)
    ui.note(_feedback(game, note))
    ui.show(state_panels(tree, game.now, game.wrong, goal=goal), key="game")
    given.program("from nlpviz.syntax.game import play\n", code, f"print(play(tree, {game.moves!r}))")


def _feedback(game: Game, note: str) -> str:
    count = len(game.now.arcs)
    score = f"Finished, with {count - len(game.wrong)} of {count} heads right. " if game.now.is_final else ""
    if game.first_mistake:
        step, reason = game.first_mistake
        return f"{score}✗ Step {step}, {game.moves[step - 1]}, went wrong. {reason} Undo, or play on."
    if score or not game.moves:
        return f"✓ {score}" if score else f"{note}Build the tree: choose the first move."
    if not game.hint:
        return f"No arc is wrong so far, but step {len(game.moves)} is off the oracle's path."
    return f"✓ Step {len(game.moves)}, {game.moves[-1]}, keeps the right tree within reach."
