"""The Attention heads tab: all heads, one head, and the working of one weight."""

from contextlib import suppress
from typing import Any

import nlpviz
from nlpviz import ui
from nlpviz.pages.attention.inputs import Inputs, choose_map, show_notes
from nlpviz.transformer.behaviours import sharpest
from nlpviz.transformer.figures.heads import Indices, read_indices, write_indices
from nlpviz.transformer.traces import AttentionMap

AT_ONCE = 400_000  # past this many weights, the browser is sent one layer at a time


def heads(inputs: Inputs) -> None:
    result = inputs.call(nlpviz.attention)
    shown = choose_map(result, "encoder" if ui.setting("rollout", False) else "cross")
    with ui.settings():
        rollout = ui.toggle("Rollout", key="rollout", help="Follow attention down through the layers.")
        merge = ui.toggle("Merge word pieces", key="merge")
        hide = ui.toggle("Hide special tokens", key="hide")
    shown = ui.call(nlpviz.rollout, shown) if rollout else shown
    shown = ui.call(nlpviz.merge_pieces, shown) if merge else shown
    shown = ui.call(nlpviz.hide_special, shown) if hide else shown
    clicked = show_heads(shown, of=(inputs.model, shown.kind, rollout))
    show_notes(result.notes)
    if clicked and (rollout or merge or hide):
        ui.note(
            "A query and a key belong to one token of one layer: turn the three switches off to see them."
        )
    if shown.group > 1:
        ui.note(
            f"A bracket joins {shown.group} heads of a layer that share their keys and values, "
            "and differ in their queries."
        )
    if hide:
        ui.note("The weight on hidden tokens is not shared out, so rows sum to less than 1.")


def show_heads(
    shown: AttentionMap,
    *,
    of: Any,
    key: str = "main",
    head_key: str = "head",
    cell_key: str = "cell",
    best: Indices | None = None,
    usual_cell: Indices | None = None,
) -> Indices | None:
    """The heads, and the working of a clicked (query, key), which is returned. A head lasts as long as `of`.

    `best` is the first head of a ranking above, which then follows the head that is chosen here.
    """
    chosen = picked(head_key, shown.weights.shape[:2], of=of)
    head = chosen or best or ui.cached(sharpest, shown)
    cell = picked(cell_key, shown.weights.shape[2:], of=of if best else shown) or usual_cell

    def on_pick(pick: ui.Pick) -> None:
        ui.remember(**{head_key: write_indices(pick.value["head"])})
        ui.remember(**{cell_key: write_indices(pick.value["cell"])})

    options: dict[str, Any] = {"head": head, "cell": cell, "one_layer": shown.weights.size > AT_ONCE}
    # The browser switches heads by itself, until the page chooses another.
    ui.show(shown, key=key, on_pick=on_pick, picks_of={"head": (of, chosen)}, linked=bool(best), **options)
    if cell and shown.working:
        ui.show(
            ui.call(nlpviz.explain_weight, shown, layer=head[0], head=head[1], query=cell[0], key=cell[1]),
            key="working",
            on_pick=lambda pick: ui.remember(**{cell_key: write_indices((cell[0], pick.value))}),
        )
    return cell


def picked(key: str, sizes: tuple[int, ...], *, of: Any) -> Indices | None:
    """A pick such as "3-5", if there is one and it is within `sizes`."""
    with suppress(ValueError):
        i, j = read_indices(ui.pick(key, "", of=of))
        if 0 <= i < sizes[0] and 0 <= j < sizes[1]:
            return i, j
    return None
