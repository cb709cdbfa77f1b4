"""Analogies, and the odd one out."""

from typing import Any

from nlpviz import ui
from nlpviz.draw import Panels
from nlpviz.pages.word_vectors.shown import split
from nlpviz.pages.word_vectors.source import Chosen
from nlpviz.textbook.cosine import unit
from nlpviz.words.figures import counts, maps
from nlpviz.words.figures.analogy import analogy
from nlpviz.words.projection import parallelogram


def analogies(chosen: Chosen, bar: Any) -> None:
    with bar:
        a, b, c = (
            ui.text(label, word, key=key, width=170)
            for label, word, key in zip(
                ("a", "is to b", "as c is to…"), chosen.known("man", "king", "woman"), "abc", strict=True
            )
        )
    trace = parallelogram(chosen.vectors, a, b, c)
    ui.show(analogy(trace), key="analogy")
    (a, b, c), (answer, cosine), (unbarred, its_cosine) = trace.given, trace.answers[0], trace.unbarred
    barred = f" The three given words may not answer; “{unbarred}” itself is nearer, at {its_cosine:.3f}."
    ui.note(f"cos({b} − {a} + {c}, {answer}) = {cosine:.3f}.{barred * (unbarred != answer)}")
    chosen.show_python(
        f"nlpviz.plot(parallelogram(vectors, {a!r}, {b!r}, {c!r}))", uses="projection import parallelogram"
    )


def odd_one_out(chosen: Chosen, bar: Any) -> None:
    with bar:
        default = ", ".join(chosen.known("breakfast", "lunch", "river", "dinner", "supper"))
        words = split(ui.text("Words", default, key="odd"))
    ranked = chosen.vectors.odd_one_out(words)
    x = unit(chosen.vectors.matrix[[chosen.vectors.row(word) for word, _ in ranked[:12]]])
    fits = maps.ranking(
        ranked[:12],
        f"The odd one is “{ranked[0][0][:20]}”",
        value="cosine with the mean",
        highlight=[0],
        height=380,
    )
    table = counts.cosine_table([word for word, _ in ranked[:12]], x @ x.T, "Each two words", height=380)
    ui.show(Panels([fits, table], widths=(2, 3)), key="odd")
    if len(ranked) > 12:
        ui.note(f"These are the 12 least fitting of {len(ranked):,} words.")
    chosen.show_python(f"print(vectors.odd_one_out({words!r}))")
