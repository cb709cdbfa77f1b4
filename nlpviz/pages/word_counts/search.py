"""The documents that match a query, by the cosines of TF-IDF vectors."""

from nlpviz import ui
from nlpviz.core import limits
from nlpviz.pages.word_counts.inputs import choose_documents

QUERIES = ("the river bank", "the fire near sydney")


def show() -> None:
    bar = ui.row()
    _, table = choose_documents(bar)
    known = (query for query in QUERIES if set(query.split()) <= table.columns.keys())
    example = next(known, " ".join(table.terms[len(table.terms) // 20 :][:2]))
    with bar:
        query = ui.text("Query", example, key="query")
    found = ui.call(table.search, limits.check_text(query))
    ui.show(found, key="search", on_pick=lambda pick: ui.remember(result=pick.row))
    if found.unknown:
        ui.note(f"In no document, so left out: {', '.join(found.unknown)}.")
    d = found.rows[ui.pick("result", 0, of=found) % len(found.rows)]
    ui.note(f"Click a bar to read its document. Document {d + 1}: {table.documents[d][:500]}")
