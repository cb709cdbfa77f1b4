"""TF-IDF: each weight with its working, and the cosines among documents."""

from collections.abc import Sequence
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


def _cell(
    key: str, documents: Any, rows: Sequence[int], columns: Sequence[int], column: int
) -> tuple[int, int]:
    """The clicked cell; at first, this column of the top row."""
    drawn = documents, tuple(rows), tuple(columns)
    i, j = ui.pick(f"{key}-row", 0, of=drawn), ui.pick(f"{key}-column", column, of=drawn)
    return i % len(rows), j % len(columns)


def _weights(table: TfIdf, documents: Any, first: int, *, raw: bool) -> None:
    def picked(pick: ui.Pick) -> None:
        ui.remember(**{"weight-row": pick.row, "weight-column": pick.column})

    rows = range(len(table.documents))[first:][:MOST_DOCUMENTS]
    columns = ui.cached(table.telling_terms, rows)
    i, j = _cell("weight", documents, rows, columns, int(table.weights[[first]][:, columns].argmax()))
    ui.show(
        table, first=first, raw=raw, mark=(i, j), key="weights", on_pick=picked, picks_of={"": (table, first)}
    )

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
    def picked(pick: ui.Pick) -> None:
        ui.remember(**{"cosine-row": pick.row, "cosine-column": pick.column})

    i, j = _cell("cosine", documents, rows, rows, 1)
    ui.show(
        table,
        "similarity",
        rows=rows,
        mark=(i, j),
        key="cosines",
        on_pick=picked,
        picks_of={"": (table, rows)},
    )
    a, b = table.weights[[rows[i], rows[j]]].toarray()
    terms = [f"{a[t]:.2f} · {b[t]:.2f} ({table.terms[t]})" for t in largest(a * b, 7) if a[t] * b[t]]
    total = " + ".join([*terms[:6], "…"] if len(terms) > 6 else terms) or "no shared term"
    ui.note(f"Click any cell. cos({rows[i] + 1}, {rows[j] + 1}) = {total} = {a @ b:.3f}")
