"""Two tabs that need no model: attention on typed vectors, and the table of positions.

Each has a function for its row of input, which stands above the tabs, and one for its figure.
"""

import re

import streamlit as st

import nlpviz
from nlpviz import ui
from nlpviz.core.errors import InputError
from nlpviz.transformer.traces import OneQuery, PositionalEncoding

QUERY, KEYS, VALUES = "1, 0, 1, 2", "0, 1, 0, 0;  2, 1, 0, 1;  1, 0, 1, 0", "1, 0;  0, 2;  3, 1"
HINT = "Put commas or spaces between a vector's numbers, and a semicolon between vectors."


def typed_vectors() -> OneQuery:
    with ui.row(vertical_alignment="center"):
        query = vectors_box("Query", QUERY, 130)
        keys = vectors_box("Keys", KEYS, 350)
        values = vectors_box("Values", VALUES, 210)
    with ui.settings():
        masks = {"none": "None"} | {str(t): f"The query is token {t}'s" for t in range(1, len(keys) + 1)}
        mask = ui.select("Causal mask", masks, key="mask", help="A decoder's token cannot see later ones.")
    if len(query) != 1:
        raise InputError("Give one query: a few numbers, with no semicolon.")
    k, v = [numbers(key) for key in keys], [numbers(value) for value in values]
    position = None if mask == "none" else int(mask) - 1
    return ui.call(nlpviz.attend_by_hand, numbers(query[0]), k, v, position=position)


def vectors_box(label: str, default: str, width: int) -> list[str]:
    """The typed vectors, each as text."""
    st.markdown(label, width="content")
    typed = ui.text(label, default, key=label.lower(), width=width, label_visibility="collapsed")
    return [part for part in typed.split(";") if part.strip()]


def numbers(vector: str) -> list[float]:
    try:
        return [float(word) for word in re.findall(r"[^\s,()\[\]]+", vector.replace("−", "-"))]
    except ValueError as error:
        raise InputError(f"“{vector.strip()[:40]}” is not a list of numbers. {HINT}") from error


def one_query(result: OneQuery) -> None:
    row = ui.pick("row", int(result.weights.argmax()) + 1, of=result)
    ui.show(
        result,
        key="hand",
        on_pick=lambda pick: ui.remember(row=pick.value + 1),
        picks_of={"step": None},
        row=row - 1,
    )
    ui.note(f"Click a row for its working. {HINT}")


def chosen_entry() -> tuple[PositionalEncoding, int, int]:
    with ui.settings():
        d = ui.scale("Dimensions d", [4, 8, 16, 32, 64, 128, 192, 512], 32, key="d")
        length = ui.scale("Positions", [10, 20, 50, 100, 200, 500], 50, key="length")
    with ui.row(vertical_alignment="center"):
        st.markdown("Position $t$", width="content")
        t = ui.number("Position t", 0, length - 1, 7, key="t", width=150, label_visibility="collapsed")
        st.markdown("Dimension $j$", width="content")
        j = ui.number(
            "Dimension j", 0, d - 1, min(6, d - 1), key="j", width=150, label_visibility="collapsed"
        )
        st.markdown(f"of $d$ = {d}. Both count from 0.", width="content")
    return ui.call(nlpviz.positional_encoding, length, d), t, j


def positions(chosen: tuple[PositionalEncoding, int, int]) -> None:
    encoding, t, j = chosen

    def on_pick(pick: ui.Pick) -> None:
        ui.remember(**({"t": pick.row, "j": pick.column} if pick.panel == 0 else {"t": pick.row}))

    ui.show(encoding, key="waves", on_pick=on_pick, position=t, dimension=j)
    ui.show(encoding, "working", key="entry", position=t, dimension=j)
