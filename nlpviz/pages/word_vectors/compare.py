"""One word's neighbourhood in two sets of vectors."""

from itertools import islice
from typing import Any

import nlpviz
from nlpviz import ui
from nlpviz.core.errors import InputError
from nlpviz.pages.word_vectors.inputs import Chosen, choose_method, choose_vectors, project
from nlpviz.words.vectors import Vectors

FEW = 50  # shared words


def show(chosen: Chosen, bar: Any) -> None:
    other = choose_vectors(bar, "other", "Against", "news" if chosen.name == "Bundled" else "bundled")
    if not other:
        return
    left, right = chosen.vectors, other.vectors
    if not (common := ui.cached(_common, left, right)):
        raise InputError("The two sets of vectors have no word in common.")
    with bar:
        first = "test" if "test" in left and "test" in right else common[-1]
        word, method = ui.text("Find a word", first, key="both", width=130), choose_method()
    if not (found := project(method, [left, right], nlpviz.compare_vectors, left, right, word)):
        return

    def picked(pick: ui.Pick) -> None:
        if pick.value is not None:
            ui.navigate(both=found.maps[pick.panel].vectors.words[pick.value])

    titles = [side.name.split("/")[-1][:14] for side in (chosen, other)]
    ui.show(found, titles=titles, key="compare", on_pick=picked)
    on_left, on_right = map(set, found.near)
    ui.note(
        f"Of the {len(on_left)} nearest words that both sets know, they agree on {len(on_left & on_right)}. "
        "The right map is turned to match the left."
    )
    if 1 < len(common) < FEW:
        chance = len(on_left) ** 2 / (len(common) - 1)
        ui.note(
            f"That is weak evidence: the sets share only {len(common)} words, so chance would agree on {chance:.0f}."
        )


def _common(left: Vectors, right: Vectors) -> list[str]:
    """The first words that both sets know."""
    smaller, larger = sorted((left, right), key=len) if len(left) > 50_000 else (left, right)
    return list(islice((word for word in smaller.words if word in larger), FEW))
