"""The numbers that the Networks tours and lecture quote are those of their views."""

import pytest

from nlpviz.core.places import ASSETS
from nlpviz.course.lessons import read_lesson

FILES = ("tours/backprop", "tours/window_classifier", "lessons/2-networks")
VIEWS = {view.title: view for name in FILES for view in read_lesson(ASSETS / f"{name}.json").views}


@pytest.fixture
def opened(open_page):
    def run(title, *quoted):
        view = VIEWS[title]
        assert all(f"{number:g}" in view.caption for number in quoted)
        return open_page(view.page, view.settings)

    return run


@pytest.mark.parametrize(
    ("title", "column", "expected"),
    [
        ("A formula is a graph", "value", {"v1": 3, "f": -12}),
        ("A gradient is a slope", "gradient", {"x": -2}),
        ("Start at the output", "gradient", {"v1": -4, "z": 3}),
        ("The chain rule: local × upstream", "gradient", {"x": -4}),
        ("Used twice? Add the gradients", "gradient", {"x": 10}),
        ("Gradients add up", "gradient", {"x": 10}),
        ("The gradient of a loss", "gradient", {"y": -4, "w": -8, "b": -4}),
    ],
)
def test_graphs(opened, title, column, expected):
    table = opened(title, *expected.values()).figures["main"].frames.table
    assert expected.items() <= dict(zip(table["node"], table[column], strict=True)).items()


@pytest.mark.parametrize(
    ("title", "losses"),
    [
        ("Step against the gradient", [4, 1.96]),
        ("One step at a time", [4, 1.96]),
        ("Too large a step", [4, 16, 64]),
    ],
)
def test_descent(opened, title, losses):
    frames = opened(title, *losses).figures["descent"].frames
    assert [frame.table["value"][-1] for frame in frames[: len(losses)]] == pytest.approx(losses)


@pytest.mark.parametrize("title", ["Check a gradient", "Check your gradients"])
def test_check(opened, title):
    [table] = opened(title, 12.01).tables
    assert (table["backpropagation"], table["finite difference"]) == (["12"], ["12.01"])


@pytest.mark.parametrize(
    ("title", "quoted"),
    [
        ("From scores to probabilities", [7.389, 2.718, 11.107, 0.665, 0.245]),
        ("The error is prediction minus target", [0.245, -0.755, 0.665]),
        ("Temperature divides the scores", [0.506, 0.307, 0.186, -0.346]),
    ],
)
def test_softmax(opened, title, quoted):
    body = opened(title, *quoted).figures["softmax"].data["drawing"].body.replace("−", "-")
    assert all(f">{number}<" in body for number in quoted)


@pytest.mark.parametrize(
    ("title", "loss"), [("How wrong is it?", 1.41), ("Temperature divides the scores", 1.18)]
)
def test_loss(opened, title, loss):
    assert round(sum(opened(title, loss).figures["softmax"].table["loss −t ln ŷ"]), 2) == loss


def test_tags_and_scores(opened):
    assert opened("Find the names").figures["text"].table["tag"][2:4] == ["B-PER", "I-PER"]
    tags = opened("The same word, other neighbours").figures["text"].table["tag"]
    assert (tags[3], tags[10]) == ("B-LOC", "I-PER")
    scores = opened("Precision, recall and F1", 50, 33.3, 40).figures["scores"]
    assert [round(bars.x[-1], 1) for bars in scores.data] == [50, 33.3, 40]
