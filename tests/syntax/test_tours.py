"""What the Syntax tours and lecture say is what their views show."""

import re

import pytest

from nlpviz.core.places import ASSETS
from nlpviz.course.lessons import read_lesson
from nlpviz.syntax.figures.layout import Arrow, Layout

FILES = ("lessons/3-syntax", "tours/levels", "tours/parser")
VIEWS = {view.title: view for name in FILES for view in read_lesson(ASSETS / f"{name}.json").views}


@pytest.fixture
def opened(open_page):
    return lambda title: open_page(VIEWS[title].page, VIEWS[title].settings)


def test_levels(opened):
    assert opened("Word forms").figures["main"].table["lemma"][1:3] == ["child", "go"]
    heads = opened("Syntax is a tree").figures["main"].table["head"]
    assert ", ".join(map(str, heads)) in VIEWS["Syntax is a tree"].caption
    assert opened("Meaning").figures["main"].table["entity"] == ["PER", "PER", "", "", "", "LOC", ""]
    cosines = opened("Sentences form a text").figures["ties"].figures[0].data[0].z
    assert (
        f"is {cosines[0, 1]:.2f}," in VIEWS["Sentences form a text"].caption
        and abs(cosines[2, :2]).max() < 0.1
    )


def test_the_worked_topic(opened):
    title = "Computing a shared topic"
    quoted, shown = (
        set(map(float, re.findall(r"\d\.\d+", text)))
        for text in (VIEWS[title].caption, opened(title).notes[0])
    )
    assert quoted == shown - {1}


@pytest.mark.parametrize(
    ("title", "caption"),
    [
        ("The goal is a tree", "Done in 10 steps"),
        ("SHIFT reads a word", "SHIFT moves “ate”"),
        ("LEFT-ARC: the top word is the head", "LEFT-ARC makes “I” the nsubj of “ate”"),
        ("RIGHT-ARC: the top word is the dependant", "RIGHT-ARC makes “bones” the nmod of “fish”"),
        ("The oracle knows when to wait", "SHIFT moves “with”"),
        ("No: wait for the dependants", "SHIFT moves “with”"),
        ("A classifier chooses the moves", "LEFT-ARC makes “horse” the nsubj of “raced”. First wrong step."),
        ("Arcs that cross", "Stuck"),
        ("SWAP changes the order", "LEFT-ARC makes “about”"),
    ],
)
def test_a_step_opens_on_the_move_that_it_describes(opened, title, caption):
    run = opened(title)
    [(key, stepper)] = run.figures.items()
    assert stepper.captions[int(run.view.get(f"{key}.step", stepper.start))].startswith(caption)


def test_arcs_that_share_a_word_are_not_drawn_crossing():
    arrows = [Arrow(3, 2, "nsubj"), Arrow(2, 5, "nmod")]
    layout = Layout(["A", "letter", "arrived", "about", "rent"], arrows, width=900, below=0)
    [inner], [outer] = layout.pieces[3, 2], layout.pieces[2, 5]
    assert outer.start < inner.end < inner.start < outer.end


def test_scores_crossings_and_readings(opened):
    assert re.findall(r"\d / 5 = \d+", " ".join(opened("Score a tree: UAS and LAS").notes)) == [
        "4 / 5 = 80",
        "3 / 5 = 60",
    ]
    assert "(pairs: 1)" in opened("Arcs that cross").notes[0]
    run = opened("One sentence, many trees")
    assert len(run.figures["readings"].captions) == 5
    assert list(run.figures["catalan"].data[0].y) == [2, 5, 14, 42, 132, 429, 1430, 4862, 16796, 58786]
