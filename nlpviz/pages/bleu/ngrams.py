"""The n-grams that one system matches and another misses."""

import nlpviz
from nlpviz import ui
from nlpviz.pages.bleu.inputs import Scored, chosen_pair


def ngrams(scored: Scored) -> None:
    system, baseline = chosen_pair(scored.comparison)
    with ui.settings():
        n = ui.slider("Words in an n-gram", 1, 4, 2, key="n")
    if system == baseline:
        ui.note(
            "This view contrasts two systems: choose a baseline other than the system, or upload another."
        )
        return
    contrast = ui.call(nlpviz.contrast_ngrams, scored.comparison, system, baseline, n=n, top=8)

    def find(pick: ui.Pick) -> None:
        ui.navigate(view="Segments", find=contrast.ngrams[pick.row], segment=None)

    ui.show(contrast, key="ngrams", on_pick=find)
    ui.note("Click an n-gram to see its segments." if contrast.ngrams else "Both match the same n-grams.")
