"""Which words a map shows, how they are projected, and how they are coloured."""

import contextlib
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import streamlit as st

from nlpviz import ui
from nlpviz.core import limits
from nlpviz.core.progress import Progress, Report, ignore
from nlpviz.words.examples import MAPS
from nlpviz.words.projection import FEWEST, MOST, clusters, project
from nlpviz.words.traces import Array, Projection
from nlpviz.words.vectors import Vectors, largest


class Method(NamedTuple):
    name: str
    dims: int
    seed: int
    reach: int

    @property
    def options(self) -> str:
        return f"dims={self.dims}, seed={self.seed}, reach={self.reach}"


def split(text: str) -> list[str]:
    """Words with commas between, or else with spaces."""
    return [
        word.strip() for word in limits.check_text(text).split("," if "," in text else None) if word.strip()
    ]


def typed_rows(vectors: Vectors, text: str) -> list[int]:
    """The rows of the known words. The first unknown one gets its near spellings."""
    words = split(text)
    with ui.explained_errors():
        for word in words:
            vectors.row(word)
    return list(dict.fromkeys(vectors.row(word) for word in words if word in vectors))


def chosen_row(vectors: Vectors, word: str) -> int:
    """Where several rows have one label, the one that was clicked."""
    row = ui.setting("row", -1)
    return row if 0 <= row < len(vectors) and vectors.words[row] == word else vectors.row(word)


def choose_rows(vectors: Vectors, bar: Any, row: int | None) -> list[int]:
    """The rows to draw, `row` among them."""
    examples = {name: [vectors.row(w) for w in words.split() if w in vectors] for name, words in MAPS.items()}
    sets = [*(name for name, rows in examples.items() if len(rows) > 30), "Commonest", "Neighbours", "Typed"]
    only = [
        int(r)
        for r in ui.setting("only", "").split()
        if r.isdecimal() and len(r) < 10 and int(r) < len(vectors)
    ]
    with bar:
        if only:
            st.button(
                f"Leave these {len(only):,}",
                on_click=ui.remember,
                kwargs={"only": None},
                icon=":material/close:",
            )
        kind = "" if only else ui.select("Words", sets, key="words", width=140)
    if kind == "Typed":
        rows = typed_rows(vectors, ui.text("Words to draw", ", ".join(vectors.words[:10]), key="typed"))
    elif kind in ("Commonest", "Neighbours"):
        with ui.settings():
            n = ui.scale(
                "How many",
                (10, 30, 60, 100, 300, 1000, 3000),
                300 if kind == "Commonest" else 60,
                key="count",
            )
        rows = list(range(min(n, len(vectors))))
        if kind == "Neighbours" and row is not None:
            rows = largest(vectors.cosines(vectors.matrix[row]), n).tolist()
    else:
        rows = only[: MOST - 1] or examples[kind]
    return list(dict.fromkeys(rows if row is None else [*rows, row]))


def choose_method(bar: Any, *, solid: bool = True) -> Method:
    with bar:
        name = ui.choice("Projection", list(FEWEST), key="projection")
        dims = 3 if solid and ui.toggle("3-D", key="3d") else 2
    if name == "PCA":
        return Method(name, dims, 0, 15)
    with ui.settings():
        reach = ui.slider("Perplexity" if name == "t-SNE" else "UMAP's neighbours", 2, 100, 15, key="reach")
        return Method(name, dims, ui.number("Seed", 0, 9999, 0, key="seed"), reach)


def projected(
    vectors: Vectors, rows: Sequence[int], method: Method, label: str = "Projecting"
) -> Projection | None:
    if method.name == "PCA":
        return ui.cached(_project, vectors, rows, method)
    return ui.background(label, _project, vectors, rows, method)


def _project(vectors: Vectors, rows: Sequence[int], method: Method, report: Report = ignore) -> Projection:
    slow = ", whose first use ever compiles for up to two minutes" if method.name == "UMAP" else ""
    report(Progress(0.3, f"{len(rows):,} words by {method.name}{slow}"))
    words = [vectors.words[row] for row in rows]
    return project(
        words, vectors.matrix[list(rows)], method.name, dims=method.dims, seed=method.seed, reach=method.reach
    )


def choose_groups(vectors: Vectors, rows: Sequence[int]) -> list[str] | Array | None:
    columns = {f"label {name}": name for name in reversed(list(vectors.labels)) if name.lower() != "word"}
    with ui.settings():
        colour = ui.select(
            "Colour by", columns | {"cluster": "Cluster (k-means)", "none": "Nothing"}, key="colour"
        )
        k = ui.slider("Clusters", 2, 7, 5, key="clusters") if colour == "cluster" else 0
    if colour == "cluster":
        numbers = ui.cached(_clusters, vectors, rows, k)
        # A cluster is named after its commonest word.
        names = {n: vectors.words[row] for row, n in sorted(zip(rows, numbers, strict=True), reverse=True)}
        return [f"like {names[n]}" for n in numbers]
    if colour == "none":
        return None
    labels = [vectors.labels[columns[colour]][row] for row in rows]
    if len(set(labels)) > 7:
        with contextlib.suppress(ValueError):  # numbers are shaded
            return np.array([label or "nan" for label in labels], float)
    return labels


def _clusters(vectors: Vectors, rows: Sequence[int], k: int) -> list[int]:
    return list(clusters(vectors.matrix[list(rows)], k))
