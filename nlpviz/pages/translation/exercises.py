"""Exercises on attention and on IBM Model 1."""

import math
from itertools import islice, product
from random import Random
from typing import TYPE_CHECKING

import numpy as np

import nlpviz
from nlpviz.course.exercises import Kind, Problem
from nlpviz.course.guides import Settings
from nlpviz.textbook.ibm_model1 import expectation_maximisation

if TYPE_CHECKING:
    from nlpviz.translation.traces import AttentionStep

PHRASES = ("le chat dort", "la fille chante", "un livre rouge", "il mange vite", "une maison bleue")
VECTORS = [vector for vector in product((-1, 0, 1, 2), repeat=2) if any(vector)]
NOUNS = {"chat": "cat", "chien": "dog", "garçon": "boy", "bébé": "baby", "roi": "king"}
VERBS = {"dort": "sleeps", "mange": "eats", "chante": "sings", "boit": "drinks"}


def _attention(random: Random) -> tuple["AttentionStep", str, str, Settings]:
    """A step with different scores and no tiny weight; its data in words, its first working, and its view."""
    while True:
        s, *vectors = random.sample(VECTORS, 4)
        scores = [int(np.dot(s, a)) for a in vectors]
        if len(set(scores)) == 3 and max(scores) - min(scores) <= 3 and min(scores) >= -1:
            break
    states = list(zip(random.choice(PHRASES).split(), vectors, strict=True))
    step = nlpviz.attention_step(s, states)
    listed = ", ".join(f"“{word}” has ${a}$" for word, a in states)
    given = (
        f"A [[decoder]] has the state $s = {s}$. Each source word has an [[encoder]] state: {listed}. "
        "The [[attention]] score is the plain [[dot product]], with no scaling."
    )
    powers = " + ".join(f"{math.exp(e):.3f}" for e in scores)
    working = (
        f"The dot products of $s$ with the three states are ${scores[0]}$, ${scores[1]}$ and ${scores[2]}$. "
        f"Their exponentials add up to ${powers} = {np.exp(scores).sum():.3f}$."
    )
    typed = " | ".join(f"{word}: {x} {y}" for word, (x, y) in states)
    return step, given, working, {"view": "By hand", "state": f"{s[0]} {s[1]}", "states": typed}


def alignment_weight(random: Random) -> Problem:
    step, given, working, view = _attention(random)
    i, powers = random.choice([i for i in range(3) if step.weights[i] > 0.1]), np.exp(step.scores)
    return Problem(
        f"{given}\n\nWhat [[attention weight]] does “{step.words[i]}” get?",
        float(step.weights[i]),
        f"{working}\n\nSo “{step.words[i]}” gets ${powers[i]:.3f} / {powers.sum():.3f} = {step.weights[i]:.2f}$.",
        view,
    )


def context_vector(random: Random) -> Problem:
    while True:
        (step, given, working, view), unit = _attention(random), random.randrange(2)
        if abs(step.context[unit]) > 0.1 and np.ptp(step.states[:, unit]) > 0:
            break
    weights = ", ".join(f"{α:.3f}" for α in step.weights)
    terms = " + ".join(
        rf"{α:.3f} \times ({a:g})" for α, a in zip(step.weights, step.states[:, unit], strict=True)
    )
    which = ("first", "second")[unit]
    return Problem(
        f"{given}\n\nWhat is the {which} number of the [[context vector]]?",
        float(step.context[unit]),
        f"{working} Dividing each by that sum gives the weights {weights}.\n\n"
        f"Each weight multiplies the {which} number of its state: ${terms} = {step.context[unit]:.2f}$.",
        view,
    )


def em_round(random: Random) -> Problem:
    """Three pairs, which all have one noun: the question is about its English word."""
    noun, (verb, other) = random.choice(list(NOUNS)), random.sample(list(VERBS), 2)
    phrases = [
        [noun],
        ["le", noun],
        ["un", noun],
        [noun, verb],
        ["le", noun, verb],
        ["un", noun, verb],
        ["le", noun, other],
    ]
    english = NOUNS | VERBS | {"le": "the", "un": "a"}
    pairs = [(f, [english[word] for word in f]) for f in random.sample(phrases, 3)]
    shown = random.choice(pairs)
    u, v = random.choice(shown[0]), english[noun]

    fs, es = (
        sorted({word for f, _ in pairs for word in f}),
        ["NULL", *sorted({word for _, e in pairs for word in e})],
    )
    numbered = [(np.array([*map(fs.index, f)]), np.array([*map(es.index, ["NULL", *e])])) for f, e in pairs]
    _, (t, _) = islice(expectation_maximisation(numbered, len(fs), len(es)), 2)
    answer = float(t[fs.index(u), es.index(v)])

    rows = "".join(f"| {' '.join(f)} | {' '.join(e)} |\n" for f, e in pairs)
    shares = " + ".join(f"1/{len(e) + 1}" for f, e in pairs if u in f)
    totals = " + ".join(f"{len(f)}/{len(e) + 1}" for f, e in pairs)
    total = sum(len(f) / (len(e) + 1) for f, e in pairs)
    wanted = rf"$t(\text{{{u}}} \mid \text{{{v}}})$"
    return Problem(
        "[[IBM Model 1]] learns from these three pairs. Each English sentence also has the word NULL. "
        f"At the start, all translation probabilities are equal.\n\n| French | English |\n|---|---|\n{rows}\n"
        f"What is {wanted} after one round of [[EM|expectation maximisation]]?",
        answer,
        "E step: each French word is shared equally among the English words of its pair and NULL. "
        f"From “{u}”, “{v}” gets ${shares}$, which is {answer * total:.3f}. "
        f"From all French words, it gets ${totals} = {total:.3f}$.\n\n"
        f"M step: {wanted} is ${answer * total:.3f} / {total:.3f} = {answer:.2f}$.",
        {
            "view": "Statistical",
            "corpus": "typed",
            "typed-pairs": " | ".join(f"{' '.join(f)} = {' '.join(e)}" for f, e in pairs),
            "alignments-french": " ".join(shown[0]),
            "alignments-english": " ".join(shown[1]),
            "em.step": 1,
            "f": shown[0].index(u),
            "e": shown[1].index(v) + 1,
        },
    )


EXERCISES = {
    "alignment-weight": Kind("A decoder's attention weight", alignment_weight),
    "context-vector": Kind("A context vector", context_vector),
    "em-round": Kind("One round of EM", em_round),
}
