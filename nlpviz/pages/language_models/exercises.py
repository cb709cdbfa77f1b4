"""Exercises on bigram models of a corpus that is small enough to count by hand."""

from fractions import Fraction
from random import Random

import numpy as np

import nlpviz
from nlpviz.course.exercises import Kind, Problem
from nlpviz.course.guides import Settings
from nlpviz.textbook import ngram_smoothing as rules

SLOTS = (("the", "the", "a"), ("red", "shy", "big"), ("fox", "hen", "dog"), ("runs", "sits", "eats"))


def _corpus(random: Random) -> list[str]:
    return [" ".join(map(random.choice, SLOTS)) for _ in range(random.randint(5, 6))]


def _stated(lines: list[str]) -> str:
    listed = "\n".join(f"- {line}" for line in lines)
    return (
        "A [[bigram]] model is counted on these sentences. Each begins with the start mark `<s>`, "
        f"and ends with the [[token]] `</s>`.\n\n{listed}\n\n"
    )


def _view(lines: list[str], smoothing: str, sentence: str, at: int) -> Settings:
    corpus = {"corpus": "typed", "typed": "\n".join(lines)}
    return {"view": "N-grams", **corpus, "order": 2, "smoothing": smoothing, "sentence": sentence, "word": at}


def _pair(random: Random, lines: list[str]) -> tuple[str, str]:
    """Two words of the corpus that could stand side by side. Often they never do."""
    slot = random.randrange(len(SLOTS) - 1)
    return random.choice(lines).split()[slot], random.choice(lines).split()[slot + 1]


def add_k(random: Random) -> Problem:
    lines, k = _corpus(random), random.choice([0.1, 0.5, 1.0])
    history, word = _pair(random, lines)
    counts = nlpviz.count_ngrams("\n".join(lines), 2, "add-k", k=k).explain([history], word)
    level, V = counts.levels[0], counts.vocabulary_size
    return Problem(
        f"{_stated(lines)}The [[vocabulary]] is every word above, with `</s>` and `<unk>` (but not `<s>`). "
        f"With [[add-k smoothing]] and $k = {k:g}$, what is P({word} | {history})?",
        float(counts.probability),
        f"The count of “{history} {word}” is {level.count}, and the count of “{history}” is {level.total}. "
        f"There are {V - 2} different words, so $V = {V}$.\n\n"
        rf"$$P = \frac{{{level.count} + {k:g}}}{{{level.total} + {k:g} \times {V}}} = {counts.probability:.3f}$$",
        {**_view(lines, "add-k", f"{history} {word}", 1), "k": k},
        places=3,
    )


def kneser_ney(random: Random) -> Problem:
    while True:  # until the discount, which the corpus sets, is exact in two decimals
        lines = _corpus(random)
        history, word = _pair(random, lines)
        level, lower = nlpviz.count_ngrams("\n".join(lines), 2).explain([history], word).levels
        if level.total > 1 and (D := round(level.discount, 2)) == level.discount:
            break
    shorter = float(f"{lower.probability:.3g}")
    c_hw, c_h, followers = map(np.array, (level.count, level.total, level.followers))
    own, weight = map(float, rules.kneser_ney(c_hw, c_h, followers, D))
    p = own + weight * shorter
    return Problem(
        f"{_stated(lines)}It uses interpolated [[Kneser-Ney smoothing]] with the discount $D = {D:g}$. The model "
        f"with no history gives P({word}) = {shorter}. What is P({word} | {history})?",
        p,
        f"The count of “{history} {word}” is {level.count}, and the count of “{history}” is {level.total}. "
        f"The number of different words after “{history}” is {level.followers}.\n\n"
        rf"$$\lambda = \frac{{{D:g} \times {level.followers}}}{{{level.total}}} = {weight:.4g}$$"
        "\n\n"
        rf"$$P = \frac{{\max({level.count} - {D:g},\ 0)}}{{{level.total}}} + {weight:.4g} \times {shorter} = {p:.3f}$$",
        _view(lines, "kneser-ney", f"{history} {word}", 1),
        places=3,
    )


def perplexity(random: Random) -> Problem:
    while True:  # until the sentence is not nearly certain
        lines = _corpus(random)
        sentence, model = random.choice(lines), nlpviz.count_ngrams("\n".join(lines), 2, "mle")
        if (text := model.surprise(sentence)).total_bits > 2:
            break
    levels = [model.explain_token(text, t).levels[0] for t in range(len(text.tokens))]
    fractions = [str(Fraction(level.count, level.total)) for level in levels]
    names, N = [f"`{token}`" for token in text.tokens], len(levels)
    table = f"| Token | {' | '.join(names)} |\n|{'---|' * (N + 1)}\n| Probability | {' | '.join(fractions)} |"
    return Problem(
        f"A [[language model]] reads “{sentence}”. The table has the probability that it gave to each [[token]], "
        f"after the tokens before it. The end mark `</s>` counts as a token.\n\n{table}\n\n"
        "What is the [[perplexity]] of the sentence?",
        float(text.perplexity),
        r"Each token's surprise is $-\log_2 P$. Take their mean, and raise 2 to that power."
        f"\n\n$$J = ({' + '.join(f'{bits:.3f}' for bits in text.bits)}) / {N} = {text.cross_entropy:.3f}$$\n\n"
        f"$$2^{{{text.cross_entropy:.3f}}} = {text.perplexity:.2f}$$",
        _view(lines, "mle", sentence, 1),
    )


EXERCISES = {
    "perplexity": Kind("The perplexity of a sentence", perplexity),
    "smoothed-probability": Kind("A probability with add-k smoothing", add_k),
    "kneser-ney": Kind("A probability with Kneser-Ney smoothing", kneser_ney),
}
