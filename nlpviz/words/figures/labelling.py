"""Where to write points' labels so that none covers another."""

from collections.abc import Iterable, Mapping, Sequence

import numpy as np
from numpy.typing import ArrayLike

from nlpviz.draw import text_width
from nlpviz.words.traces import Array

# Plotly's name for each place, and the way from a point to it.
PLACES = {
    "top center": (0, 1),
    "bottom center": (0, -1),
    "middle right": (1, 0),
    "middle left": (-1, 0),
    "top right": (1, 1),
    "bottom left": (-1, -1),
    "top left": (-1, 1),
    "bottom right": (1, -1),
}
MOST_LABELS = 220


def short(word: str, most: int = 22) -> str:
    return word if len(word) <= most else f"{word[: most - 1]}…"


def place(
    words: Sequence[str],
    pixels: Array,
    order: Iterable[int],
    room: ArrayLike,
    size: float = 14,
    places: Mapping[str, tuple[int, int]] = PLACES,
) -> dict[int, str]:
    """Point -> its label's place within `room`. Points take turns in `order`; one with no place goes without."""
    ways, names = np.array(list(places.values())), list(places)
    taken, placed = np.empty((0, 2, 2)), dict[int, str]()  # boxes, as centre and half size
    for i in list(dict.fromkeys(order))[: 4 * MOST_LABELS]:
        half = np.array([text_width(short(words[i]), size) * 0.47 + 1, size * 0.55])
        centres = pixels[i] + ways * (half + 5)
        free = ~(abs(centres[:, None] - taken[:, 0]) < half + taken[:, 1]).all(2).any(1)
        free &= ((centres >= half) & (centres + half <= room)).all(1)
        if free.any() and len(placed) < MOST_LABELS:
            dots = (abs(centres[:, None] - pixels[:300]) < half + 2).all(2).sum(1)  # that it would cover
            best = int(np.where(free, dots, np.inf).argmin())
            placed[i] = names[best]
            taken = np.concatenate([taken, [[centres[best], half]]])
    return placed


def frame(points: Array, margin: ArrayLike) -> tuple[Array, Array]:
    """The low and high corners of a box round the points, with room for labels."""
    low, high = points.min(0), points.max(0)
    room = np.where(high > low, high - low, 1) * np.asarray(margin)
    return low - room, high + room
