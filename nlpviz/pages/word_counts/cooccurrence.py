"""The co-occurrence matrix: filled by a sliding window, reweighted, and factorised."""

from dataclasses import replace

from nlpviz import ui
from nlpviz.core import limits
from nlpviz.core.progress import Report, part
from nlpviz.draw import Panels
from nlpviz.pages.corpus_input import Chosen, choose_corpus, first_word, grouped, grouped_map
from nlpviz.words.comparing import SWITCHES, counted
from nlpviz.words.cooccurrence import CAP, WEIGHTINGS, Counting
from nlpviz.words.examples import SENTENCES, WATCHED
from nlpviz.words.figures import counts, maps
from nlpviz.words.sliding import slide
from nlpviz.words.traces import Factors

DISTANCE = "A word d places away counts 1/d."


def window() -> None:
    with ui.row(vertical_alignment="center"):
        text = ui.text("Text", SENTENCES, key="text", lines=2, label_visibility="collapsed")
        reach = ui.slider("Window", 1, 5, 1, key="reach", width=180)
        distance = ui.toggle("Weight by distance", key="by-distance", help=DISTANCE)
    ui.show(counts.sliding_window(slide(limits.check_text(text), reach, distance=distance)))
    ui.note("A row of the matrix is a first word vector. Windows stop at the end of each line.")
    ui.python(
        f"import nlpviz\nfrom nlpviz.words.sliding import slide\n\nnlpviz.plot(slide({text!r}, "
        f"{reach}, distance={distance}))"
    )


def _sizes() -> tuple[int, int, int]:
    with ui.settings():
        return (
            ui.slider("Window", 1, 10, 4, key="window"),
            ui.scale("Commonest words kept", (300, 1_000, 3_000, 10_000, 30_000), 3_000, key="vocabulary"),
            ui.scale("Dimensions kept", (2, 5, 10, 25, 50, 100, 200), 50, key="dim"),
        )


def _factors(
    corpus: Chosen, countings: tuple[Counting, ...], most: int, dim: int, report: Report
) -> list[Factors]:
    return counted(corpus.read(part(report, 0, 0.2)), countings, most, dim, part(report, 0.2, 1))


def _python(corpus: Chosen, countings: tuple[Counting, ...], most: int, dim: int, last: str) -> None:
    imports = (
        "import nlpviz\nfrom nlpviz.words.comparing import counted\nfrom nlpviz.words.cooccurrence "
        "import Counting"
    )
    ui.python(
        f"{imports}\n{corpus.python}\nresults = counted(corpus, {list(countings)!r}, {most}, {dim})\n{last}"
    )


def svd() -> None:
    bar = ui.row()
    corpus, (reach, most, dim) = choose_corpus(bar), _sizes()
    with bar:
        weighting = ui.choice("Matrix", WEIGHTINGS, key="weighting", default="PPMI")
        cap, distance = (
            ui.toggle(f"Cap at {CAP}", key="cap"),
            ui.toggle("Weight by distance", key="distance", help=DISTANCE),
        )
    countings = (Counting(reach, distance, cap, weighting),)
    if not corpus.ready() or not (
        results := ui.background("Counting", _factors, corpus, countings, most, dim)
    ):
        return
    vectors = results[0].vectors
    with ui.settings():
        typed = ui.text(
            "Words on the map", WATCHED.get(corpus.name, " ".join(vectors.words[:60])), key="words", lines=3
        )
    figure = grouped_map(vectors, grouped(limits.check_text(typed), 300), (610, 390))
    ui.show(
        Panels([counts.spectrum(results[0]), figure], widths=(1, 2)),
        key="svd",
        on_pick=lambda pick: ui.remember(word=vectors.words[pick.value]) if pick.panel else None,
    )
    with ui.row(vertical_alignment="center"):
        word = ui.text("Neighbours of", first_word(corpus, vectors), key="word", width=160)
        ui.note(", ".join(f"{near} {cosine:.2f}" for near, cosine in vectors.neighbours(word, 8)))
    n = len(vectors)
    ui.note(f"The matrix is {n:,} × {n:,}, and {results[0].filled:.1%} of it is not zero. {corpus.about}")
    _python(corpus, countings, most, dim, "nlpviz.plot(results[0])")


def reweighting() -> None:
    bar = ui.row()
    corpus, (reach, most, dim) = choose_corpus(bar), _sizes()
    countings = tuple(replace(counting, window=reach) for counting in SWITCHES.values())
    if not corpus.ready() or not (
        results := ui.background("Counting", _factors, corpus, countings, most, dim)
    ):
        return
    with bar:
        word = ui.text("Neighbours of", first_word(corpus, results[0].vectors), key="word", width=160)
    rankings = {name: result.vectors.neighbours(word) for name, result in zip(SWITCHES, results, strict=True)}
    ui.show(
        maps.neighbours(rankings),
        key="reweighting",
        on_pick=lambda pick: ui.remember(word=pick.value),
    )
    ui.note(
        "Each column changes one thing from the first, and its bold words are new. Click a word to "
        f"follow it. {corpus.about}"
    )
    _python(
        corpus, countings, most, dim, f"print([result.vectors.neighbours({word!r}) for result in results])"
    )
