"""What the tabs share: the sizes of a matrix, and the documents."""

from typing import Any

import streamlit as st

import nlpviz
from nlpviz import ui
from nlpviz.pages.corpus_input import name_or_files
from nlpviz.ui.messages import Pending
from nlpviz.words.corpora import NEWS_FILE
from nlpviz.words.tfidf import TfIdf

DISTANCE = "A word d places away counts 1/d."
SOURCES = {"typed": "Typed", "news": "Synthetic news", "lee-news": "Real news"}
FORMATS = (
    "Text files, one document each; one text file, a document a line; "
    "or a table with a column of texts (CSV, Excel, JSON, Parquet)."
)
DOCUMENTS = """\
The cat chased the mouse, and the mouse ran.
The dog chased the cat.
The cat and the dog sleep by the fire.
The bank raised the interest rate.
The bank lends money, and the money earns interest.
The river ran past the bank."""


def choose_sizes() -> dict[str, int]:
    vocabularies = 300, 1_000, 3_000, 10_000, 30_000
    with ui.settings():
        return {
            "window": ui.slider("Window", 1, 10, 4, key="window"),
            "commonest": ui.scale("Commonest words kept", vocabularies, 3_000, key="vocabulary"),
            "dim": ui.scale("Dimensions kept", (2, 5, 10, 25, 50, 100, 200), 50, key="dim"),
        }


def choose_documents(bar: Any) -> tuple[str | list[str], TfIdf]:
    """The documents, and their weights."""
    with ui.settings():
        sublinear = ui.toggle("tf = 1 + ln(count)", key="sublinear")
    with bar:
        source, files = name_or_files("Documents", SOURCES, "source", "files", FORMATS)
        documents: str | list[str]
        if source == "typed":
            with st.popover("Edit", icon=":material/edit:"), st.container(width=480):
                # The Window tab has the same text. Earlier links gave this tab one of its own.
                key = "documents" if ui.setting("documents", "") else "text"
                documents = ui.text("One document a line", DOCUMENTS, key=key, lines=8)
        elif source == "news":
            documents = ui.call(nlpviz.synthetic_news)
    if source == "lee-news":
        if not ui.need_data([NEWS_FILE]):
            raise Pending
        documents = ui.call(nlpviz.news_stories)
    if files:
        documents = ui.read(nlpviz.read_documents, files, key="files", settings={"column": "column"})
        if table := ui.background("Weighing", nlpviz.tfidf, documents, sublinear=sublinear):
            return documents, table
        raise Pending
    return documents, ui.call(nlpviz.tfidf, documents, sublinear=sublinear)
