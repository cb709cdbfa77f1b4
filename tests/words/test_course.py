"""Each exercise is solved here from its printed question, and the tours' numbers are those on screen."""

import json
import math
import re

import numpy as np
import pytest
import torch
from sklearn.feature_extraction.text import TfidfVectorizer

import nlpviz
from nlpviz.core.places import ASSETS
from nlpviz.course.lessons import View, read_lesson


def quoted(question):
    return re.findall("“(.+?)”", question)


def listed(question):
    return re.findall(r"^\d\. (.+)$", question, flags=re.M)


def vector(text):
    return np.array(text.replace("−", "-").split(","), float)


def vectors(question):
    return {word: vector(text) for word, text in re.findall(r"\| (\w+) \| \((.+?)\) \|", question)}


def cos(a, b):
    return a @ b / math.hypot(*a) / math.hypot(*b)


def count(question):
    m, (a, b) = int(re.search(r"reaches (\d)", question)[1]), quoted(question)
    lines = [list(enumerate(line.split())) for line in listed(question)]
    return sum((x, y) == (a, b) and abs(i - j) <= m for line in lines for i, x in line for j, y in line)


def ppmi(question):
    rows = dict(re.findall(r"\| \*\*(\w+)\*\* \| (.+) \|", question))
    P = np.array([row.split("|") for row in rows.values()], float)
    P, (i, j) = P / P.sum(), map(list(rows).index, quoted(question))
    return math.log2(P[i, j] / P[i].sum() / P[:, j].sum())


def tfidf(question):
    reference, d = TfidfVectorizer(), int(re.search(r"in document (\d)", question)[1]) - 1
    return reference.fit_transform(listed(question))[d, reference.vocabulary_[quoted(question)[0]]]


def skip_gram(question):
    """The centre vector, every word's score, and the observed word's row."""
    U, v = vectors(question), torch.tensor(vector(re.search(r"= \((.+?)\)", question)[1]), requires_grad=True)
    return v, torch.tensor(np.array(list(U.values()))) @ v, list(U).index(quoted(question)[1])


def probability(question):
    _, scores, o = skip_gram(question)
    return scores.softmax(0)[o].item()


def sampled_loss(question):
    _, scores, o = skip_gram(question)
    assert set(quoted(question)[1:]) == set(vectors(question))
    targets = torch.eye(3, dtype=scores.dtype)[o]
    return torch.nn.functional.binary_cross_entropy_with_logits(scores, targets, reduction="sum").item()


def update(question):
    v, scores, o = skip_gram(question)
    (-scores.log_softmax(0)[o]).backward()
    return (v - v.grad)[int("second entry" in question)].item()


def analogy(question):
    a, b, c, p, q = vectors(question).values()
    return max(cos(b - a + c, p), cos(b - a + c, q))


SOLVERS = {
    "cooccurrence-count": count,
    "ppmi": ppmi,
    "tfidf-weight": tfidf,
    "skip-gram-probability": probability,
    "negative-sampling-loss": sampled_loss,
    "skip-gram-update": update,
    "cosine-similarity": lambda question: cos(*vectors(question).values()),
    "word-analogy": analogy,
}


def on_screen(run):
    assert not run.errors
    return f"{run.notes} {[*map(json.loads, run.drawn.values())]}".replace("−", "-")


@pytest.mark.parametrize("kind", nlpviz.exercise_kinds("Words"))
def test_an_exercise_has_the_right_answer_and_its_view_shows_it(open_page, kind):
    for problem in (nlpviz.exercise(kind, seed) for seed in range(40)):
        assert problem.answer == pytest.approx(SOLVERS[kind](problem.question), abs=1e-5)
    run = open_page(problem.page, problem.settings)
    if kind == "cooccurrence-count":
        table, (a, b) = run.figures["main"].frames.table, quoted(problem.question)
        assert table[f"near {b}"][table["centre word"].index(a)] == problem.answer
    else:
        places = 2 if kind.startswith("skip-gram") else 3
        assert f"{problem.answer:.{places}f}" in on_screen(run)


@pytest.mark.parametrize(
    ("page", "step", "numbers"),
    [
        ("word_counts", 5, ["log₂(16 · 1 / (2 · 4)) = 1.000"]),
        ("word_counts", 9, ["ln(4 / 2) + 1 = 1.693", "2 · 1.693 / 3.933 = 0.861"]),
        ("word2vec", 4, ["0.32", "-0.72", "0.12", "0.16", "0.38", "0.46", "0.776"]),
        ("word2vec", 6, ["0.17", "0.43", "0.09", "0.83", "0.89", "J is now 0.291"]),
        ("word2vec", 7, ["0.58", "0.33", "0.53", "1.697"]),
        ("word_vectors", 2, ["cos = 10 / (5 × 2.236) = 0.894"]),
        ("word_vectors", 3, ["= 0.632"]),
        ("word_vectors", 5, ["only 0.004 ahead of “consort”"]),
        ("word_vectors", 6, ["p) = 0.911"]),
        ("word_vectors", 7, ["64.9% right"]),
    ],
)
def test_a_tour_quotes_its_view(open_page, page, step, numbers):
    shown = on_screen(open_page(page, read_lesson(ASSETS / f"tours/{page}.json").views[step - 1].settings))
    assert [number for number in numbers if number not in shown] == []


def test_the_lecture_opens_on_figures(open_page):
    for view in read_lesson(ASSETS / "lessons/1-words.json").views:
        if isinstance(view, View):
            run = open_page(view.page, view.settings)
            assert not run.errors and (view.panel in run.figures or view.panel in ("", "1")), view.title


@pytest.mark.parametrize(
    "text", ["", "sun 1", "sun 1 0\nmoon 1", "sun 1 x", "sun nan 1", "sun 1 0\nmoon 1 2 3"]
)
def test_typed_vectors_need_their_numbers(text):
    with pytest.raises(nlpviz.InputError, match="numbers"):
        nlpviz.typed_vectors(text)


def test_an_analogy_in_two_dimensions_keeps_its_coordinates():
    trace = nlpviz.typed_vectors("a 2 0\nb 0 1\nc 3 4\np -3 4").parallelogram("a", "b", "c")
    np.testing.assert_allclose([trace.target, trace.points[3]], [(-0.4, 1.8), (-0.6, 0.8)], atol=1e-6)


@pytest.mark.parametrize(("other", "degrees"), [("2 0", 0), ("0 3", 90), ("−1, 0", 180)])
def test_any_angle_draws(other, degrees):
    angle = nlpviz.typed_vectors(f"sun 1 0\nmoon {other}").angle("sun", "moon")
    assert f"{degrees}°" in (body := nlpviz.plot(angle).body) and "nan" not in body
