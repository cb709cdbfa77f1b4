"""Maps: by projection, along the user's own axes, and of two sets of vectors side by side."""

from itertools import islice
from typing import Any

from nlpviz import ui
from nlpviz.core import limits
from nlpviz.core.errors import InputError
from nlpviz.draw import Panels, theme
from nlpviz.pages.word_vectors import shown
from nlpviz.pages.word_vectors.source import Chosen, choose_vectors, with_labels
from nlpviz.textbook.cosine import unit
from nlpviz.words.figures import maps
from nlpviz.words.projection import along, turned_to
from nlpviz.words.vectors import largest

AXIS_WORDS = (
    "king, queen, prince, princess, duke, duchess, emperor, empress, father, mother, uncle, aunt, "
    "boy, girl, brother, sister, actor, actress, monk, nun, nurse, engineer, soldier, teacher"
)


def word_map(chosen: Chosen, bar: Any) -> None:
    with bar:
        word = ui.text("Find a word", chosen.known("japan")[0], key="word", width=140).strip()
    with ui.settings():
        vectors = with_labels(chosen)
    row = None
    with ui.explained_errors():  # an unknown word leaves the map in place
        row = shown.chosen_row(vectors, word) if word else None
    rows = shown.choose_rows(vectors, bar, row)
    method = shown.choose_method(bar)
    projection = shown.projected(vectors, rows, method)
    groups = shown.choose_groups(vectors, rows)
    if projection is None:
        return
    with ui.settings():
        lasso = ui.toggle(
            "Drag to lasso and isolate", True, key="lasso", help="Turn it off to drag and zoom."
        )
        k = ui.slider("Neighbours", 3, 20, 12, key="neighbours")

    figures, centre, linked = [], None, []
    if row is not None:
        centre, neighbours = rows.index(row), vectors.nearest(vectors.matrix[row], k, without=[row])
        x = unit(vectors.matrix[rows])
        linked = [i for i in largest(x @ x[centre], 6).tolist() if i != centre][:5]
        figures = [maps.neighbours({f"Nearest of all {len(vectors):,}": neighbours}, 215)]
    size = (710 if figures else theme.WIDTH, theme.HEIGHT + 20)
    figure = maps.word_map(
        projection, groups=groups, chosen=centre, linked=linked, ids=rows, size=size, lasso=lasso
    )

    def picked(pick: ui.Pick) -> None:
        if pick.selected:
            ui.remember(only=" ".join(map(str, pick.selected)), word=None if row in pick.selected else "")
        elif pick.panel == 1:
            ui.remember(word=pick.value, row=None)
        elif pick.value is not None:
            ui.remember(word=vectors.words[pick.value], row=pick.value)

    ui.show(Panels([figure, *figures], widths=(10, 3)[: 1 + len(figures)]), on_pick=picked)
    ui.note(
        f"Click a word: lines join it to the five shown that are nearest in all {vectors.dim} dimensions."
        + " Drag round words to isolate them." * (lasso and method.dims == 2)
    )
    chosen.show_python(
        f"words = vectors.words[:{len(rows)}]"
        if rows == list(range(len(rows)))
        else f"words = {projection.words!r}",
        f"nlpviz.plot(project(words, [vectors[w] for w in words], {method.name!r}, {method.options}))",
        uses="projection import project",
    )


def own_axes(chosen: Chosen, bar: Any) -> None:
    vectors, help_ = (
        chosen.vectors,
        "Pairs of words with commas between. An axis runs from each first word to its second.",
    )
    defaults = [chosen.known(*text.split()) for text in ("man woman he she", "family throne child monarch")]
    if defaults[0] == defaults[1]:  # the vectors' own words: pair them another way for the second axis
        defaults[1] = [defaults[1][i] for i in (0, 2, 1, 3)]
    with bar:
        texts = [
            ui.text(label, "{} {}, {} {}".format(*words), key=key, help=help_, width=200)
            for label, key, words in zip(("Across", "Up"), "xy", defaults, strict=True)
        ]
        typed = ui.text("Words", ", ".join(chosen.known(*AXIS_WORDS.split(", "))), key="axis-words")
    axes = [
        [tuple(pair.split()) for pair in limits.check_text(text).split(",") if pair.strip()] for text in texts
    ]
    if not all(axes) or any(len(pair) != 2 for pairs in axes for pair in pairs):
        raise InputError("Write an axis as pairs of words with commas between, such as “man woman, he she”.")
    rows = shown.typed_rows(vectors, typed)
    ui.show(maps.word_map(along(vectors, rows, axes)), key="axes")
    chosen.show_python(
        f"rows = [vectors.row(word) for word in {[vectors.words[r] for r in rows]!r}]",
        f"nlpviz.plot(along(vectors, rows, {axes!r}))",
        uses="projection import along",
    )


def compare(chosen: Chosen, bar: Any) -> None:
    other = choose_vectors(bar, "other", "Against", "news" if chosen.name == "Bundled" else "bundled")
    if other is None:
        return
    left, right = chosen.vectors, other.vectors
    common = list(islice(filter(right.__contains__, left.words[:20_000]), 50))
    if not common:
        raise InputError("The two sets of vectors have no word in common.")
    with bar:
        word = ui.text(
            "Find a word", "test" if "test" in left and "test" in right else common[-1], key="both", width=130
        )
        method = shown.choose_method(bar, solid=False)
    near = [[found for found, _ in side.neighbours(word, 200)] for side in (left, right)]
    near = [[found.lower() for found in words if found in left and found in right] for words in near]
    near = [list(dict.fromkeys(w for w in words if w != word.strip().lower()))[:15] for words in near]
    words = [word.strip(), *dict.fromkeys(near[0] + near[1])]
    names = {
        (True, True): "near in both",
        (True, False): "near on the left",
        (False, True): "near on the right",
    }
    groups = [names.get((w in near[0], w in near[1]), "near in both") for w in words]
    projections = [
        shown.projected(side, [side.row(w) for w in words], method, f"Projecting the {name}")
        for name, side in (("left", left), ("right", right))
    ]
    if projections[0] is None or projections[1] is None:
        return
    pair = projections[0], turned_to(projections[1], projections[0])
    figures = [
        maps.word_map(
            projection, groups=groups, chosen=0, size=(470, theme.HEIGHT), title=side.name.split("/")[-1][:14]
        )
        for projection, side in zip(pair, (chosen, other), strict=True)
    ]
    ui.show(
        Panels(figures),
        key="compare",
        on_pick=lambda pick: ui.remember(both=words[pick.value or 0]),
    )
    shared = len(set(near[0]) & set(near[1]))
    ui.note(
        f"Of the {len(near[0])} nearest words that both sets know, they agree on {shared}. The right "
        "map is turned to match the left."
    )
    chosen.show_python(
        f"other = {other.python}", f"print(vectors.neighbours({word!r}), other.neighbours({word!r}))"
    )
