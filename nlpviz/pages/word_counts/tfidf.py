"""TF-IDF: each weight with its working, and the cosines among documents."""

from collections.abc import Callable, Sequence
from typing import Any

from nlpviz import ui
from nlpviz.pages.word_counts.inputs import choose_documents
from nlpviz.words.tfidf import MOST_DOCUMENTS, TfIdf
from nlpviz.words.vectors import largest


def show() -> None:
    bar = ui.row()
    documents, table = choose_documents(bar)
    ui.tie("document", to=documents)
    N, first = len(table.documents), 0
    with bar:
        shown = ui.choice("Show", ("Counts", "TF-IDF", "Similarity"), key="cells", default="TF-IDF")
        if N > MOST_DOCUMENTS:
            label = "Most like document" if shown == "Similarity" else "From document"
            first = ui.number(label, 1, N, 1, key="document", width=150) - 1
    if shown == "Similarity":
        _similarity(table, documents, ui.call(table.most_like, first) if N > MOST_DOCUMENTS else range(N))
    else:
        _weights(table, documents, first, raw=shown == "Counts")


def _cell(key: str, documents: Any, rows: Sequence[int], columns: Sequence[int], j: int) -> tuple[int, int]:
    """The clicked cell; at first, column j of the top row."""
    ui.tie(f"{key}-row", f"{key}-column", to=(documents, tuple(rows), tuple(columns)))
    return ui.setting(f"{key}-row", 0) % len(rows), ui.setting(f"{key}-column", j) % len(columns)


def _keeps_cell(key: str) -> Callable[[ui.Pick], None]:
    return lambda pick: ui.remember(**{f"{key}-row": pick.row, f"{key}-column": pick.column})


def _weights(table: TfIdf, documents: Any, first: int, *, raw: bool) -> None:
    rows = range(len(table.documents))[first:][:MOST_DOCUMENTS]
    columns, picked = ui.cached(table.telling_terms, rows), _keeps_cell("weight")
    i, j = cell = _cell("weight", documents, rows, columns, int(table.weights[[first]][:, columns].argmax()))
    drawn = {"zoom": (table, rows)}
    ui.show(table, first=first, raw=raw, mark=cell, key="weights", on_pick=picked, picks_of=drawn)

    d, t, N = rows[i], columns[j], len(table.documents)
    n = int(table.counts[d, t])
    tf = f"(1 + ln {n})" if table.sublinear and n else n
    ui.metrics(
        {
            f"tf: “{table.terms[t][:20]}” in document {d + 1}": tf,
            "idf = ln((1 + N) / (1 + df)) + 1": f"ln({N + 1:,} / {table.df[t] + 1:,}) + 1 = {table.idf[t]:.3f}",
            "weight = tf · idf / length": f"{tf} · {table.idf[t]:.3f} / {table.lengths[d] or 1:.3f} "
            f"= {table.weights[d, t]:.3f}",
        }
    )
    ui.note(f"Click any cell. Document {d + 1}: {table.documents[d][:400]}")


def _similarity(table: TfIdf, documents: Any, rows: Sequence[int]) -> None:
    (i, j), picked = _cell("cosine", documents, rows, rows, 1), _keeps_cell("cosine")
    drawn = {"zoom": (table, rows)}
    ui.show(table, "similarity", rows=rows, mark=(i, j), key="cosines", on_pick=picked, picks_of=drawn)
    a, b = table.weights[[rows[i], rows[j]]].toarray()
    terms = [f"{a[t]:.2f} · {b[t]:.2f} ({table.terms[t]})" for t in largest(a * b, 7) if a[t] * b[t]]
    total = " + ".join([*terms[:6], "…"] if len(terms) > 6 else terms) or "no shared term"
    ui.note(f"Click any cell. cos({rows[i] + 1}, {rows[j] + 1}) = {total} = {a @ b:.3f}")
