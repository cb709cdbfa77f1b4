"""Every term of the course, with its definition and a link to the view that shows it."""

from html import escape

import streamlit as st

from nlpviz.course.glossary import Term, terms
from nlpviz.ui.links import link_to_address


def entry(term: Term) -> str:
    name = f"{link_to_address(term.view, term.name)}<small>{escape(', '.join(term.spellings))}</small>"
    return f"<div><dt>{name}</dt><dd>{escape(term.definition)}</dd></div>"


entries = "".join(map(entry, sorted(terms(), key=lambda term: term.name.casefold())))
st.html(f"""<header class="nlpviz-header"><h1>Glossary</h1><p>Each term leads to a view that shows it.</p></header>
    <dl class="nlpviz-glossary">{entries}</dl>""")
