"""TF-IDF: each weight with its working, and the cosines among documents."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from nlpviz import ui
from nlpviz.pages.word_counts.inputs import choose_documents
from nlpviz.words.figures.documents import Cell
from nlpviz.words.tfidf import MOST_DOCUMENTS, TfIdf
from nlpviz.words.vectors import largest

ALL_PAIRS = 1_000  # documents whose every cosine can be saved
WEAK = 0.1  # a cosine that common words alone give


def show() -> None:
    bar = ui.row()
    documents, table = choose_documents(bar)
    ui.tie("document", "term", to=documents)
    N, first, term = len(table.documents), 0, ""
    with bar:
        shown = ui.choice("Show", ("Counts", "TF-IDF", "Similarity"), key="cells", default="TF-IDF")
        if shown != "Similarity":
            term = ui.text("Find a term", key="term", width=130).strip()
        if N > MOST_DOCUMENTS and not term:
            label = "Most like document" if shown == "Similarity" else "From document"
            first = ui.number(label, 1, N, 1, key="document", width=150) - 1
    if shown == "Similarity":
        _similarity(table, documents, ui.call(table.most_like, first) if N > MOST_DOCUMENTS else range(N))
        rows, which = (
            ([], "all cosines") if N <= ALL_PAIRS else ([first], f"all of document {first + 1}'s cosines")
        )
        ui.download(f"Save {which}", partial(table.cosines, rows), "cosines.csv")
    else:
        _weights(table, documents, first, term, raw=shown == "Counts")
        ui.download("Save all weights", partial(table.to_csv), "tfidf.csv")
    if N == 1:
        ui.note("This is one document, so every idf is 1. Put each document on a line of its own.")


def _cell(key: str, documents: Any, rows: Sequence[int], columns: Sequence[int], usual: Cell) -> Cell:
    """The clicked cell; at first, the `usual` one."""
    ui.tie(f"{key}-row", f"{key}-column", to=(documents, tuple(rows), tuple(columns)))
    return ui.setting(f"{key}-row", usual[0]) % len(rows), ui.setting(f"{key}-column", usual[1]) % len(
        columns
    )


def _keeps_cell(key: str) -> Callable[[ui.Pick], None]:
    return lambda pick: ui.remember(**{f"{key}-row": pick.row, f"{key}-column": pick.column})


def _weights(table: TfIdf, documents: Any, first: int, term: str, *, raw: bool) -> None:
    (rows, columns), picked = ui.cached(table.drawn, first, term), _keeps_cell("weight")
    w = table.weights[rows][:, columns].toarray()
    j = columns.index(table.column(term)) if term else int(w[0].argmax())
    usual = int(w[:, j].argmax()) if term else 0, j
    i, j = cell = _cell("weight", (documents, term), rows, columns, usual)
    drawn = {"zoom": (table, rows, term)}
    ui.show(table, first=first, term=term, raw=raw, mark=cell, key="weights", on_pick=picked, picks_of=drawn)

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
    (i, j), picked = _cell("cosine", documents, rows, rows, (0, 1)), _keeps_cell("cosine")
    drawn = {"zoom": (table, rows)}
    ui.show(table, "similarity", rows=rows, mark=(i, j), key="cosines", on_pick=picked, picks_of=drawn)
    a, b = table.weights[[rows[i], rows[j]]].toarray()
    terms = [f"{a[t]:.2f} · {b[t]:.2f} ({table.terms[t]})" for t in largest(a * b, 7) if a[t] * b[t]]
    total = " + ".join([*terms[:6], "…"] if len(terms) > 6 else terms) or "no shared term"
    ui.note(f"Click any cell. cos({rows[i] + 1}, {rows[j] + 1}) = {total} = {a @ b:.3f}")
    if len(table.documents) > MOST_DOCUMENTS:
        w = table.weights[rows[:2]].toarray()
        weak = f" Even the nearest is a weak match, at {w[0] @ w[1]:.2f}." if w[0] @ w[1] < WEAK else ""
        ui.note(
            f"Drawn: the {len(rows) - 1} of {len(table.documents):,} that are most like document {rows[0] + 1}.{weak}"
        )
