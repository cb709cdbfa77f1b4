"""TF-IDF: the weights with their working, similar documents, and a query."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import streamlit as st

from nlpviz import ui
from nlpviz.core import limits
from nlpviz.io.files import Upload, suffix_of
from nlpviz.words.corpora import news
from nlpviz.words.documents import TABLES, lines, read_columns, read_documents
from nlpviz.words.examples import DOCUMENTS
from nlpviz.words.figures import counts
from nlpviz.words.tfidf import search, tfidf
from nlpviz.words.traces import Array, TfIdf
from nlpviz.words.vectors import largest

SOURCES = {"typed": "Typed", "news": "300 news stories"}
FORMATS = "Text files, one document each; one text file, a document a line; or a CSV or TSV table."


def _table(bar: Any) -> tuple[TfIdf, str]:
    """The weights, and the start of a program that makes them."""
    with bar:
        source = ui.select("Documents", SOURCES, key="source", width=170)
        files = ui.uploads("Upload", key="files", help=FORMATS)
        tables = [file for file in files if suffix_of(file) in TABLES]
        column = (
            ui.select("Column", list(ui.cached(read_columns, tables[0])), key="column", width=150)
            if tables
            else None
        )
        typed = ""
        if source == "typed" and not files:
            with st.popover("Edit", icon=":material/edit:"), st.container(width=480):
                typed = ui.text("One document a line", DOCUMENTS, key="documents", lines=8)
    with ui.settings():
        sublinear = ui.toggle("tf = 1 + ln(count)", key="sublinear")
    if files:
        documents = f"read_documents({[file.name for file in files]!r}, {column!r})"
        extra = "from nlpviz.words.documents import read_documents\n"
    elif source == "typed":
        documents, extra = repr(lines(limits.check_text(typed))), ""
    else:
        documents, extra = "news().splitlines()", "from nlpviz.words.corpora import news\n"
    imports = f"import nlpviz\n{extra}from nlpviz.words.tfidf import search, tfidf\n"
    return ui.cached(
        _weigh, files, column, typed, sublinear
    ), f"{imports}\ntable = tfidf({documents}, sublinear={sublinear})\n"


def _weigh(files: Sequence[Upload], column: str | None, typed: str, sublinear: bool) -> TfIdf:
    return tfidf(read_documents(files, column) if files else lines(typed or news()), sublinear=sublinear)


def _first(table: TfIdf, bar: Any, label: str) -> int:
    if len(table.documents) <= counts.MOST_DOCUMENTS:
        return 0
    with bar:
        return ui.number(label, 1, len(table.documents), 1, key="document", width=150) - 1


def _cell(key: str, rows: Array, columns: Array, default: tuple[int, int]) -> tuple[int, int]:
    return ui.setting(f"{key}-row", default[0]) % len(rows), ui.setting(f"{key}-column", default[1]) % len(
        columns
    )


def _keep(key: str, pick: ui.Pick) -> None:
    ui.remember(**{f"{key}-row": pick.row, f"{key}-column": pick.column})


def weights() -> None:
    bar = ui.row()
    table, python = _table(bar)
    with bar:
        shown = ui.choice("Show", ("Counts", "TF-IDF", "Similarity"), key="cells", default="TF-IDF")
    if shown == "Similarity":
        _similar(table, python, bar)
    else:
        _weights(table, python, bar, raw=shown == "Counts")


def _weights(table: TfIdf, python: str, bar: Any, *, raw: bool) -> None:
    rows = np.arange(len(table.documents))[_first(table, bar, "From document") :][: counts.MOST_DOCUMENTS]
    columns = counts.telling_terms(table, rows)
    i, j = _cell("weight", rows, columns, (0, int(table.weights[rows[:1]][:, columns].argmax())))
    ui.show(
        counts.weights(table, rows, raw=raw, mark=(i, j)),
        key="weights",
        on_pick=lambda pick: _keep("weight", pick),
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
    ui.python(f"{python}nlpviz.plot(table)")


def _similar(table: TfIdf, python: str, bar: Any) -> None:
    rows = np.arange(len(table.documents))
    if len(rows) > counts.MOST_DOCUMENTS:
        first = _first(table, bar, "Most like document")
        rows = largest(table.weights @ table.weights[[first]].toarray()[0], counts.MOST_DOCUMENTS)
    i, j = _cell("cosine", rows, rows, (0, 1))
    ui.show(
        counts.document_cosines(table, rows, (i, j)),
        key="cosines",
        on_pick=lambda pick: _keep("cosine", pick),
    )
    a, b = table.weights[rows[[i, j]]].toarray()
    shared = [t for t in largest(a * b, 6) if a[t] * b[t]]
    terms = [f"{a[t]:.2f} · {b[t]:.2f} ({table.terms[t]})" for t in shared] + ["…"] * int(
        np.count_nonzero(a * b) > 6
    )
    ui.note(
        f"Click any cell. cos({rows[i] + 1}, {rows[j] + 1}) = {' + '.join(terms) or 'no shared term'} = {a @ b:.3f}"
    )
    ui.python(f"{python}print(table.similarities({rows.tolist()}))")


def query() -> None:
    bar = ui.row()
    table, python = _table(bar)
    example = next(
        (q for q in ("the river bank", "the fire near sydney") if set(q.split()) <= table.columns.keys()), ""
    )
    with bar:
        text = ui.text("Query", example or " ".join(table.terms[len(table.terms) // 20 :][:2]), key="query")
    found = search(table, limits.check_text(text))
    ui.show(counts.results(found), key="search", on_pick=lambda pick: ui.remember(result=pick.row))
    if found.unknown:
        ui.note(f"In no document, so left out: {', '.join(found.unknown)}.")
    d = found.rows[ui.setting("result", 0) % len(found.rows)]
    ui.note(f"Click a bar to read its document. Document {d + 1}: {table.documents[d][:500]}")
    ui.python(f"{python}nlpviz.plot(search(table, {text!r}))")
