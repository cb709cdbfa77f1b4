"""One sentence's BLEU, n-gram by n-gram."""

import streamlit as st

import nlpviz
from nlpviz import ui
from nlpviz.core.errors import InputError
from nlpviz.core.limits import check_text
from nlpviz.pages.bleu.guide import EXAMPLES
from nlpviz.pages.bleu.inputs import scoring_options
from nlpviz.scoring.figures.sentence import MOST_WORDS
from nlpviz.scoring.traces import Breakdown

MOST_REFERENCES = 50


def sentence() -> None:
    options, first = scoring_options(), next(iter(EXAMPLES.values()))

    def use_example() -> None:
        ui.navigate(**EXAMPLES[st.session_state["bleu-examples"]])

    with ui.row(vertical_alignment="top"):
        hypothesis = ui.text("Hypothesis", first["hypothesis"], key="hypothesis", lines=2)
        typed = ui.text("References, one a line", first["references"], key="references", lines=2)
        with st.container(width="content"):
            st.menu_button("Examples", list(EXAMPLES), key="bleu-examples", on_click=use_example)
            st.button("Score files", on_click=ui.remember, kwargs={"view": "Systems", "set": "files"})
    references = [line for line in typed.split("\n") if line.strip()]
    if not references:
        raise InputError("There is no reference yet: type a good translation to compare the hypothesis with.")
    if len(references) > MOST_REFERENCES:
        raise InputError(
            f"There are {len(references):,} references, and this view draws up to {MOST_REFERENCES}."
        )
    show_breakdown(ui.call(nlpviz.sentence_bleu, check_text(hypothesis), references, **options), key="main")


def show_breakdown(breakdown: Breakdown, *, key: str) -> None:
    longest = max(map(len, (breakdown.hypothesis, *breakdown.references)))
    ui.tie("from", to=breakdown)
    start = ui.slider("Draw from token", 1, longest - MOST_WORDS + 1, 1, key="from") - 1
    ui.show(breakdown, key=key, start=start, on_pick=lambda pick: ui.remember(ngram=pick.value))
    sentence, corpus, chrf = breakdown.sentence, breakdown.corpus, breakdown.chrf
    if 0 <= (chosen := ui.pick("ngram", -1, of=" ".join(breakdown.hypothesis))) < len(breakdown.ngrams):
        ui.note(breakdown.explain(breakdown.ngrams[chosen]))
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
