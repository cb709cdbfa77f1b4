"""The Classes tab: a class-based softmax chooses a class, and then a word."""

from functools import partial

from streamlit.delta_generator import DeltaGenerator

import nlpviz
from nlpviz import ui
from nlpviz.pages.language_models.inputs import NETWORKS, TEXTS, move, position, tokens_of


def classes(above: DeltaGenerator) -> None:
    with above:
        text = ui.text_source(TEXTS)
    with ui.settings():
        names = {name: NETWORKS[name] for name in ("lm", "lm-rnn")}
        model = ui.model(ui.model_choice("Network", names, key="network", many=True))
    trace = ui.call(nlpviz.two_steps, model, text, at=position(text, tokens_of(text)))
    opened = ui.pick("opened", -1, of=trace)
    ui.show(
        trace, key="classes", opened=opened if 0 <= opened < len(trace.classes) else None, on_pick=_picked
    )
    (w,) = model.vocabulary.encode([trace.text[trace.at]])
    scores = len(trace.classes) + len(trace.members(trace.class_of[w]))
    ui.note(f"Training on this token computes {scores:,} scores in place of {len(trace.words):,}.")
    if cost := ui.job("Measure the saving", partial(nlpviz.time_softmax, model, text), key="saving"):
        ui.show(cost, key="saving")
        ui.note(
            f"The output layer, forward and backward on {cost.tokens:,} tokens of the text, timed on this "
            f"computer: {cost.flat_seconds / cost.class_seconds:.0f} times as fast by classes."
        )


def _picked(pick: ui.Pick) -> None:
    if pick.panel:
        ui.remember(opened=pick.value)
    else:
        move(pick)
