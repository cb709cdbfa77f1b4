"""Ranked words: those nearest to a spelling, and those likeliest in a blank."""

from collections.abc import Sequence
from typing import Any

import plotly.graph_objects as go

from nlpviz.contextual.traces import (
    Blank,
    Spelling,
)
from nlpviz.draw import Panels, bars
from nlpviz.draw.plot import draws

WEAK_COSINE, WEAK_PROBABILITY = 0.55, 0.1  # a best result under these is called weak


def _ranked(guesses: Sequence[tuple[str, float]], title: str, **options: Any) -> go.Figure:
    labels, values = [word for word, _ in guesses], [value for _, value in guesses]
    return bars(labels, values, alt=f"{title}: {', '.join(labels)}.", title=title, **options)


@draws(Spelling)
def spelling_view(spelling: Spelling) -> Panels:
    is_weak = spelling.neighbours[0][1] < WEAK_COSINE
    title = "Nearest words, by letters alone" + (": all weak matches" if is_weak else "")
    nearest = _ranked(spelling.neighbours, title, value="cosine", numbers=".2f", limits=(0, 1))
    pieces = _ranked(spelling.pieces, "Where the filters respond most", value="filters", numbers="d")
    return Panels([nearest, pieces])


@draws(Blank)
def blank_view(blank: Blank) -> Panels:
    limits = (0, max(guesses[0][1] for guesses in blank.guesses.values()))
    panels = []
    for who, guesses in blank.guesses.items():
        title = f"{who} (weak)" if guesses[0][1] < WEAK_PROBABILITY else who
        panels.append(_ranked(guesses, title, value="probability", limits=limits))
    return Panels(panels)
