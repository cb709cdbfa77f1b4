"""The settings that every score depends on, and one sentence's breakdown."""

from collections.abc import Sequence
from typing import Any

import streamlit as st

from nlpviz import ui
from nlpviz.core import limits
from nlpviz.core.errors import InputError
from nlpviz.pages.bleu.guide import EXAMPLES
from nlpviz.scoring.bleu import SMOOTHINGS
from nlpviz.scoring.breakdown import sentence_bleu
from nlpviz.scoring.figures.sentence import explanation, marked_ngrams
from nlpviz.scoring.tokenising import TOKENISERS

MOST_REFERENCES = 50


def scoring_options() -> dict[str, Any]:
    """Keyword arguments for any scoring function."""
    with ui.settings():
        names = {"auto": "to suit the script"} | {name: name for name in TOKENISERS}
        tokenize = ui.select("Tokeniser", names, key="tokenize")
        return {
            "tokenize": None if tokenize == "auto" else tokenize,
            "order": ui.slider("Longest n-gram", 1, 6, 4, key="order"),
            "smoothing": ui.select("Smoothing", list(SMOOTHINGS), key="smoothing"),
            "lowercase": ui.toggle("Ignore case", key="lowercase"),
        }


def as_arguments(options: dict[str, Any]) -> str:
    return ", ".join(f"{name}={value!r}" for name, value in options.items())


def typed_sentence(options: dict[str, Any]) -> None:
    first = next(iter(EXAMPLES.values()))
    with ui.row(vertical_alignment="top"):
        hypothesis = ui.text("Hypothesis", first["hypothesis"], key="hypothesis", lines=2)
        typed = ui.text("References, one a line", first["references"], key="references", lines=2)
        with st.container(width="content"):
            if example := st.menu_button("Examples", list(EXAMPLES), key="bleu-examples"):
                ui.remember(**EXAMPLES[example], ngram=None)
                st.rerun()
            st.button("Score files", on_click=ui.remember, kwargs={"view": "Systems", "set": "files"})
    references = [line for line in typed.split("\n") if line.strip()]
    if not references:
        raise InputError("There is no reference yet: type a good translation to compare the hypothesis with.")
    if len(references) > MOST_REFERENCES:
        raise InputError(
            f"There are {len(references):,} references, and this view draws up to {MOST_REFERENCES}."
        )
    limits.check_text(typed)
    show_breakdown(limits.check_text(hypothesis), references, options, key="main")


def show_breakdown(hypothesis: str, references: Sequence[str], options: dict[str, Any], *, key: str) -> None:
    breakdown = sentence_bleu(hypothesis, references, **options)
    ui.show(marked_ngrams(breakdown), key=key, on_pick=lambda pick: ui.remember(ngram=pick.value))
    sentence, corpus, chrf = breakdown.sentence, breakdown.corpus, breakdown.chrf
    if 0 <= (chosen := ui.setting("ngram", -1)) < len(breakdown.ngrams):
        ui.note(explanation(breakdown, chosen))
    if sentence.score > 0 and corpus.score == 0:
        ui.note(
            f"As a corpus this scores 0, because it has no {sentence.orders_used + 1}-gram and one precision of "
            "0 makes the product 0. Sentence BLEU averages only over the orders that the hypothesis has."
        )
    ui.metrics(
        {
            "Sentence BLEU": f"{sentence.score:.2f}",
            "As a corpus": f"{corpus.score:.2f}",
            "chrF": f"{chrf.score:.2f}",
            "Character precision": f"{chrf.precision:.1f}%",
            "Character recall": f"{chrf.recall:.1f}%",
        }
    )
    ui.note(f"sacreBLEU signature: {sentence.signature}")
    call = f"nlpviz.sentence_bleu({hypothesis!r}, {list(references)!r}, {as_arguments(options)})"
    ui.python(f"import nlpviz\n\nbreakdown = {call}\nprint(breakdown.sentence.score)\nnlpviz.plot(breakdown)")
