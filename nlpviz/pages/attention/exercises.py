"""Exercises on attention: a weight, a decoder's output, and a positional encoding."""

from math import exp, inf
from random import Random
from typing import TYPE_CHECKING

import nlpviz
from nlpviz.course.exercises import Kind, Problem

if TYPE_CHECKING:
    from nlpviz.transformer.traces import OneQuery

D_K = 4
Vectors = list[list[int]]


def attention_weight(random: Random) -> Problem:
    while True:
        query, keys, values = _draw(random, tokens=3)
        result, s = nlpviz.attend_by_hand(query, keys, values), random.randrange(3)
        if _is_clear(result) and 0.05 < result.weights[s] < 0.95:
            break
    rows = "".join(f"| {t} | {_printed(key)} |\n" for t, key in enumerate(keys, 1))
    question = (
        f"One [[attention head]] uses [[scaled dot-product attention]], with no mask. A token's query is "
        f"$q$ = {_printed(query)}. The keys are:\n\n| Token | Key |\n|---|---|\n{rows}\n"
        f"What [[attention weight]] does this query put on token {s + 1}?"
    )
    working = f"{_working(result)}\n\nThe weight on token {s + 1} is **{result.weights[s]:.2f}**."
    return Problem(
        question,
        float(result.weights[s]),
        working,
        _view(query, keys, values) | {"row": s + 1, "hand.step": 5},
    )


def masked_attention(random: Random) -> Problem:
    while True:
        (query, keys, values), seen = _draw(random, tokens=4), random.choice([2, 3])
        result = nlpviz.attend_by_hand(query, keys, values, position=seen - 1)
        c, unmasked = result.output[0], nlpviz.attend_by_hand(query, keys, values).output[0]
        if _is_clear(result) and abs(c) > 0.1 and abs(c - unmasked) > 0.1:  # so that the mask matters
            break
    rows = "".join(f"| {t + 1} | {_printed(keys[t])} | ${values[t][0]}$ |\n" for t in range(4))
    question = (
        "A head in a [[decoder]] uses [[scaled dot-product attention]] with a [[causal mask]]. Each value is a "
        f"single number.\n\n| Token | Key | Value |\n|---|---|---|\n{rows}\n"
        f"The query of token {seen} is $q$ = {_printed(query)}. What is the head's output for token {seen}?"
    )
    terms = " + ".join(rf"{result.weights[t]:.3f} \times {values[t][0]}" for t in range(seen))
    working = (
        f"Token {seen} sees itself and what comes before it. Later tokens are masked, and get weight 0.\n\n"
        f"{_working(result)}\n\nThe output is the weighted sum of the values: ${terms} = {c:.2f}$."
    )
    return Problem(question, float(c), working, _view(query, keys, values) | {"mask": seen, "row": seen})


def positional_encoding(random: Random) -> Problem:
    while True:
        d, t = random.choice([4, 8, 16]), random.randrange(2, 50)
        j = random.randrange(2, d)
        value = float(nlpviz.positional_encoding(t + 1, d).values[t, j])
        if 0.05 < abs(value) < 0.95:
            break
    question = (
        "A Transformer uses the sines and cosines of the first Transformer as its [[positional encoding]], with "
        f"base 10000 and $d = {d}$ dimensions. Positions and dimensions count from 0, dimension 0 is a sine, sines "
        f"and cosines take turns, and angles are in radians. What is $P[{t}, {j}]$, the number for position {t} "
        f"and dimension {j}?"
    )
    parity, name, wave = ("odd", "cosine", "cos") if j % 2 else ("even", "sine", "sin")
    i = j // 2
    divisor = 10_000 ** (2 * i / d)
    working = (
        f"Dimension {j} belongs to pair $i = {i}$. It is {parity}, so it is that pair's {name}.\n\n"
        f"The pair divides the position by $10000^{{2i/d}} = 10000^{{{2 * i}/{d}}} = {divisor:.5g}$.\n\n"
        rf"So $P[{t}, {j}] = \{wave}({t} / {divisor:.5g}) = {value:.2f}$."
    )
    return Problem(question, value, working, {"view": "Positions", "d": d, "t": t, "j": j})


def _draw(random: Random, tokens: int) -> tuple[list[int], Vectors, Vectors]:
    """A query, the keys, and values of one number each."""
    query, *keys = ([random.randint(-1, 2) for _ in range(D_K)] for _ in range(tokens + 1))
    return query, keys, [[value] for value in random.sample(range(1, 7), tokens)]


def _is_clear(result: "OneQuery") -> bool:
    """Whether the scores that are not masked are small, and all differ."""
    scores = [e for e in result.scores if e > -inf]
    return len(set(scores)) == len(scores) and max(map(abs, scores)) <= 3


def _working(result: "OneQuery") -> str:
    seen = [t for t, weight in enumerate(result.weights) if weight]
    rows = "".join(
        f"| {t + 1} | ${result.k[t] @ result.q:zg}$ | ${result.scores[t]:zg}$ | {exp(result.scores[t]):.3f} "
        f"| {result.weights[t]:.3f} |\n"
        for t in seen
    )
    return (
        rf"Divide each dot product by $\sqrt{{d_k}} = \sqrt{{{D_K}}} = 2$ to get a score $e$. A weight is "
        rf"$\exp e$ divided by the sum of that column, {sum(map(exp, result.scores)):.3f}."
        "\n\n| Token | $q \\cdot k$ | $e$ | $\\exp e$ | Weight |\n|---|---|---|---|---|\n" + rows
    )


def _printed(vector: list[int]) -> str:
    return f"({', '.join(map(str, vector))})".replace("-", "−")


def _view(query: list[int], keys: Vectors, values: Vectors) -> dict[str, str | int]:
    def typed(vectors: Vectors) -> str:
        return ";  ".join(", ".join(map(str, vector)) for vector in vectors)

    return {"view": "By hand", "query": typed([query]), "keys": typed(keys), "values": typed(values)}


EXERCISES = {
    "attention-weight": Kind("An attention weight", attention_weight),
    "masked-attention": Kind("A decoder head's output", masked_attention),
    "positional-encoding": Kind("A positional encoding", positional_encoding),
}
