"""One-hot vectors beside dense ones."""

from nlpviz import ui
from nlpviz.core.errors import InputError
from nlpviz.pages.corpus_input import known_words

MOST = 200


def show() -> None:
    vectors = ui.model("vectors")
    typed = ui.text("Words", "hotel, motel, inn, banana, mango", key="one-hot", label_visibility="collapsed")
    group = ui.call(vectors.group, known_words(vectors, typed))
    words, rows, dense = group.words, group.rows, group.directions
    if not 2 <= len(rows) <= MOST:
        raise InputError(f"Type from 2 to {MOST} known words; these are {len(rows):,}.")
    i, j = ui.pick("first", 0, of=group) % len(rows), ui.pick("second", 1, of=group) % len(rows)
    ui.show(group, "vectors", key="strips")
    ui.show(group, mark=(i, j), key="one-hot", on_pick=lambda at: ui.remember(first=at.row, second=at.column))
    products = " + ".join(f"({a:.2f})({b:.2f})" for a, b in zip(dense[i, :3], dense[j, :3], strict=True))
    ui.note(
        f"“{words[i]}” · “{words[j]}”. One-hot: the 1s are at {rows[i]:,} and {rows[j]:,}, so the products sum to "
        f"{int(i == j)}. Dense: {products} + … = {dense[i] @ dense[j]:.3f}."
    )
