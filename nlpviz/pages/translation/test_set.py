"""Many sentences through the translators, with their BLEU."""

from typing import Any

import streamlit as st

import nlpviz
from nlpviz import ui
from nlpviz.pages.bleu.guide import SENT
from nlpviz.pages.translation.inputs import BUNDLED, OWN, chosen_pairs, tatoeba
from nlpviz.translation.traces import Translations

SETS = {"examples": "Twelve examples", "tatoeba": "Tatoeba test split"}


def test_set() -> None:
    with ui.settings():
        beam = ui.slider("Beam width", 1, 10, 5, key="beam")
        with_own = OWN.exists and ui.toggle("With your own model", True, key="own")
    with ui.row():
        others = ui.row(width="content")
        french = ui.upload("Upload French", key="french", help="A text file with one sentence a line.")
        send = st.container(width="content")
    sentences: Any
    with others:
        if french:
            sentences = ui.call(nlpviz.read_segments, french)
        else:
            sentences = chosen_pairs("Sentences", SETS, key="set", label_visibility="collapsed")
    if sentences == "examples":
        sentences = ui.call(nlpviz.read_pairs, ui.call(nlpviz.example, "translation/sentences.tsv"))
    elif sentences == "tatoeba":
        if not (corpus := tatoeba()):
            return
        sentences = corpus.test

    models = {title: ui.model(name) for name, title in BUNDLED.items()}
    models |= {"Your own": ui.own_model(OWN)} if with_own else {}
    if not (test := ui.background("Translating", nlpviz.translate_test_set, sentences, models, beam=beam)):
        return
    if test.references and send.button("Score with BLEU", key="to-bleu", type="primary"):
        _go_to_bleu(test)
    done = len(test.sources)
    count = f"{done:,}" if done == len(sentences) else f"the first {done:,} of {len(sentences):,}"
    ui.metrics({"Sentences": count} | {f"BLEU, {name.lower()}": f"{x:.1f}" for name, x in test.bleu.items()})
    ui.show(test, key="outputs")
    # The tabs share one upload, so the test set may well be the file that Train was given.
    if with_own and not OWN.opened and ui.result_of("train").held_out[0] in sentences:
        ui.note("Your own model was trained on these pairs, so its score here is too high to be a test.")


def _go_to_bleu(test: Translations) -> None:
    """One segment opens as a sentence, and more as a test set."""
    if len(test.sources) == 1:
        output = next(iter(test.systems.values()))
        ui.go("bleu", {"hypothesis": output[0], "references": test.references[0][0]})
    else:
        ui.keep(SENT, test)
        ui.go("bleu", {"view": "Systems", "set": "sent"})
    st.rerun()
