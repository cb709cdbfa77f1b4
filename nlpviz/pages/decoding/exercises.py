"""Exercises on beam search and on sampling, with a small table as the model."""

import math
from collections.abc import Mapping, Sequence
from itertools import accumulate, combinations, pairwise
from random import Random

import numpy as np

from nlpviz.course.exercises import Kind, Problem
from nlpviz.course.guides import Settings
from nlpviz.textbook.beam_search import beam_step
from nlpviz.textbook.sampling import reshaped
from nlpviz.textbook.search import Hypothesis

Row = Mapping[str, float]  # each next token's probability
FIRST, SECOND = ("a", "the", "my"), ("cat", "dog", "fox")
WORDS = ("tea", "milk", "juice", "water", "soup")


def _row(random: Random, tokens: Sequence[str], parts: int) -> Row:
    """Different probabilities that add up to 1, each a multiple of 1 / `parts`."""
    shares = random.choice(
        [each for each in combinations(range(1, parts), len(tokens)) if sum(each) == parts]
    )
    return {
        token: share / parts for token, share in zip(tokens, random.sample(shares, len(shares)), strict=True)
    }


def _table(rows: Mapping[str, Row]) -> str:
    """Rows with the same tokens, in Markdown."""
    tokens = list(next(iter(rows.values())))
    lines = [
        ["", *tokens],
        ["---"] * (len(tokens) + 1),
        *([name, *map(str, row.values())] for name, row in rows.items()),
    ]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def _view(view: str, rows: Mapping[str, Row]) -> dict[str, str]:
    typed = (
        f"{before}: " + ", ".join(f"{token} {p}" for token, p in row.items()) for before, row in rows.items()
    )
    return {"view": view, "model": "table", "table": " | ".join(typed)}


def beam_search_step(random: Random) -> Problem:
    while True:
        start, rows = _row(random, FIRST, 10), {word: _row(random, SECOND, 10) for word in FIRST}
        kept = sorted(FIRST, key=start.__getitem__, reverse=True)[:2]
        ranked = sorted(((round(start[v] * rows[v][w], 2), v, w) for v in kept for w in SECOND), reverse=True)
        if ranked[0][0] > ranked[1][0] > ranked[2][0]:
            break
    beam: Sequence[Hypothesis] = [Hypothesis()]
    for _ in range(2):
        p = [list((rows[FIRST[y.tokens[0]]] if y.tokens else start).values()) for y in beam]
        beam = beam_step(beam, [], np.log(p), end=-1, max_length=9, B=2, α=0).kept
    place = random.randrange(2)
    products = "\n".join(rf"- “{v} {w}”: ${start[v]} \times {rows[v][w]} = {both}$" for both, v, w in ranked)
    which = ("likelier", "less likely")[place]
    return Problem(
        f"A model gives these probabilities for the first token:\n\n{_table({'at the start': start})}\n\n"
        f"For the second token, it gives these:\n\n{_table({f'after “{v}”': rows[v] for v in FIRST})}\n\n"
        "[[Beam search]] with width 2 keeps two branches after the second token. What is the [[log-probability]] "
        f"of the **{which}** of the two? Use the natural logarithm.",
        beam[place].log_p,
        f"After one token, the beam keeps “{kept[0]}” and “{kept[1]}”. Extend both by every token, and sort:\n\n"
        f"{products}\n\nThe first two are kept. "
        f"The {which} one has $\\ln {ranked[place][0]} = {beam[place].log_p:.2f}$.",
        {**_view("Tree", {"<s>": start, **rows}), "width": 2, "main.step": 1},
    )


def _sampling(row: Row, rule: str, word: str, working: str, **options: float) -> Problem:
    q = reshaped(np.log(list(row.values())), **options)[WORDS.index(word)]  # type: ignore[arg-type]
    settings: Settings = {name.replace("_", "-"): value for name, value in options.items()}
    return Problem(
        f"A model gives these probabilities for the next token:\n\n{_table({'probability': row})}\n\n"
        f"{rule} What is the probability that “{word}” is drawn?",
        float(q),
        f"{working} = {q:.2f}$.",
        {**_view("Sampling", {"<s>": row}), **settings, "samples.step": 0},
    )


def temperature_and_top_k(random: Random) -> Problem:
    while True:  # until the temperature makes a clear difference
        row, τ, k = _row(random, WORDS, 20), random.choice((0.5, 2.0)), random.choice((2, 3))
        kept = sorted(WORDS, key=row.__getitem__, reverse=True)[:k]
        word, r = random.choice(kept), {token: row[token] ** (1 / τ) for token in kept}
        if abs(r[word] / sum(r.values()) - row[word] / sum(map(row.__getitem__, kept))) > 0.04:
            break
    powers = ", ".join(f"${row[token]}^{{{1 / τ:g}}} = {r[token]:.4f}$" for token in kept)
    return _sampling(
        row,
        f"We sample with a [[temperature]] of {τ:g}, and with [[top-k]] for $k = {k}$.",
        word,
        f"Top-k keeps {', '.join(kept)}. The temperature raises each probability to the power $1 / {τ:g}$: {powers}."
        f"\n\nDivide by their sum: ${r[word]:.4f} / {math.fsum(r.values()):.4f}",
        temperature=τ,
        top_k=k,
    )


def nucleus(random: Random) -> Problem:
    row = _row(random, WORDS, 20)
    ranked = sorted(WORDS, key=row.__getitem__, reverse=True)
    sums = list(accumulate(round(20 * row[word]) for word in ranked))  # in twentieths, which add exactly
    # The setting lies strictly between two sums, so that rounding cannot change the nucleus.
    size, p = random.choice(
        [(n, p) for n, (low, high) in enumerate(pairwise(sums), 2) for p in range(low + 1, high)]
    )
    word, total = random.choice(ranked[:size]), sums[size - 1] / 20
    return _sampling(
        row,
        f"We sample with [[top-p]] (nucleus sampling) for $p = {p / 20}$, at temperature 1.",
        word,
        f"Add the probabilities from the likeliest down, until the sum reaches {p / 20}: "
        f"${' + '.join(str(row[token]) for token in ranked[:size])} = {total}$. "
        f"So the nucleus is {', '.join(ranked[:size])}.\n\nDivide by that sum: ${row[word]} / {total}",
        top_p=p / 20,
    )


EXERCISES = {
    "beam-step": Kind("A step of beam search", beam_search_step),
    "top-k-sampling": Kind("Temperature and top-k", temperature_and_top_k),
    "top-p-sampling": Kind("Top-p sampling", nucleus),
}
