"""A map of words, with one word's neighbours."""

from collections.abc import Sequence
from typing import Any

from nlpviz import ui
from nlpviz.pages.corpus_input import known_words
from nlpviz.pages.word_vectors.inputs import LABELS, Chosen, choose_method, project
from nlpviz.words import verdicts
from nlpviz.words.projection import MOST
from nlpviz.words.traces import Projection
from nlpviz.words.vectors import Vectors, Word

LASSO = "Turn it off to drag and zoom."
COLOURS = {"cluster": "Cluster (k-means)", "none": "Nothing"}
COUNTS = 10, 30, 60, 100, 300, 1000, 3000
MAPS = {
    "Countries": "norway sweden finland denmark ireland france germany italy spain portugal greece poland hungary "
    "russia ukraine turkey iran iraq syria egypt morocco nigeria kenya ethiopia ghana tanzania india pakistan "
    "nepal china japan korea vietnam thailand indonesia australia canada mexico cuba brazil peru chile argentina",
    "Five themes": "red blue green yellow purple white black dog cat horse wolf lion tiger elephant whale frog "
    "king queen prince father mother brother sister uncle aunt bread cheese rice soup butter sugar wine coffee "
    "physics chemistry biology mathematics geometry algebra astronomy economics logic geology",
}


def show(chosen: Chosen, bar: Any) -> None:
    vectors, word = chosen.vectors, None
    ui.tie("only", "row", to=vectors)
    with bar:
        typed = ui.text("Find a word", chosen.known("japan")[0], key="word", width=140).strip()
    if not chosen.is_file:  # a file's labels stand beside it
        ui.tie("labels", to=vectors)
        with ui.settings():
            file = ui.upload("Upload labels", key="labels", help=LABELS)
        vectors = ui.read(vectors.with_labels, file, key="labels") if file else vectors
    with ui.explained_errors():  # an unknown word leaves the map in place
        word = _clicked(vectors, typed) if typed else None
    words = _choose_words(vectors, bar, word)
    with bar:
        method, dims = choose_method(), 3 if ui.toggle("3-D", key="3d") else 2

    # A word that was searched for joins the map. It stays while others are clicked, so that the map keeps still.
    rows, earlier = set(map(vectors.row, words)), ui.pick("also", -1, of=(vectors, words))
    if word is not None and vectors.row(word) not in rows:
        also: Word | None = word
    else:
        also = _word(vectors, earlier) if earlier in range(len(vectors)) else None
    if not (projection := project(method, [vectors], vectors.project, words, also=also, dims=dims)):
        return
    with ui.settings():
        colour, groups = _choose_groups(projection)
        lasso = ui.toggle("Drag to lasso and isolate", True, key="lasso", help=LASSO)
        k = ui.slider("Neighbours", 3, 20, 12, key="neighbours")

    def picked(pick: ui.Pick) -> None:
        if pick.selected:
            stays = word is not None and vectors.row(word) in pick.selected
            ui.navigate(only=" ".join(map(str, pick.selected)), word=typed if stays else "", also=None)
        elif pick.value is not None:
            row = vectors.row(pick.value)
            ui.navigate(word=vectors.words[row], row=row, also=None if also is None else vectors.row(also))

    ui.show(projection, "neighbours", word=word, k=k, groups=groups, lasso=lasso, on_pick=picked)
    remarks = ["" if word is None else ui.cached(verdicts.of_neighbours, vectors, word)]
    if projection.kept.mean() < 0.5:
        remarks.append("The map is rough: it loses most neighbours.")
    if colour == "cluster" and (score := ui.cached(projection.silhouette, groups)) <= verdicts.CLUSTERED:
        remarks.append(f"The clusters are weak (silhouette {score:z.2f}, where 1 is far apart).")
    if lasso and dims == 2:
        remarks.append("Draw a loop around words to isolate them.")
    if any(remarks):
        ui.note(" ".join(filter(None, remarks)))


def _word(vectors: Vectors, row: int) -> Word:
    """The row's word, unless an earlier row has it too."""
    return vectors.words[row] if vectors.row(vectors.words[row]) == row else row


def _clicked(vectors: Vectors, typed: str) -> Word:
    """Where several rows have one label, the one that was clicked."""
    row = ui.setting("row", -1)
    is_current = row in range(len(vectors)) and vectors.words[row] == typed
    return _word(vectors, row if is_current else vectors.row(typed))


def _choose_words(vectors: Vectors, bar: Any, word: Word | None) -> Sequence[Word]:
    numbers = (int(row) for row in ui.setting("only", "").split() if row.isdecimal() and len(row) < 10)
    if only := [_word(vectors, row) for row in numbers if row < len(vectors)]:
        leave = f"Leave these {len(only):,}"
        bar.button(leave, on_click=ui.remember, kwargs={"only": None}, icon=":material/close:")
        return only[: MOST - 1]
    examples = {name: [each for each in words.split() if each in vectors] for name, words in MAPS.items()}
    fitting = [name for name, words in examples.items() if len(words) > 30]
    with bar:
        kind = ui.select("Words", [*fitting, "Commonest", "Neighbours", "Typed"], key="words", width=140)
    if kind in examples:
        return examples[kind]
    if kind == "Typed":
        return known_words(vectors, ui.text("Words to draw", ", ".join(vectors.words[:10]), key="typed"))
    with ui.settings():
        n = ui.scale("How many", COUNTS, 300 if kind == "Commonest" else 60, key="count")
    if kind == "Neighbours" and word is not None:
        return ui.call(vectors.neighbourhood, word, n)
    return range(min(n, len(vectors)))


def _choose_groups(projection: Projection) -> tuple[str, Any]:
    """What colours the points, and each one's group."""
    names = [name for name in reversed(list(projection.vectors.labels)) if name.lower() != "word"]
    columns = {f"label {name}": name for name in names}
    colour = ui.select("Colour by", columns | COLOURS, key="colour")
    if colour == "cluster":
        return colour, ui.call(projection.clusters, ui.slider("Clusters", 2, 7, 5, key="clusters"))
    return colour, ui.call(projection.labels, columns[colour]) if colour in columns else None
