"""Many sentences through the translators, with their BLEU."""

from functools import partial
from typing import Any

import streamlit as st

import nlpviz
from nlpviz import ui
from nlpviz.pages.bleu.guide import SENT
from nlpviz.pages.translation.inputs import BUNDLED, OWN, choice_or_files, read_files, tatoeba
from nlpviz.text.wrong_language import french_note
from nlpviz.translation.test_sets import count_that_fit
from nlpviz.translation.traces import Translations

FEW = 30  # sentences
SETS = {"examples": "Twelve examples", "tatoeba": "Tatoeba test split"}


def test_set() -> None:
    with ui.settings():
        beam = ui.slider("Beam width", 1, 10, 5, key="beam")
        with_own = OWN.exists and ui.toggle("With your own model", True, key="own")
    with ui.row():
        chosen = choice_or_files(
            "Sentences", SETS, sources_alone=True, key="set", label_visibility="collapsed"
        )
        send = st.container(width="content")
    sentences: Any = chosen if isinstance(chosen, str) else read_files(chosen)
    if sentences == "examples":
        sentences = ui.call(nlpviz.read_pairs, ui.call(nlpviz.example, "translation/sentences.tsv"))
    elif sentences == "tatoeba":
        if not (corpus := tatoeba()):
            return
        sentences = corpus.test

    models = {title: ui.model(name) for name, title in BUNDLED.items()}
    models |= {"Your own": ui.own_model(OWN)} if with_own else {}
    ui.tie("from", to=sentences)
    with ui.settings():
        is_long = ui.cached(count_that_fit, sentences) < len(sentences)
        start = ui.number("From sentence", 1, len(sentences), 1, key="from") - 1 if is_long else 0
    test = ui.background("Translating", nlpviz.translate_test_set, sentences, models, beam=beam, start=start)
    if not test:
        return
    if test.references and send.button("Score with BLEU", key="to-bleu", type="primary"):
        _go_to_bleu(test)
    if wrong := french_note(" ".join(test.sources[:FEW]), "translator"):
        ui.ask(wrong)
    done = len(test.sources)
    count = f"{start + 1:,} to {start + done:,} of {len(sentences):,}" if is_long else f"{done:,}"
    ui.metrics({"Sentences": count} | {f"BLEU, {name.lower()}": f"{x:.1f}" for name, x in test.bleu.items()})
    ui.show(test, key="outputs")
    if not isinstance(chosen, str):
        ui.download("Save your rows with their translations", partial(test.columns), "translations.csv")
    if test.bleu:
        few = "BLEU on so few sentences is weak evidence. " if done < FEW else ""
        ui.note(f"{few}The model without attention is also smaller: Improvements holds the fair comparison.")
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
