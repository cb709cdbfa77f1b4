"""One word's neighbours under each way of weighting the counts."""

import nlpviz
from nlpviz import ui
from nlpviz.pages.corpus_input import choose_corpus
from nlpviz.pages.word_counts.inputs import choose_sizes
from nlpviz.words import verdicts

HINT = "Click a word to follow it."


def show() -> None:
    bar = ui.row()
    chosen, sizes = choose_corpus(bar), choose_sizes()
    corpus = chosen.read()
    if not corpus or not (found := ui.background("Counting", nlpviz.compare_weightings, corpus, **sizes)):
        return
    with bar:
        word = ui.text("Neighbours of", chosen.first_word(found.sets["PPMI"]), key="word", width=160)
    ui.show(found, word=word, key="reweighting", on_pick=lambda pick: ui.navigate(word=pick.value))
    ui.note(f"{HINT} {chosen.about}")
    weak = [title for title, vectors in found.sets.items() if verdicts.of_neighbours(vectors, word)]
    if weak:
        ui.note(
            f"Weak lists, whose nearest word is no nearer than a random vector's would be: {', '.join(weak)}."
        )
