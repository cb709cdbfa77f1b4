"""A window slides over a typed text, and fills the co-occurrence matrix."""

import math

import nlpviz
from nlpviz import ui
from nlpviz.core import limits
from nlpviz.pages.word_counts.inputs import DISTANCE
from nlpviz.words.figures.window import MOST_STEPS, WHOLE, last_words
from nlpviz.words.traces import WindowCounts

SENTENCES = "Dogs chase cats.\nCats chase mice.\nDogs and cats like food."


def show() -> None:
    with ui.settings():
        distance = ui.toggle("Weight by distance", key="by-distance", help=DISTANCE)
    bar = ui.row(vertical_alignment="center")
    with bar:
        text = ui.text(
            "Text", ui.setting("documents", SENTENCES), key="text", lines=2, label_visibility="collapsed"
        )
        window = ui.slider("Window", 1, 5, 1, key="reach", width=140)
        matrix = ui.choice("Matrix", ("Counts", "PPMI"), key="matrix")
    counts = ui.call(nlpviz.count_cooccurrences, limits.check_text(text), window=window, distance=distance)
    size, first, word, parts = len(counts.windows), 0, "", []
    ui.tie("row-of", "from-word", to=text)
    if len(counts.words) > WHOLE:
        with bar:
            words = {"": "(the commonest)"} | {w: w for w in sorted(counts.words)}
            word = ui.select("Row of", words, key="row-of", width=150)
        parts.append("A part of the matrix is drawn, and the CSV holds it all.")
    if matrix == "PPMI":
        _ppmi(counts, word)
    else:
        if size > MOST_STEPS:
            with bar:
                first = ui.number("Step from word", 1, size, 1, key="from-word", width=120) - 1
            parts.append(
                f"The steps are words {first + 1:,} to {min(first + MOST_STEPS, size):,} of {size:,}."
            )
        ui.show(counts, first=first, word=word, picks_of={"step": (text, first, word)})
    if parts:
        ui.note(" ".join(parts))


def _ppmi(counts: WindowCounts, word: str) -> None:
    """The two matrices, and the working of the clicked cell."""
    cells, ppmi = ui.cached(counts.cells), ui.cached(counts.ppmi)
    shown, _ = last_words(counts, cells, word)
    heaviest = max(range(len(shown)), key=lambda j: ppmi.get((shown[0], shown[j]), 0))
    row = ui.pick("cell-row", 0, of=(counts, word)) % len(shown)
    column = ui.pick("cell-column", heaviest, of=(counts, word)) % len(shown)

    def picked(pick: ui.Pick) -> None:
        ui.remember(**{"cell-row": pick.row, "cell-column": pick.column})

    ui.show(counts, "ppmi", word=word, mark=(row, column), key="ppmi", on_pick=picked)
    i, j, totals = shown[row], shown[column], counts.totals()
    x, a, b, T = cells.get((i, j), 0), totals[i], totals[j], totals.sum()
    ratio = f"{T:.4g} · {x:.4g} / ({a:.4g} · {b:.4g})"
    pmi = f"{math.log2(T * x / (a * b)):z.3f}" if x else "−∞"
    ui.metrics(
        {
            f"X: “{counts.words[i][:12]}”, “{counts.words[j][:12]}”": f"{x:.4g}",
            "Row sum a": f"{a:.4g}",
            "Column sum b": f"{b:.4g}",
            "Total T": f"{T:.4g}",
            "PMI = log₂(T · X / (a · b))": f"log₂({ratio}) = {pmi}",
            "PPMI = max(0, PMI)": f"{ppmi.get((i, j), 0):.3f}",
        }
    )
