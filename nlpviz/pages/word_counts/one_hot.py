"""One-hot vectors beside dense ones."""

import numpy as np

from nlpviz import ui
from nlpviz.core.errors import InputError
from nlpviz.draw import Panels
from nlpviz.pages.word_vectors.shown import typed_rows
from nlpviz.textbook.cosine import unit
from nlpviz.words.figures import counts

MOST = 8


def one_hot() -> None:
    vectors = ui.model("vectors")
    typed = ui.text("Words", "hotel, motel, inn, banana, mango", key="one-hot", label_visibility="collapsed")
    rows = typed_rows(vectors, typed)
    if not 2 <= len(rows) <= MOST:
        raise InputError(f"Type from 2 to {MOST} known words; these are {len(rows):,}.")
    words, dense = [vectors.words[row] for row in rows], unit(vectors.matrix[rows])
    ones = np.equal.outer(np.arange(len(vectors)), rows).T.astype(np.float32)
    i, j = ui.setting("first", 0) % len(rows), ui.setting("second", 1) % len(rows)
    tables = [
        counts.cosine_table(words, x @ x.T, name, (i, j), height=260)
        for name, x in (("One-hot cosines", ones), ("Dense cosines", dense))
    ]

    def picked(pick: ui.Pick) -> None:
        if pick.column is not None:
            ui.remember(first=pick.row, second=pick.column)

    ui.show(counts.strips(words, rows, len(vectors), dense), key="strips")
    ui.show(Panels(tables), key="one-hot", on_pick=picked)
    products = " + ".join(f"({a:.2f})({b:.2f})" for a, b in zip(dense[i, :3], dense[j, :3], strict=True))
    ui.note(
        f"“{words[i]}” · “{words[j]}”. One-hot: the 1s are at {rows[i]:,} and {rows[j]:,}, so the products sum to "
        f"{ones[i] @ ones[j]:.0f}. Dense: {products} + … = {dense[i] @ dense[j]:.3f}."
    )
    ui.python(f'import nlpviz\n\nprint(nlpviz.load("vectors").similarity({words[i]!r}, {words[j]!r}))')
