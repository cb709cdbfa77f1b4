"""Exercises on ELMo: its training objective, and its mix of layers. Their numbers come from the bundled model."""

from dataclasses import replace
from math import exp, log2
from random import Random

import numpy as np

import nlpviz
from nlpviz.course.exercises import Kind, Problem

SUBJECTS = ("He", "She", "It", "They", "We", "Many", "Some", "Both", "Others", "Most")
VERBS = """won lost died left returned failed agreed refused survived escaped followed arrived changed remained
    continued stopped moved disappeared succeeded married""".split()  # noqa: SIM905
SENTENCE = "She left the house with a book in her left hand."


def joint_likelihood(random: Random) -> Problem:
    while True:
        sentence = f"{random.choice(SUBJECTS)} {random.choice(VERBS)}."
        trace = nlpviz.elmo(sentence)
        p = [[float(f"{2.0**each:.2g}") for each in side] for side in trace.log_p]  # as the view prints them
        forward, backward = (sum(map(log2, side)) for side in p)
        if round(forward + backward, 1) == round(trace.log_likelihood, 1):
            break
    rows = "".join(
        f"| {word} | {np.format_float_positional(f, trim='-')} | {np.format_float_positional(b, trim='-')} |\n"
        for word, f, b in zip(trace.words, *p, strict=True)
    )
    question = (
        f"[[ELMo]]'s two language models give these probabilities to the three tokens of “{sentence}”\n\n"
        f"| Token | Forward, from the tokens before | Backward, from the tokens after |\n|---|---|---|\n{rows}\n"
        "What is the sentence's joint [[log-likelihood]], which ELMo's training raises? Use logarithms to base 2."
    )
    terms = [" ".join(f"{log2(each):+.2f}" for each in side).lstrip("+") for side in p]
    working = (
        "Take $\\log_2$ of each probability, and add them all.\n\n"
        f"Forward: ${terms[0]} = {forward:.2f}$.\n\nBackward: ${terms[1]} = {backward:.2f}$.\n\n"
        f"Together: ${forward + backward:.1f}$ bits."
    )
    return Problem(
        question, forward + backward, working, {"view": "Two directions", "sentence": sentence}, places=1
    )


def scalar_mix(random: Random) -> Problem:
    trace = nlpviz.elmo(SENTENCE)
    layers = trace.normalised_layers
    while True:
        k, i = random.randrange(len(trace.words) - 1), random.randrange(layers.shape[-1])
        w, gamma = random.sample([-1, 0, 1, 2], 3), random.choice([0.5, 1.5, 2.0, 3.0])
        h = layers[:, k, i].astype(float).round(2)  # as the view prints them
        answer = float(replace(trace, layers=h).mix(w, gamma))
        shown = float(trace.mix(w, gamma, normalise=True)[k, i])
        if abs(h).min() > 0.1 and abs(answer) > 0.1 and round(answer, 2) == round(shown, 2):
            break
    rows = "".join(f"| {j} | ${w[j]}$ | ${h[j]:.2f}$ |\n" for j in range(3))
    question = (
        f"A task uses [[ELMo]]'s [[scalar mix]], with the scale $\\gamma = {gamma:g}$. The table has the task's learnt "
        f"number for each layer, before the softmax, and one dimension of that layer's vector for the word "
        f"“{trace.words[k]}”.\n\n| Layer $j$ | $w_j$ | $h_j$ |\n|---|---|---|\n{rows}\n"
        "What is that dimension of the word's ELMo vector?"
    )
    powers = [exp(each) for each in w]
    s = [power / sum(powers) for power in powers]
    terms = " + ".join(rf"{s[j]:.3f} \times ({h[j]:.2f})" for j in range(3))
    working = (
        f"$\\exp w$ is ({_listed(powers)}), which sums to {sum(powers):.3f}. So the shares are ({_listed(s)}).\n\n"
        rf"The mix is ${gamma:g} \times [{terms}] = {answer:.2f}$."
    )
    view: dict[str, str | float] = {
        "view": "Mix of layers",
        "sentence": SENTENCE,
        "gamma": gamma,
        "entry": f"{k + 1}-{i}",
    }
    return Problem(question, answer, working, view | {f"w{j}": w[j] for j in range(3)})


def _listed(numbers: list[float]) -> str:
    return ", ".join(f"{number:.3f}" for number in numbers)


EXERCISES = {
    "joint-likelihood": Kind("ELMo's training objective", joint_likelihood),
    "scalar-mix": Kind("ELMo's mix of layers", scalar_mix),
}
