"""Where to write points' labels so that none covers another."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from nlpviz.draw import text_width

Array = NDArray[Any]

# The ways from a point to its label, the best first. y points up.
WAYS = ((0, 1), (0, -1), (1, 0), (-1, 0), (1, 1), (-1, -1), (-1, 1), (1, -1))
FAR_WAYS = (*WAYS, (0, 2.4), (0, -2.4))  # a drawing can also write a label one line further off
MOST_TRIED, MOST_DOTS = 600, 300  # labels to find a place for, and points for them to keep clear of


def short(word: str, most: int = 22) -> str:
    return word if len(word) <= most else f"{word[: most - 1]}…"


def place(
    words: Sequence[str],
    pixels: Array,
    room: ArrayLike,
    size: ArrayLike = 14,
    *,
    first: Iterable[int] = (),
    ways: Sequence[tuple[float, float]] = WAYS,
) -> Array:
    """The middle of each point's label within `room`, or NaN if it has no place. Points take turns.

    `pixels` is (word, 2), or (map, word, 2) for many maps at once. `size` is the type's, or each word's.
    """
    order = list(dict.fromkeys([*first, *range(len(words))]))[:MOST_TRIED]
    points = pixels.reshape(-1, len(words), 2)[:, order]
    widths = np.array([text_width(short(words[i]), 1) for i in order])
    half = np.broadcast_to(size, len(words))[order, None] * np.stack([0.47 * widths, 0 * widths + 0.55], 1)
    labels = np.full(points.shape, np.nan)
    for k in range(len(order)):
        tries = points[:, k, None] + np.multiply(ways, half[k] + 5)  # (map, way, 2)
        blocked = _near(tries, labels[:, :k], half[:k] + half[k] + (2, 0)).any(2)
        blocked |= ((tries < half[k]) | (tries + half[k] > room)).any(2)
        dots = _near(tries, points[:, :MOST_DOTS], half[k] + 4).sum(2)  # that each try would cover
        best = np.where(blocked, np.inf, dots).argmin(1)
        labels[:, k] = np.where(blocked.all(1)[:, None], np.nan, tries[np.arange(len(best)), best])
    middles = np.full((len(points), len(words), 2), np.nan)
    middles[:, order] = labels
    return middles.reshape(pixels.shape)


def place_most(
    words: Sequence[str],
    pixels: Array,
    room: ArrayLike,
    size: ArrayLike,
    first: Sequence[int] = (),
    **more: Any,
) -> Array:
    """As `place`, for one map. If a few labels go without, they get the first turns in a second try."""
    once = place(words, pixels, room, size, first=first, **more)
    missed = np.flatnonzero(np.isnan(once[:, 0])).tolist()
    if not 0 < len(missed) <= 5:
        return once
    again = place(words, pixels, room, size, first=[*first, *missed], **more)
    return again if np.isnan(again[:, 0]).sum() < len(missed) else once


def _near(these: Array, those: Array, reach: Array) -> Array:
    """(map, this, that): whether the two are within reach of each other, both across and up."""
    across, up = (abs(these[:, :, None, i] - those[:, None, :, i]) < reach[..., i] for i in (0, 1))
    return np.asarray(across & up)


def positions(middles: Array, pixels: Array) -> list[str]:
    """Plotly's name for where each label lies from its point."""
    ways = np.sign(np.nan_to_num(middles - pixels)).astype(int).tolist()
    return [f"{('middle', 'top', 'bottom')[y]} {('center', 'right', 'left')[x]}" for x, y in ways]


def frame(points: Array, margin: ArrayLike) -> tuple[Array, Array]:
    """The low and high corners of a box round the points, with room for labels."""
    low, high = points.min(0), points.max(0)
    room = np.where(high > low, high - low, 1) * np.asarray(margin)
    return low - room, high + room
