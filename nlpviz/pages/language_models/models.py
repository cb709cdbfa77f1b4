"""The Models tab: the networks and the n-grams on one text, in bits a character."""

import math

from streamlit.delta_generator import DeltaGenerator

import nlpviz
from nlpviz import ui
from nlpviz.language.traces import ModelScores
from nlpviz.pages.language_models.inputs import NETWORKS, TEXTS, counted_model, offer_table, score

CLOSE = 0.03  # a lead of less than this share of the bits is no clear one


def models(above: DeltaGenerator) -> None:
    with above:
        text = ui.text_source(TEXTS, files=True)
    named = {title: ui.model(name) for name, title in NETWORKS.items()}
    if not (counts := counted_model()):
        return
    if not (scores := score(nlpviz.compare_language_models, text, named | {f"{counts.order}-grams": counts})):
        return
    at = min(max(ui.pick("shown", 0, of=text), 0), len(scores.tokens) - 1)
    ui.show(scores, key="models", at=at, on_pick=_turn_page)
    ui.note(f"{_verdict(scores)} The n-grams' corpus is in the settings.")
    offer_table(scores)


def _turn_page(pick: ui.Pick) -> None:
    if pick.panel:
        ui.remember(shown=pick.value)


def _verdict(scores: ModelScores) -> str:
    (first, best), (second, other), *_ = scores.texts.items()
    said = f"Fewest bits on this text: {first}"
    if best.unknown.mean() > 0.5:
        return f"{said}, but it knows under half of the tokens, so this mostly compares spelling."
    if math.isfinite(other.spelt_bits) and other.spelt_bits < (1 + CLOSE) * best.spelt_bits:
        return f"{said}, but with no clear lead over {second}."
    return f"{said}."
