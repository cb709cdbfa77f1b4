"""The contextual page's exercises, and what its tour says of the bundled ELMo."""

import math
import re

import pytest

import nlpviz
from nlpviz.core.places import ASSETS
from nlpviz.course.lessons import read_lesson
from nlpviz.pages.contextual.senses import USES

TOUR = {step.title: step for step in read_lesson(ASSETS / "tours/contextual.json").views}


def rows(question):
    """The two numbers of each row of its table."""
    return [
        [float(n) for n in row] for row in re.findall(r"\| \$?([-\d.]+)\$? \| \$?([-\d.]+)\$? \|\n", question)
    ]


@pytest.mark.parametrize("seed", range(20))
def test_each_exercise_can_be_solved_from_its_question(seed):
    problem = nlpviz.exercise("joint-likelihood", seed)
    assert problem.answer == pytest.approx(math.log2(math.prod(f * b for f, b in rows(problem.question))))

    problem = nlpviz.exercise("scalar-mix", seed)
    gamma, layers = float(re.search(r"gamma = ([\d.]+)", problem.question)[1]), rows(problem.question)
    mix = sum(math.exp(w) * h for w, h in layers) / sum(math.exp(w) for w, _ in layers)
    assert problem.answer == pytest.approx(gamma * mix)


def test_an_exercises_view_has_its_numbers(open_page):
    problem = nlpviz.exercise("joint-likelihood", 3)
    figure = open_page("contextual", problem.settings).figures["directions"]
    assert f"= {problem.answer_text} bits" in figure.frames.body
    shown = [re.search(r"p = (\S+) from the left and (\S+)", caption).groups() for caption in figure.captions]
    assert [[float(p) for p in pair] for pair in shown] == rows(problem.question)

    problem = nlpviz.exercise("scalar-mix", 3)
    working = open_page("contextual", problem.settings).figures["working"].alt
    assert working.endswith(f"= {problem.answer_text}")
    assert all(f"({h:.2f})".replace("-", "−") in working for _, h in rows(problem.question))


def test_the_tours_numbers_are_its_views(open_page):
    step = TOUR["What training raises"]
    figure = open_page("contextual", step.settings).figures["directions"]
    drawn = figure.frames.body + figure.captions[0]
    assert all(number in drawn for number in re.findall(r"\d+\.\d+", step.caption))
    step = TOUR["One number of the mix"]
    working = open_page("contextual", step.settings).figures["working"].alt
    assert all(number in working for number in re.findall(r"\d+\.\d+", step.caption))


def test_the_default_example_opens_on_the_layer_that_parts_the_banks(open_page):
    assert open_page("contextual").figures["senses"].start == 2
    placed = nlpviz.senses("bank", USES["bank"]).models["ELMo"]
    assert placed.agreement[2] == 1 > placed.agreement[1]
