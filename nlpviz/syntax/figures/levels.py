"""One sentence at every level, in columns that light up together, and its ties to the others."""

from dataclasses import replace
from functools import partial
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from nlpviz.draw import Canvas, Drawing, Mark, Panels, heatmap, text_width
from nlpviz.draw.plot import draws
from nlpviz.draw.theme import BLUE, CATEGORIES, GREEN, INK, MUTED, PANEL, WIDTH, fade
from nlpviz.io.tables import Columns
from nlpviz.syntax.figures.arcs import arrows_of, draw_arrow, tree_table
from nlpviz.syntax.figures.layout import WORD_SIZE, Layout, short
from nlpviz.syntax.traces import Analysis, Levels
from nlpviz.syntax.trees import BLANK
from nlpviz.text.pronunciation import ipa

NAMES = ("Sounds", "Morphology", "Syntax", "Meaning", "Discourse")
LEFT, SYNTAX, LINE_HEIGHT = 104, 88, 25  # pixels: where the words and the arcs start, and a line of text
MOST_SENTENCES, MOST_CHAINS, MOST_TIED = 3, 14, 100
# (sentence, word) -> what lights up with it, and its chain's colour
Links = dict[tuple[int, int], tuple[str, str | None]]


class Cell(NamedTuple):
    text: str
    size: int
    colour: str
    tip: str


@draws(Levels)
def levels_drawing(levels: Levels, sentence: int = 0, *, discourse: bool = True) -> Drawing:
    """`sentence` counts from 0. A click on a sentence of the last row reports its number as `.value`."""
    analysis, canvas, links = levels.sentences[sentence], Canvas(), _links(levels)
    tree, cells = analysis.tree, _cells(analysis)
    arrows = [
        replace(a, mark=a.mark | Mark(link=f"s{sentence}w{a.head} s{sentence}w{a.dependant}"))
        for a in arrows_of(tree)
    ]
    least = [max(text_width(cell.text, cell.size) for cell in column) for column in cells]
    layout = Layout(tree.words, arrows, width=WIDTH - LEFT, below=2, least=least, wrap=False)
    meaning, shown = SYNTAX + layout.height, _nearby(levels, sentence) if discourse else range(0)
    edges = [0, 28, SYNTAX - 2, meaning, meaning + 58]
    if discourse:
        edges.append(meaning + 64 + LINE_HEIGHT * len(shown))
    for row, (name, (top, bottom)) in enumerate(zip(NAMES, pairwise(edges), strict=False)):
        canvas.box(0, top, LEFT + layout.width, bottom - top, fill="none" if row % 2 else PANEL)
        canvas.text(8, top + 14, name, anchor="start", bold=True, size=15)

    canvas.text(8, meaning + 40, "nearest words", anchor="start", size=14, colour=MUTED)

    with canvas.group(LEFT, SYNTAX):
        for arrow in arrows:
            draw_arrow(canvas, layout, arrow)
    with canvas.group(LEFT, 0):
        for i, column in enumerate(cells, 1):
            with canvas.group(link=links[sentence, i][0]):
                x, across = layout.x[i], max(least[i - 1], layout.widths[i])
                for top in (0, meaning - 32):  # so that the gaps between lines take the pointer too
                    canvas.box(x - across / 2, top, across, SYNTAX, fill="transparent")
                canvas.text(x, SYNTAX + layout.y[i], layout.words[i], size=WORD_SIZE, bold=True)
                for y, cell in zip((14, 41, 59, 75, meaning + 32, meaning + 48), column, strict=False):
                    canvas.text(x, y, cell.text, size=cell.size, colour=cell.colour, tip=cell.tip)
        for first, last, kind in analysis.entities:
            a, b = sorted((layout.x[first], layout.x[last]))
            link = " ".join(links[sentence, i][0] for i in range(first, last + 1))
            canvas.box(a - 26, meaning + 4, b - a + 52, 18, kind, fill=fade(GREEN, 0.3), size=13, link=link)

    for row, s in enumerate(shown):
        with canvas.group(LEFT, edges[4] + 4 + LINE_HEIGHT * row, pick=s):
            outline = BLUE if s == sentence else None
            canvas.box(
                0, 0, layout.width - 4, LINE_HEIGHT - 2, fill="transparent", stroke=outline, thickness=1
            )
            _draw_sentence(canvas, levels, s, links, layout.width - 110)
            if s != sentence and np.isfinite(cosine := levels.topic[sentence, s]):
                tip = f"The cosine between the mean content-word vectors of sentences {sentence + 1} and {s + 1}"
                canvas.text(
                    layout.width - 12, 12, f"topic {cosine:.2f}", size=14, colour=MUTED, anchor="end", tip=tip
                )
    alt = f"“{short(tree.text, 200)}” as sounds, word forms, a tree, entities and ties to other sentences."
    return canvas.drawing(LEFT + layout.width, edges[-1], alt=alt, table=level_table(analysis))


@draws(Levels, "sentences")
def sentences_drawing(levels: Levels, *, start: int = 0) -> Drawing:
    """The numbered sentences from `start`, with the names and nouns that they share marked."""
    canvas, links, count, lines = Canvas(), _links(levels), len(levels.sentences), 0
    for s in range(count)[start : start + MOST_TIED]:
        with canvas.group(0, LINE_HEIGHT * lines):
            lines += _draw_sentence(canvas, levels, s, links, WIDTH - 20, wrap=True)
    table = {"sentence": range(1, count + 1), "text": [each.tree.text for each in levels.sentences]}
    return canvas.drawing(
        WIDTH, LINE_HEIGHT * lines, alt="The sentences, with shared names marked.", table=table
    )


def _links(levels: Levels) -> Links:
    links: Links = {
        (s, i): (f"s{s}w{i}", None)
        for s, each in enumerate(levels.sentences)
        for i in range(1, len(each.tree) + 1)
    }
    for k, places in enumerate(levels.chains.values()):
        links |= {(s, i): (f"s{s}w{i} chain{k}", fade(CATEGORIES[k % 8], 0.3)) for s, i in places}
    return links


def _draw_sentence(
    canvas: Canvas, levels: Levels, s: int, links: Links, width: float, *, wrap: bool = False
) -> int:
    """Returns how many lines it took."""
    canvas.text(13, 12, str(s + 1), size=13, colour=MUTED)
    x, line = 28.0, 0
    for i, word in enumerate(map(short, levels.sentences[s].tree.words), 1):
        (link, fill), across = links[s, i], text_width(word, 15) + 5
        if x + across > width:
            if not wrap:
                canvas.text(x + 8, 12, "…", colour=MUTED)
                break
            x, line = 28.0, line + 1
        y, paint = 2 + LINE_HEIGHT * line, fill or "transparent"
        canvas.box(x, y, across, 19, word, fill=paint, radius=3, size=15, bold=bool(fill), link=link)
        x += across
    return line + 1


def _cells(analysis: Analysis) -> list[list[Cell]]:
    """For each word, what stands above and below it."""
    tree, sounds = analysis.tree, level_table(analysis)["sounds"]
    return [
        [
            Cell(short(sound, 24), 16, INK, " ".join(analysis.sounds[i]) or "Not in the dictionary"),
            Cell(short(tree.lemmas[i]), 16, INK, "Lemma"),
            Cell(tree.tags[i], 13, BLUE, "Part of speech"),
            Cell(short(_values(tree.features[i]), 14), 13, MUTED, tree.features[i].replace("|", "\n")),
            *(
                Cell(short(word, 13), 14, MUTED, "A neighbour among the word vectors")
                for word in analysis.neighbours[i]
            ),
        ]
        for i, sound in enumerate(sounds)
    ]


def level_table(analysis: Analysis) -> Columns:
    tree = analysis.tree
    kinds = {i: kind for first, last, kind in analysis.entities for i in range(first, last + 1)}
    unknown = ["?" if any(map(str.isalnum, word)) else "" for word in tree.words]
    return {
        **tree_table(tree),
        "sounds": [ipa(sounds) or other for sounds, other in zip(analysis.sounds, unknown, strict=True)],
        "lemma": tree.lemmas,
        "features": tree.features,
        "entity": [kinds.get(i, "") for i in range(1, len(tree) + 1)],
        "neighbours": [" ".join(words) for words in analysis.neighbours],
    }


@draws(Levels, "ties")
def ties_panels(levels: Levels, *, start: int = 0, first_chain: int = 0) -> Panels:
    """The cosines between topics; and the entity grid (Barzilay and Lapata, 2008) of the commonest chains."""
    shown = slice(start, start + MOST_TIED)
    numbers = range(1, len(levels.sentences) + 1)[shown]
    by_sentence = partial(heatmap, columns=numbers, x="sentence", limit=1, height=280)
    topic = by_sentence(
        levels.topic[shown, shown],
        rows=numbers,
        alt="How alike each two sentences are in topic.",
        y="sentence",
        value="cosine",
        signed=True,
        numbers=".2f",
        title="Shared topic",
    )
    if not levels.chains:
        return Panels([topic])
    names = sorted(levels.chains, key=lambda name: -len({s for s, _ in levels.chains[name]}))
    names = names[first_chain : first_chain + MOST_CHAINS]
    mentioned = np.zeros((len(names), len(levels.sentences)))
    for row, name in enumerate(names):
        mentioned[row, [s for s, _ in levels.chains[name]]] = 1
    alt = "Which sentences mention each name or noun that several of them share."
    rows, title = [short(name) for name in names], "Shared names and nouns"
    grid = by_sentence(
        mentioned[:, shown], rows=rows, alt=alt, y="name or noun", value="mentioned", title=title
    )
    return Panels([topic, grid.update_traces(showscale=False)])


def _values(features: str) -> str:
    """ "Past Fin" for "Tense=Past|VerbForm=Fin", with what marks the word's form first."""
    pairs = dict(each.partition("=")[::2] for each in features.split("|") if each != BLANK)
    first = [pairs.pop(name) for name in ("Tense", "Number", "Degree", "Definite") if name in pairs]
    return " ".join([*first, *(name if value == "Yes" else value for name, value in pairs.items())][:2])


def _nearby(levels: Levels, sentence: int) -> range:
    count = len(levels.sentences)
    first = max(0, min(sentence - MOST_SENTENCES // 2, count - MOST_SENTENCES))
    return range(first, min(count, first + MOST_SENTENCES))
