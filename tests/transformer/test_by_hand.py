"""The views that need no model, the exercises that open them, and the numbers that the tour quotes."""

import math
import re

import numpy as np
import pytest
import torch
from torch.nn.functional import scaled_dot_product_attention

import nlpviz
from nlpviz.core.places import ASSETS
from nlpviz.course.lessons import read_lesson

TOUR = read_lesson(ASSETS / "tours/attention.json").views


def vectors(question):
    question = question.replace("−", "-")
    return [[int(n) for n in each.split(", ")] for each in re.findall(r"\((-?\d(?:, -?\d){3})\)", question)]


def weights(query, keys):
    powers = [math.exp(sum(a * b for a, b in zip(query, key, strict=True)) / 2) for key in keys]
    return [power / sum(powers) for power in powers]


@pytest.mark.parametrize("position", [None, 0, 2, 4])
def test_one_query_equals_torchs_attention(position):
    q, k, v = torch.randn(3, 5, 6, dtype=torch.float64, generator=torch.Generator().manual_seed(0))
    expected = scaled_dot_product_attention(q, k, v, is_causal=position is not None)[position or 0]
    result = nlpviz.attend_by_hand(q[position or 0].tolist(), k.tolist(), v.tolist(), position=position)
    np.testing.assert_allclose(result.output, expected)


def test_huge_scores_are_worked_without_overflow():
    captions = nlpviz.plot(nlpviz.attend_by_hand([1000], [[1000], [999.999]], [[1], [0]])).captions
    assert captions[5].endswith("1 ÷ 1.368 = 0.731")


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ({"query": "1 x"}, "not a list of numbers"),
        ({"query": " "}, "one query"),
        ({"query": "1 2"}, "query has 2 numbers"),
        ({"query": "nan 0 0 0"}, "must lie between"),
        ({"keys": "1 2; 3"}, "one length"),
        ({"keys": ";"}, "at least one number"),
        ({"values": "1"}, "needs one value"),
    ],
)
def test_typed_vectors_that_do_not_fit_are_explained(open_page, typed, cause):
    assert cause in open_page("attention", {"view": "By hand", **typed}).errors[0]


@pytest.mark.parametrize("seed", range(40))
def test_each_exercise_can_be_solved_from_its_question(seed):
    problem = nlpviz.exercise("attention-weight", seed)
    query, *keys = vectors(problem.question)
    token = int(re.search(r"on token (\d)", problem.question)[1])
    assert problem.answer == pytest.approx(weights(query, keys)[token - 1])

    problem = nlpviz.exercise("masked-attention", seed)
    *keys, query = vectors(problem.question)
    values = [int(value) for value in re.findall(r"\| \$(\d)\$ \|", problem.question)]
    seen = int(re.search(r"for token (\d)", problem.question)[1])
    assert problem.answer == pytest.approx(np.dot(weights(query, keys[:seen]), values[:seen]))

    problem = nlpviz.exercise("positional-encoding", seed)
    d, t, j = map(int, re.search(r"d = (\d+).*P\[(\d+), (\d+)\]", problem.question).groups())
    wave = math.cos if j % 2 else math.sin
    assert problem.answer == pytest.approx(wave(t / 10_000 ** ((j - j % 2) / d)), abs=1e-5)


@pytest.mark.parametrize("kind", ["attention-weight", "masked-attention", "positional-encoding"])
def test_an_exercises_view_works_out_its_answer(open_page, kind):
    problem = nlpviz.exercise(kind, 3)
    figures = open_page("attention", problem.settings).figures
    line = (
        figures["entry"].alt if "entry" in figures else figures["hand"].captions[5 if "weight" in kind else 6]
    )
    assert float(line.split("= ")[-1].replace("−", "-")) == pytest.approx(problem.answer, abs=0.00051)


def test_the_lectures_long_query_gives_one_key_almost_all_the_weight(open_page):
    lecture = read_lesson(ASSETS / "lessons/6-transformers.json").views
    [view] = [each for each in lecture if each.title == "Large scores leave one key"]
    assert max(open_page("attention", view.settings).figures["hand"].frames.table["α"]) > 0.99


def test_the_tours_numbers_are_its_views(open_page):
    for step in TOUR[3:7] + TOUR[8:9]:
        figures = open_page("attention", step.settings).figures
        drawn = figures["hand"].frames.body if "hand" in figures else figures["entry"].body
        quoted = re.findall(r"\d+\.\d+", step.caption)
        assert all(number in drawn for number in quoted), step.title
    maps = nlpviz.attention("Ma sœur a acheté une voiture rouge hier.").maps
    assert f"puts {maps['cross'].weights[1, 5, 4, 6]:.2f} of" in TOUR[0].caption
    back = np.arange(10) - maps["encoder"].weights[1, 5].argmax(-1)
    assert np.isin(back, [1, 2]).sum() >= 5


def test_the_lectures_answer_forms_layer_by_layer():
    prediction = nlpviz.predict_by_layer("Ma sœur a acheté une voiture rouge hier.", position=4)
    assert [tokens[0] for tokens in prediction.tokens] == ["a", "red", "red"]
    assert prediction.probabilities[1, 0] < 0.5 < 0.9 < prediction.probabilities[2, 0]
