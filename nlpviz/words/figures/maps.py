"""Maps of words, and lists of their neighbours."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

import numpy as np
import plotly.graph_objects as go

from nlpviz.core.errors import InputError
from nlpviz.draw import Canvas, Drawing, Panels, chart, literal, literals, theme
from nlpviz.draw.labels import WAYS, frame, place_most, positions, short
from nlpviz.draw.plot import draws
from nlpviz.words.corpus import word_groups
from nlpviz.words.projection import MOST
from nlpviz.words.traces import Array, Neighbourhoods, Projection, Ranking, VectorSets
from nlpviz.words.vectors import Vectors, Word, largest

Groups = Sequence[str] | Array | None  # each point's group, or a number to shade it by
Size = tuple[int, int]  # in pixels

FULL = theme.WIDTH, theme.HEIGHT
SYMBOLS = ("circle", "square", "diamond", "cross", "triangle-up")
SYMBOLS_3D = (*SYMBOLS[:4], "square-open")
EYE = {"x": 1.3, "y": 1.3, "z": 0.7}  # where the camera starts in 3-D
FIRST_VIEW = np.array([[-0.71, -0.25], [0.71, -0.25], [0, 0.93]])  # how x, y and z then lie on the screen
LEGEND = {"yanchor": "top", "x": 0, "xanchor": "left", "font": {"size": 13}, "itemsizing": "constant"}


@draws(Projection)
def word_map(
    projection: Projection,
    *,
    groups: Groups = None,
    chosen: int | None = None,
    linked: Sequence[int] = (),
    size: Size = FULL,
    title: str = "",
    lasso: bool = False,
) -> go.Figure:
    """Points with as many labels as fit. Lines join the `chosen` point to the `linked` ones.

    A click or a lasso reports rows of the vectors.
    """
    words, points = projection.group.words, projection.points.astype(float)
    n, solid = len(words), points.shape[1] == 3
    low, high = frame(points, 0.08)
    first = [*([] if chosen is None else [chosen]), *linked]
    margin = {"l": 66, "r": 20, "t": 34, "b": 54 if groups is None else 96}  # fixed, so that labels fit
    room = np.array([size[0] - margin["l"] - margin["r"], size[1] - margin["t"] - margin["b"]])
    pixels = (points - low) / (high - low)
    pixels = (pixels - 0.5) @ FIRST_VIEW * 0.7 * room[1] + room / 2 if solid else pixels * room
    middles = place_most(words, pixels, room, 17 if solid else 14, first, ways=WAYS[:1] if solid else WAYS)
    sides, placed = np.array(positions(middles, pixels)), np.isfinite(middles[:, 0])
    labels = [literal(short(word)) if fits else "" for word, fits in zip(words, placed.tolist(), strict=True)]
    scatter: Any = partial(dict, type="scatter3d" if solid else "scatter")

    def at(rows: Any) -> dict[str, Any]:
        return dict(zip("xyz", points[rows].T, strict=False))

    def labelled(rows: list[int]) -> dict[str, Any]:
        return at(rows) | {
            "mode": "markers+text",
            "text": [f"<b>{labels[i]}</b>" if i in first else labels[i] for i in rows],
            "textposition": "top center" if solid else sides[rows].tolist(),
            "textfont": {"size": 13 if solid else 14},
        }

    quiet = {"hoverinfo": "skip", "showlegend": False}
    traces = []
    if chosen is not None:
        line = {"color": theme.GREY if solid else theme.fade(theme.GREY, 0.5), "width": 2 if solid else 1.3}
        path = [row for other in linked for row in (chosen, other)]
        traces.append(scatter(**at(path), mode="lines", line=line, name="links", **quiet))
        ring = {"size": 9 if solid else 14, "symbol": "circle-open", "color": theme.RED, "line": {"width": 3}}
        traces.append(scatter(**labelled([chosen]), marker=ring, name="chosen", **quiet))
        labels[chosen] = ""  # the ring carries it, clear of itself
    dot = (8 if n <= 100 else 5) * (0.5 if solid else 1)
    for name, rows, marker in _series(groups, n, SYMBOLS_3D if solid else SYMBOLS):
        traces.append(
            scatter(
                **labelled(rows),
                name=literal(short(name)),
                marker={"size": dot, "opacity": 0.85 if n <= 100 else 0.6, **marker},
                hovertext=literals(words[i] for i in rows),
                hovertemplate="%{hovertext}<extra></extra>",
                customdata=[projection.group.rows[i] for i in rows],
                showlegend=bool(name),
            )
        )
    kept = f"{projection.kept.mean():.0%} of each word's {projection.k} neighbours are kept"
    names, axes = literals(projection.axes), zip("xyz", projection.axes, points.T.tolist(), strict=False)
    table = {"word": words, **{f"{letter}: {name}": values for letter, name, values in axes}}
    return chart(
        *traces,
        alt=f"{title} {projection.method} map of {n:,} words, on which {kept}.".strip(),
        title=f"{title or f'{n:,} words'}: {kept}",
        height=size[1],
        table=table if groups is None else {**table, "group": groups},
        legend=LEGEND | {"y": 0 if solid else -52 / room[1]},
        margin={} if solid else margin,
        **(_cube(names) if solid else _plane(names, low, high) | {"dragmode": "lasso" if lasso else "zoom"}),
    )


def _plane(names: Sequence[str], low: Array, high: Array) -> dict[str, Any]:
    bare = {"showgrid": False, "zeroline": False, "showline": True}
    return {
        f"{axis}axis": {"title": {"text": names[i]}, "range": (low[i], high[i]), **bare}
        for i, axis in enumerate("xy")
    }


def _cube(names: Sequence[str]) -> dict[str, Any]:
    walls = {"showgrid": False, "zeroline": False, "showline": True, "mirror": True, "linecolor": theme.GREY}
    axes = {
        f"{axis}axis": {"title": {"text": name.split(" (")[0]}, "showticklabels": False, **walls}
        for axis, name in zip("xyz", names, strict=True)
    }
    view = {"aspectmode": "cube", "camera": {"eye": EYE, "center": {"z": -0.1}}}
    return {"scene": axes | view}


def _series(groups: Groups, n: int, symbols: Sequence[str]) -> list[tuple[str, list[int], dict[str, Any]]]:
    """Each series' name, points and look. Groups differ in shape as well as colour."""
    if groups is None:
        return [("", list(range(n)), {"color": theme.BLUE})]
    if isinstance(groups, np.ndarray):
        bar = {"thickness": 12, "outlinewidth": 0}
        return [("", list(range(n)), {"color": groups, "colorscale": "Viridis", "colorbar": bar})]
    members: dict[str, list[int]] = {}
    for i, name in enumerate(groups):
        members.setdefault(name, []).append(i)
    names = sorted(filter(None, members), key=lambda name: -len(members[name]))[:7]
    names = [name for name in members if name in names]
    series = [
        (name, members[name], {"color": theme.CATEGORIES[g], "symbol": symbols[g % 5]})
        for g, name in enumerate(names)
    ]
    rest = [i for i, name in enumerate(groups) if name not in names]
    return [*series, ("other", rest, {"color": theme.GREY, "symbol": "circle-open"})] if rest else series


@draws(Projection, "neighbours")
def map_with_neighbours(
    projection: Projection, word: Word | None = None, k: int = 12, groups: Groups = None, lasso: bool = False
) -> Panels:
    """Lines join `word` to the five nearest on the map. Beside it are its k nearest of all the words."""
    draw = partial(word_map, projection, groups=groups, lasso=lasso)
    vectors, rows, x = projection.vectors, projection.group.rows, projection.group.directions
    if word is None:
        return Panels([draw()])
    if vectors.row(word) not in rows:
        raise InputError(f"“{word}” is not on this map.")
    chosen = rows.index(vectors.row(word))
    linked = [i for i in largest(x @ x[chosen], 6).tolist() if i != chosen][:5]
    beside = _lists({f"Nearest of all {len(vectors):,}": vectors.neighbours(word, k)}, 215)
    return Panels([draw(chosen=chosen, linked=linked, size=(710, theme.HEIGHT)), beside], widths=(10, 3))


@draws(Vectors)
def vectors_map(vectors: Vectors, words: Sequence[str] = (), size: Size = FULL) -> go.Figure:
    """PCA of `words`, or of the 300 commonest. Of a text it draws the known words; a comma starts a new colour."""
    if not (words and isinstance(words, str)):
        return word_map(vectors.project(words or range(len(vectors))[:300]), size=size)
    numbers = {word: number for word, number in word_groups(words, MOST).items() if word in vectors}
    names = {number: f"{word}, …" for word, number in reversed(numbers.items())}  # after its first word
    groups = [names[number] for number in numbers.values()] if 1 < len(names) < len(numbers) else None
    return word_map(vectors.project(numbers), groups=groups, size=size)


@draws(Neighbourhoods)
def two_maps(found: Neighbourhoods, titles: Sequence[str] = ("Left", "Right")) -> Panels:
    left, right = found.near
    sides = dict.fromkeys(left, "near on the left")
    sides |= {word: "near in both" if word in left else "near on the right" for word in right}
    draw = partial(word_map, groups=["near in both", *sides.values()], chosen=0, size=(470, theme.HEIGHT))
    return Panels([draw(each, title=title) for each, title in zip(found.maps, titles, strict=True)])


@draws(VectorSets)
def neighbours_in_each(found: VectorSets, word: Word = 0) -> Drawing:
    return _lists({title: vectors.neighbours(word) for title, vectors in found.sets.items()}, theme.WIDTH)


def _lists(rankings: Mapping[str, Ranking], width: float) -> Drawing:
    """Lists of words with their cosines, side by side; those that the first list lacks are bold.

    Hovering a word lights it in every list, and a click reports it.
    """
    canvas, column, bar = Canvas(), width / len(rankings), theme.fade(theme.BLUE, 0.25)
    first = dict(next(iter(rankings.values())))
    rows = [(name, word, cosine) for name, ranked in rankings.items() for word, cosine in ranked]
    words = [word for _, word, _ in rows]
    for i, (name, ranked) in enumerate(rankings.items()):
        canvas.text(column * i + 6, 14, name, anchor="start", bold=True)
        for j, (word, cosine) in enumerate(ranked):
            with canvas.group(column * i, 32 + 32 * j, pick=word, link=f"word-{words.index(word)}"):
                canvas.box(0, 0, column - 14, 28, radius=3)
                canvas.box(0, 0, (column - 14) * max(cosine, 0), 28, fill=bar, radius=3)
                canvas.text(6, 14, short(word, int(column / 13)), anchor="start", bold=word not in first)
                canvas.text(column - 20, 14, f"{cosine:.2f}", anchor="end", size=14)
    table = {name: [row[i] for row in rows] for i, name in enumerate(("list", "word", "cosine"))}
    alt = f"Nearest words: {'; '.join(rankings)}. The first list is {', '.join(first)}."
    return canvas.drawing(width, 34 + 32 * max(map(len, rankings.values())), alt=alt, table=table)
