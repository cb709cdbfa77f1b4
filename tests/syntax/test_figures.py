from xml.etree import ElementTree

import pytest

import nlpviz
from nlpviz.draw import text_width
from nlpviz.draw.theme import WIDTH
from nlpviz.draw.wire import to_json
from nlpviz.io.store import pack, unpack
from nlpviz.syntax.census import Census, census
from nlpviz.syntax.figures.arcs import arrows_of
from nlpviz.syntax.figures.layout import LABEL_SIZE, Layout
from nlpviz.syntax.trees import Tree


def chain(words):
    return Tree(words, list(range(len(words))), ["dep"] * len(words))


def layout_of(tree):
    return Layout(tree.words, arrows_of(tree), width=WIDTH, below=0)


def test_words_stay_text():
    words = ["x", "<", "<b>", "$2", "&amp;", "x"]
    svg = ElementTree.fromstring(f"<svg>{nlpviz.plot(chain(words)).body}</svg>")
    assert [text.text for text in svg.iter("text")][-6:] == words


def test_long_sentences_wrap_without_overlap():
    layout = layout_of(chain(["antidisestablishment", "of", "我们明天"] * 40))
    assert layout.width == WIDTH and layout.line[-1] > 5
    edges = [(x - width / 2, x + width / 2) for x, width in zip(layout.x, layout.widths, strict=True)]
    assert all(left >= 0 and right <= WIDTH for left, right in edges[1:])
    assert all(edges[i][1] <= edges[i + 1][0] for i in range(1, 120) if layout.line[i] == layout.line[i + 1])


def test_right_to_left_sentences_start_on_the_right():
    x = layout_of(chain(["דנה", "קוראת", "ספר"])).x
    assert x[1] > x[2] > x[3]


def test_crossing_and_wrong_arcs_are_marked_by_more_than_colour():
    crossed = Tree(list("abc"), [3, 0, 2], ["x", "root", "y"])
    assert [arrow.label for arrow in arrows_of(crossed)] == ["× x", "× root", "y"]
    parsed = Tree(list("abc"), [2, 0, 2], ["x", "root", "z"])
    assert [arrow.label for arrow in arrows_of(parsed, crossed)] == [
        "✗ x",
        "root",
        "✗ z (gold: y)",
        "gold: x",
    ]


def test_the_stepper_has_a_frame_for_each_configuration():
    captions = nlpviz.plot(nlpviz.transitions(chain(["go", "home"]))).captions
    assert (len(captions), captions[2]) == (5, "RIGHT-ARC makes “home” the dep of “go”.")


def test_the_census_of_one_sentence():
    tags = ["PRON", "VERB", "DET", "NOUN", "PUNCT"]
    counts = census(
        [Tree(["I", "ate", "the", "fish", "."], [2, 0, 4, 2, 2], ["s", "root", "d", "o", "punct"], tags)]
    )
    assert counts.distances == {-1: 2, 2: 1}
    assert (counts.valency["VERB"], counts.valency["DET"], +counts.between) == ({2: 1}, {0: 1}, {"DET": 1})
    assert counts.pairs["ate", "o", "fish"] == 1
    assert Census.from_stored(unpack(pack(counts.to_stored()), "counts")) == counts


@pytest.mark.parametrize("words", [["alone"], ["a", "b"]])
def test_the_smallest_treebanks_draw(words):
    for result in (census([chain(words)]), nlpviz.transitions(chain(words))):
        assert '"module"' in to_json(nlpviz.plot(result))


def test_a_wrong_arc_and_the_gold_one_from_another_line_keep_their_labels_apart():
    words = ["antidisestablishment"] * 12
    parsed, gold = (Tree(words, [0, *[1] * 10, head], ["dep"] * 12) for head in (1, 2))
    layout = Layout(words, arrows_of(parsed, gold), width=WIDTH, below=0)
    wrong, missed = (layout.pieces[head, 12][-1] for head in (1, 2))
    assert not wrong.from_word and layout.level[wrong] != layout.level[missed]
    first = layout.pieces[1, layout.line.index(1)][-1]
    label = "✗ conj (gold: flat:name) and a great deal more"
    assert layout.label_x(first, label) >= text_width(label, LABEL_SIZE) / 2
