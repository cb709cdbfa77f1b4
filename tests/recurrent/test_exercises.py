"""The Sequences chapter's exercises, solved again from nothing but the words of their questions."""

import math
import re
from collections import Counter
from fractions import Fraction
from itertools import pairwise

import pytest
import torch

import nlpviz

SEEDS = range(25)


def numbers(text):
    return [float(each) for each in re.findall(r"[-+]?\d+(?:\.\d+)?", text)]


def after(label, text):
    return numbers(text.partition(label)[2])[0]


def last_row(question):
    return re.findall(r"^\|.*", question, re.M)[-1]


def bigrams(question):
    lines = [["<s>", *line.split(), "</s>"] for line in re.findall(r"^- (.*)", question, re.M)]
    word, history = re.search(r"P\((\w+) \| (\w+)\)", question).groups()
    followers = Counter(b for line in lines for a, b in pairwise(line) if a == history)
    return followers, word, len({each for line in lines for each in line[1:]}) + 1


def add_k(question):
    (followers, word, V), k = bigrams(question), after("$k =", question)
    return (followers[word] + k) / (followers.total() + k * V)


def kneser_ney(question):
    (followers, word, _), D = bigrams(question), after("$D =", question)
    return (max(followers[word] - D, 0) + D * len(followers) * after(") =", question)) / followers.total()


def perplexity(question):
    p = [Fraction(each) for each in re.findall(r"[\d/]+", last_row(question))]
    return math.prod(p) ** (-1 / len(p))


def lstm_step(question):
    f, i, o, candidate, old = numbers(last_row(question))
    return o * math.tanh(f * old + i * candidate)


def gru_step(question):
    z, candidate, old = numbers(last_row(question))
    return old + z * (candidate - old)


def through_time(question):
    """By autograd, on inputs that give the states of the table."""
    W = torch.tensor(after("$W =", question), dtype=torch.double, requires_grad=True)
    h, J = torch.zeros(()), 0
    for t, state, own in map(numbers, re.findall(r"^\| \d.*", question, re.M)):
        h = h.detach() if t == 3 and "cut between steps 2 and 3" in question else h
        h = torch.tanh(W * h + math.atanh(state) - (W * h).item())
        J = J + own * h
    return torch.autograd.grad(J, W)[0].item()


def clipped_step(question):
    w, b, dw, db, rate, limit = numbers(question)
    weights = torch.tensor([w, b], dtype=torch.double)
    weights.grad = torch.tensor([dw, db], dtype=torch.double)
    torch.nn.utils.clip_grad_norm_(weights, limit)
    return b - rate * weights.grad[1].item()


def hidden_word(question):
    z, adds = numbers(question)
    return (1 + math.tanh((z - adds) / 2)) / 2


SOLUTIONS = {
    "perplexity": perplexity,
    "smoothed-probability": add_k,
    "kneser-ney": kneser_ney,
    "lstm-step": lstm_step,
    "gru-step": gru_step,
    "gradient-through-time": through_time,
    "truncated-gradient": through_time,
    "clipped-step": clipped_step,
    "hidden-word": hidden_word,
}


@pytest.mark.parametrize("kind", nlpviz.exercise_kinds("Sequences"))
def test_the_question_alone_gives_the_answer(kind):
    for seed in SEEDS:
        problem = nlpviz.exercise(kind, seed)
        assert problem.answer == pytest.approx(SOLUTIONS[kind](problem.question), abs=1e-5)
        assert not problem.is_right(0)


def on_screen(run):
    """The number that the view shows as its result."""
    if figure := run.figures.get("main"):
        return (
            figure.frames.data["values"]["hidden"][int(run.view["main.step"]), int(run.view["main.unit"])]
            / 100
        )
    if figure := run.figures.get("unrolled"):
        return sum(figure.table["term of ∂J/∂W[1, 1]"])
    if run.view.get("smoothing") in ("add-k", "kneser-ney"):
        return run.figures["counts"].figures[1].table["probability"][0]
    (note,) = (each for each in run.notes if each.startswith(("Perplexity", "First step", "The score is")))
    return numbers(note.replace("−", "-"))[-1]


@pytest.mark.parametrize("kind", nlpviz.exercise_kinds("Sequences"))
def test_the_view_holds_the_answer(open_page, kind):
    for seed in (1, 2):
        problem = nlpviz.exercise(kind, seed)
        assert problem.is_right(f"{on_screen(open_page(problem.page, problem.settings)):.{problem.places}f}")
