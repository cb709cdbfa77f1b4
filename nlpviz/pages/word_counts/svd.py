"""A corpus's co-occurrence matrix, reweighted and factorised."""

import nlpviz
from nlpviz import ui
from nlpviz.core import limits
from nlpviz.pages.corpus_input import WATCHED, choose_corpus
from nlpviz.pages.word_counts.inputs import DISTANCE, choose_sizes
from nlpviz.words import verdicts
from nlpviz.words.cooccurrence import CAP, WEIGHTINGS
from nlpviz.words.corpus import word_groups


def show() -> None:
    bar = ui.row()
    chosen, options = choose_corpus(bar), choose_sizes()
    with bar:
        weighting = ui.choice("Matrix", WEIGHTINGS, key="weighting", default="PPMI")
        options["cap"] = ui.toggle(f"Cap at {CAP}", key="cap")
        options["distance"] = ui.toggle("Weight by distance", key="distance", help=DISTANCE)
    corpus = chosen.read()
    factors = ui.background("Counting", nlpviz.svd_vectors, corpus, weighting, **options) if corpus else None
    if not corpus or not factors:
        return
    vectors, n = factors.vectors, len(factors.vectors)
    with ui.settings():
        usual = WATCHED.get(chosen.name, " ".join(vectors.words[:60]))
        words = limits.check_text(ui.text("Words on the map", usual, key="words", lines=3))

    def picked(pick: ui.Pick) -> None:
        if pick.panel == 1 and pick.value is not None:
            ui.navigate(word=vectors.words[pick.value])

    ui.show(factors, "map", words=words, key="svd", on_pick=picked, picks_of={"zoom2": (factors, words)})
    with ui.row(vertical_alignment="center"):
        word = ui.text("Neighbours of", chosen.first_word(vectors), key="word", width=160)
        ui.note(", ".join(f"{near} {cosine:.2f}" for near, cosine in ui.cached(vectors.neighbours, word, 8)))
    missing = ", ".join(each for each in word_groups(words, len(words)) if each not in vectors)
    ui.note(
        f"{ui.cached(verdicts.of_neighbours, vectors, word)} The matrix is {n:,} × {n:,}, for the commonest of "
        f"{len(corpus.words):,} words, and {factors.filled:.1%} of it is not zero. {chosen.about}"
        f"{f' Too rare or absent: {missing}.' if missing else ''}".strip()
    )
