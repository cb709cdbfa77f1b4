"""The Lengths, Words and N-grams tabs: on which sentences, words and n-grams the systems differ."""

from functools import partial

import nlpviz
from nlpviz import ui
from nlpviz.pages.bleu.inputs import Scored, chosen_pair


def lengths(scored: Scored) -> None:
    scores = ui.call(nlpviz.bleu_by_length, scored.comparison)
    ui.show(scores, key="lengths")
    ui.note(" ".join(["Each range is scored as a corpus of its own.", *scores.cautions]))


def words(scored: Scored) -> None:
    with ui.settings():
        measure = ui.choice("Measure", {"f1": "F1", "precision": "P", "recall": "R"}, key="measure")
    if not (accuracy := ui.background("Counting words", nlpviz.word_accuracy, scored.comparison)):
        return
    ui.show(accuracy, measure=measure, key="words")
    ui.note("A word or mark is right at most as often as the same segment of the first reference has it.")
    if accuracy.outside.any():
        shares = (
            f"{share:.1f}% for {name}" for name, share in zip(accuracy.systems, accuracy.outside, strict=True)
        )
        ui.note(f"Words that the reference never uses are wrong, and are in no range: {', '.join(shares)}.")


def ngrams(scored: Scored) -> None:
    system, baseline = chosen_pair(scored.comparison)
    with ui.settings():
        n = ui.slider("Words in an n-gram", 1, 4, 2, key="n")
        top = ui.slider("N-grams for each system", 4, 35, 8, key="top")
    if system == baseline:
        ui.note(
            "This view contrasts two systems: choose a baseline other than the system, or upload another."
        )
        return
    comparison = scored.comparison
    contrast = ui.background(
        "Contrasting", nlpviz.contrast_ngrams, comparison, system, baseline, n=n, top=top
    )
    if contrast is None:
        return

    def find(pick: ui.Pick) -> None:
        ui.navigate(view="Segments", find=contrast.ngrams[pick.row], segment=None)

    ui.show(contrast, key="ngrams", on_pick=find)
    if not contrast.ngrams:
        ui.note(f"No {n}-gram is matched more often by one system than by the other.")
        return
    weak = (
        " Every lead shown is weak: it rests on so few segments that chance could give it."
        if contrast.is_weak
        else ""
    )
    ui.note(
        f"{len(contrast.ngrams)} of the {contrast.found:,} that differ.{weak} Click one to see its segments."
    )
    ui.download("Save them all", partial(comparison.ngram_columns, system, baseline, n=n), "ngrams.csv")
