"""The Lengths, Words and N-grams tabs: on which sentences, words and n-grams the systems differ."""

import nlpviz
from nlpviz import ui
from nlpviz.pages.bleu.inputs import Scored, chosen_pair


def lengths(scored: Scored) -> None:
    ui.show(ui.call(nlpviz.bleu_by_length, scored.comparison), key="lengths")
    ui.note("Each range is scored as a corpus of its own. A range with few segments is noisy.")


def words(scored: Scored) -> None:
    with ui.settings():
        measure = ui.choice("Measure", {"f1": "F1", "precision": "P", "recall": "R"}, key="measure")
    ui.show(ui.call(nlpviz.word_accuracy, scored.comparison), measure=measure, key="words")
    ui.note("A word counts as right when the same segment of the first reference has it too.")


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
