"""The documents that match a query, by the cosines of TF-IDF vectors."""

from functools import partial

from nlpviz import ui
from nlpviz.core import limits
from nlpviz.pages.word_counts.inputs import choose_documents

QUERIES = ("the fire near sydney", "the river bank")
SHOWN = 10


def show() -> None:
    bar = ui.row()
    _, table = choose_documents(bar)
    known = (query for query in QUERIES if set(query.split()) <= table.columns.keys())
    example = next(known, " ".join(table.terms[len(table.terms) // 20 :][:2]))
    with bar:
        query = ui.text("Query", example, key="query")
    found = ui.call(table.search, limits.check_text(query))
    matching = int((found.cosines > 0).sum())
    ui.tie("rank", to=found)
    with bar:
        first = ui.number("From rank", 1, matching, 1, key="rank", width=120) - 1 if matching > SHOWN else 0
    found = ui.call(table.search, query, first=first) if first else found
    ui.show(found, key="search", on_pick=lambda pick: ui.remember(result=pick.row))
    if found.unknown:
        ui.note(f"In no document, so left out: {', '.join(found.unknown)}.")
    weak = (
        f" Even the best is a weak match: it has {found.share:.0%} of the query, by weight."
        if found.share < 0.5
        else ""
    )
    ui.note(f"Documents with a word of the query: {matching:,} of {len(table.documents):,}.{weak}")
    d = found.rows[ui.pick("result", 0, of=found) % len(found.rows)]
    ui.note(f"Click a bar to read its document. Document {d + 1}: {table.documents[d][:500]}")
    ui.download("Save all cosines", partial(found.to_columns), "matches.csv")
