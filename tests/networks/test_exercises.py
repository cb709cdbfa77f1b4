"""Each exercise is solved again from its printed question, and its view holds the answer."""

import re

import pytest
import torch
from seqeval import metrics

import nlpviz

SEEDS = range(60)


def problems(kind):
    return [nlpviz.exercise(kind, seed) for seed in SEEDS]


def given(question):
    pairs = re.findall(r"\$\\?(\w+) = (-?[\d.]+)\$", question)
    return {
        name: torch.tensor(float(value), dtype=torch.float64, requires_grad=True) for name, value in pairs
    }


def rows(question):
    return [
        line.strip("| ").split(" | ") for line in question.replace("−", "-").splitlines() if line[:2] == "| "
    ]


def test_chain_rule():
    for problem in problems("chain-rule"):
        formula = re.search(r"\$f = (.+?)\$", problem.question)[1].replace(r"\operatorname{relu}", "relu")
        formula = formula.replace(r" \cdot ", "*").replace("\\", "").replace("^", "**").replace(")(", ")*(")
        values = given(problem.question)
        eval(
            re.sub(r"x ([yz])", r"x*\1", formula), {"relu": torch.relu, "max": torch.maximum}, values
        ).backward()
        assert problem.answer == values["x"].grad != 0


def test_descent_step():
    for problem in problems("descent-step"):
        v = given(problem.question)
        ((v["w"] * v["x"] + v["b"] - v["t"]) ** 2).backward()
        torch.optim.SGD([v["w"], v["b"]], v["eta"].item()).step()
        assert problem.answer == pytest.approx(v[problem.question[-3]].item())


def test_finite_difference():
    for problem in problems("finite-difference"):
        a, b = map(int, re.search(r"(\d) x\^3 \+ (\d) x", problem.question).groups())
        exact = 3 * a * given(problem.question)["x"].item() ** 2 + b
        assert problem.answer == pytest.approx(exact + a * 0.1**2) and not problem.is_right(exact)


@pytest.mark.parametrize("kind", ["softmax-loss", "softmax-gradient"])
def test_softmax(kind):
    for problem in problems(kind):
        classes, scores = rows(problem.question)
        true, *asked = (classes.index(name) for name in re.findall(r"\*\*(\w+)\*\*", problem.question))
        s = torch.tensor([*map(float, scores)], dtype=torch.float64, requires_grad=True)
        J = torch.nn.functional.cross_entropy(s / given(problem.question)["T"], torch.tensor(true))
        J.backward()
        assert problem.answer == pytest.approx((s.grad[asked[0]] if asked else J).item())


def test_entity_scores():
    measures = {"precision": metrics.precision_score, "recall": metrics.recall_score, "F1": metrics.f1_score}
    for problem in problems("entity-f1"):
        *_, gold, predicted = rows(problem.question)
        measure = measures[re.search(r"the tagger's (\w+), as", problem.question)[1]]
        assert problem.answer == pytest.approx(100 * measure([gold[1:]], [predicted[1:]]))


@pytest.mark.parametrize("seed", [1, 2])
def test_the_views_hold_the_answers(open_page, seed):
    def opened(kind):
        problem = nlpviz.exercise(kind, seed)
        return problem, open_page(problem.page, problem.settings)

    problem, run = opened("chain-rule")
    table = run.figures["main"].frames.table
    assert table["gradient"][table["node"].index("x")] == problem.answer
    problem, run = opened("descent-step")
    assert f"= {problem.answer:.3g}".replace("-", "−") in run.figures["descent"].captions[0]
    problem, run = opened("finite-difference")
    assert float(run.tables[0]["finite difference"][0]) == pytest.approx(problem.answer)
    for kind in ("softmax-loss", "softmax-gradient"):
        problem, run = opened(kind)
        assert f"{problem.answer:.3f}<".replace("-", "−") in run.figures["softmax"].data["drawing"].body
    problem, run = opened("entity-f1")
    assert problem.answer in [bars.x[-1] for bars in run.figures["scores"].data]


@pytest.mark.parametrize(
    ("tags", "message"), [(["O"], "Words: 2. Gold tags: 1"), (["O", "PER"], "not “PER”"), ("O O", "as lists")]
)
def test_bad_typed_tags_are_named(tags, message):
    with pytest.raises(nlpviz.InputError, match=message):
        nlpviz.score_tags(["a", "b"], tags, ["O", "O"])
