"""Many sentences through the translators, with their BLEU."""

from collections.abc import Mapping, Sequence
from typing import Any

import streamlit as st

from nlpviz import ui
from nlpviz.core import places
from nlpviz.core.errors import InputError
from nlpviz.core.progress import Report, part
from nlpviz.io.files import read_segments
from nlpviz.io.tatoeba import read_tatoeba
from nlpviz.pages.bleu.handover import send_to_bleu
from nlpviz.pages.translation.inputs import BUNDLED, TATOEBA, uploaded_pairs
from nlpviz.scoring.bleu import bleu
from nlpviz.translation.pairs import read_pairs

SETS = {"examples": "Twelve examples", "tatoeba": "Tatoeba test split"}
MOST_SENTENCES = 20_000


def _translate(
    models: Mapping[str, Any], texts: Sequence[str], beam: int, report: Report
) -> dict[str, list[str]]:
    return {
        title: model.translate(texts, beam, report=part(report, i / len(models), (i + 1) / len(models)))
        for i, (title, model) in enumerate(models.items())
    }


def test_set() -> None:
    with ui.settings():
        beam = ui.slider("Beam width", 1, 10, 5, key="beam")
    with ui.row():
        chosen = ui.choice("Sentences", SETS, key="set", label_visibility="collapsed")
        pairs = uploaded_pairs()
        alone = ui.upload("Upload French", key="french", help="A text file with one sentence a line.")
        send = st.container(width="content")
    if not (alone or pairs) and chosen == "tatoeba":
        if not ui.need_data([TATOEBA]):
            return
        pairs = ui.cached(read_tatoeba).test
    pairs = pairs or read_pairs(places.ASSETS / "examples" / "translation" / "sentences.tsv")
    given = ui.cached(read_segments, alone) if alone else [x for x, _ in pairs]
    if not any(given):
        raise InputError("The file has no sentences to translate.")
    sources, references = given[:MOST_SENTENCES], [] if alone else [[y for _, y in pairs[:MOST_SENTENCES]]]

    models = {title: ui.model(name) for name, title in BUNDLED.items()}
    if practice := ui.result_of("train"):
        with ui.settings():
            models |= {"Your own": practice.model} if ui.toggle("With your own model", key="own") else {}
    ui.python(f"""
        import nlpviz

        outputs = nlpviz.load("translator").translate({sources[:3]!r}, beam={beam})
    """)
    if (outputs := ui.background("Translating", _translate, models, sources, beam)) is None:
        return
    if references and send.button("Score with BLEU", key="to-bleu", type="primary"):
        send_to_bleu(outputs, references=references, sources=sources)
    count = (
        f"{len(sources):,}" if len(given) == len(sources) else f"the first {len(sources):,} of {len(given):,}"
    )
    scores = {name: ui.cached(bleu, texts, references).score for name, texts in outputs.items() if references}
    ui.metrics(
        {"Sentences": count} | {f"BLEU, {name.lower()}": f"{score:.1f}" for name, score in scores.items()}
    )
    columns = {"Source": sources, **outputs} | ({"Reference": references[0]} if references else {})
    share = st.column_config.TextColumn(width=900 // len(columns))
    ui.table(columns, key="outputs", height=370, row_height=66, column_config=dict.fromkeys(columns, share))
