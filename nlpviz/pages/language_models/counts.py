"""The N-grams tab: the counts under one probability, and how counting fares as n grows."""

import numpy as np
from streamlit.delta_generator import DeltaGenerator

from nlpviz import ui
from nlpviz.core.progress import Report
from nlpviz.draw import Panels
from nlpviz.io.files import Source, read_text
from nlpviz.language.figures.counts import back_off_ladder, sparsity_charts
from nlpviz.language.figures.surprise import surprise_text
from nlpviz.language.sparsity import sparsity
from nlpviz.language.traces import Sparsity
from nlpviz.pages.language_models.inputs import counted_model, counting, position
from nlpviz.pages.language_models.reading import scored, whole_table, working

SENTENCES = {
    "News": "The government says it will talk to the United Nations.",
    "A common word that follows only one other": "The police found Laden.",
    "For the typed corpus": "the red owl runs",
    "For Shakespeare": "My lord, the king is dead.",
}


def ngrams(above: DeltaGenerator) -> None:
    with ui.settings():
        part = ui.choice("Show", {"counts": "Counts", "growth": "Growth with n"}, key="part")
    if part == "growth":
        _growth()
        return
    with above:
        text = ui.text_source(SENTENCES, key="sentence", files=True)
    if not (chosen := counted_model()) or not (trace := scored(chosen.model, text)):
        return
    impossible = np.flatnonzero(np.isinf(trace.bits))
    t = position(trace.tokens, "word", int(impossible[0]) if len(impossible) else None)
    before = trace.tokens[max(t - chosen.model.order, 0) : t]
    ladder = back_off_ladder(chosen.model.explain(before, trace.tokens[t]))
    working(trace)
    figure = Panels([surprise_text(trace, chosen=t, most=40), ladder], stacked=True)
    ui.show(figure, key="counts", on_pick=lambda pick: ui.remember(word=pick.value))
    ui.note("Click a token to see the counts behind its probability.")
    whole_table(trace)
    ui.python(f"{chosen.code}\nnlpviz.plot(model.explain({list(before)!r}, {trace.tokens[t]!r}))")


def _measure(source: Source, smoothing: str, k: float, report: Report) -> Sparsity:
    return sparsity(read_text(source), smoothing, k, report)


def _growth() -> None:
    how = counting()
    if not how or not (
        trace := ui.background("Counting every order", _measure, how.source, how.smoothing, how.k)
    ):
        return
    ui.metrics(
        {
            "Tokens counted": f"{trace.tokens:,}",
            "Held out (the last tenth)": f"{trace.held_out:,}",
            "Tables for n = 1": f"{trace.megabytes[0]:.2g} MB",
            "Tables up to n = 5": f"{trace.megabytes[-1]:.3g} MB",
        }
    )
    ui.show(sparsity_charts(trace), key="growth")
    ui.python(
        "import nlpviz\nfrom nlpviz.files import read_text\nfrom nlpviz.language.sparsity import sparsity\n"
        f"{how.code}\nnlpviz.plot(sparsity(read_text(corpus), {how.smoothing!r}, {how.k}))"
    )
