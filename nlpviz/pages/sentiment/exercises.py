"""From a word's importance to the verdict without it, with the bundled classifier's own numbers."""

import math
from functools import cache
from random import Random
from typing import Any

import nlpviz
from nlpviz.course.exercises import Kind, Problem

THINGS = ("plot", "acting", "music", "ending", "script")
PRAISE = ("wonderful", "charming", "clever", "beautiful", "funny")
BLAME = ("dull", "boring", "silly", "awful", "tedious")


@cache
def _verdict(text: str) -> Any:
    return nlpviz.verdict(text)


def _sigmoid(z: float) -> float:
    return 1 / (1 + math.exp(-z))


def hidden_word(random: Random) -> Problem:
    while True:  # until hiding the word matters, and rounding does not change the answer
        things, words = random.sample(THINGS, 2), [random.choice(PRAISE), random.choice(BLAME)]
        random.shuffle(words)
        text, word = (
            f"The {things[0]} is {words[0]}, but the {things[1]} is {words[1]}.",
            random.choice(words),
        )
        trace = _verdict(text)
        t = trace.tokens.index(word)
        z, adds = round(trace.z, 2), round(float(trace.occlusion[t]), 2)
        p, exact = _sigmoid(z - adds), _sigmoid(trace.z - trace.occlusion[t])
        if abs(p - trace.probability) > 0.05 and round(p, 2) == round(exact, 2):
            break
    return Problem(
        f"A sentiment classifier reads “{text}” Its score for “positive” is the [[logit]] $z = {z:.2f}$. By "
        f"[[occlusion]], the word “{word}” adds ${adds:+.2f}$ to that score. What is P(positive) when “{word}” is "
        "hidden?",
        p,
        f"Hiding the word takes away what it adds: $z = {z:.2f} - ({adds:+.2f}) = {z - adds:.2f}$. The sigmoid turns "
        "that into a probability:\n\n"
        rf"$$P(\text{{positive}}) = \frac{{1}}{{1 + \exp({adds - z:.2f})}} = {p:.2f}$$",
        {"view": "Verdict", "text": text, "word": t},
    )


EXERCISES = {"hidden-word": Kind("A verdict with one word hidden", hidden_word)}
