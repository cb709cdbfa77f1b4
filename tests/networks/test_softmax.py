"""The softmax call, its figure and its tab."""

from xml.etree import ElementTree

import pytest
import torch

import nlpviz

SOFTMAX = {"view": "Softmax"}


def frame(figure, slider, value):
    """What the browser shows with one slider at one of its stops."""
    found = figure.data["sliders"][slider]
    return dict(
        zip(figure.data["parts"], found["frames"][found["stops"].index(value)].split("|"), strict=True)
    )


def texts(figure):
    return [
        each.text for each in ElementTree.fromstring(f"<g>{figure.data['drawing'].body}</g>").iter("text")
    ]


@pytest.mark.parametrize(
    ("slider", "value", "scores", "T"), [("2", 3.4, [2, 1, 3.4], 0.5), ("T", 10.0, [2, 1, -1], 10)]
)
def test_a_dragged_slider_shows_pytorchs_numbers(slider, value, scores, T):
    shown = frame(nlpviz.plot(nlpviz.softmax_loss([2, 1, -1], 1, temperature=0.5)), slider, value)
    s = torch.tensor(scores, dtype=torch.float64, requires_grad=True)
    J = torch.nn.functional.cross_entropy(s / T, torch.tensor(1))
    J.backward()
    assert shown["line1.text"].endswith(f"= {J.item():.3f}")
    for k in range(3):
        assert shown[f"y{k}.text"] == f"{(s / T).softmax(0)[k].item():.3f}"
        assert shown[f"gradient{k}.text"] == f"{s.grad[k].item():.3f}".replace("-", "−")


def test_huge_scores_have_a_finite_loss_and_show_the_shift():
    figure = nlpviz.plot(nlpviz.softmax_loss([1000, 1000, -1000], 2))
    assert "exp(z − m)" in texts(figure)
    assert "loss J = −ln ŷ = ln Σ + (m − z) = ln 2.000 + 2000.0 = 2000.7" in texts(figure)
    stops = figure.data["sliders"]["0"]["stops"]
    assert stops[0] <= -1000 and stops[-1] >= 1000


def test_many_classes_draw_the_true_one_and_sum_the_rest():
    figure = nlpviz.plot(nlpviz.softmax_loss([0] * 1000, 999))
    assert {"class 1000", "992 more, with lower scores, together", "0.992"} <= set(texts(figure))
    assert len(figure.table["class"]) == 1000


@pytest.mark.parametrize(
    ("scores", "options", "message"),
    [
        ([1], {}, "at least two"),
        ([[1, 2], [3, 4]], {}, "at least two"),
        (["a", "b"], {}, "list of numbers"),
        ([1, float("nan")], {}, "Each score"),
        ([1, 2], {"temperature": 0}, "temperature"),
        ([1, 2], {"true": 2}, "true class"),
        ([1, 2], {"true": "cat"}, "true class"),
        ([1, 2], {"classes": ["a"]}, "one score for each"),
        ([1, 2], {"classes": ["a", "a"]}, "twice"),
    ],
)
def test_bad_arguments_are_named(scores, options, message):
    with pytest.raises(nlpviz.InputError, match=message):
        nlpviz.softmax_loss(scores, **options)


def test_own_classes_and_scores(open_page):
    own = {"classes": "<b>, New York, 猫", "scores": "[0 −1e9 0]", "true": "猫"}
    figure = open_page("window_classifier", SOFTMAX | own).figures["softmax"]
    assert list(figure.table["probability ŷ"]) == [0.5, 0, 0.5]
    assert {"<b>", "New York", "loss J = −ln ŷ = −ln 0.500 = 0.693"} <= set(texts(figure))


@pytest.mark.parametrize("typed", [{"classes": "yes no"}, {"scores": "1, 2"}])
def test_either_box_may_be_typed_first(open_page, typed):
    assert len(open_page("window_classifier", SOFTMAX | typed).figures["softmax"].table["class"]) == 2
