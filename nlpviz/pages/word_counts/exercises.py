"""Counting by hand: a cell of the co-occurrence matrix, its PPMI, and a TF-IDF weight."""

from random import Random
from typing import TYPE_CHECKING

import nlpviz
from nlpviz.course.exercises import Kind, Problem

if TYPE_CHECKING:
    from nlpviz.words.traces import WindowCounts

ANIMALS = ("cats", "dogs", "birds", "mice", "foxes", "owls")
VERBS = ("chase", "see", "hear", "like", "fear")
FRUIT = ("apple", "pear", "plum", "lime", "fig", "mango", "melon")
RULES = "Each word in turn is the centre. A window stops at the end of its line."


def _listed(lines: list[str]) -> str:
    return "\n".join(f"{n}. {line}" for n, line in enumerate(lines, 1))


def _paragraphs(*parts: str) -> str:
    return "\n\n".join(parts)


def _pair(counts: "WindowCounts", cell: tuple[int, int]) -> tuple[str, str]:
    return counts.words[cell[0]], counts.words[cell[1]]


def cooccurrence_count(random: Random) -> Problem:
    words, m = random.sample(FRUIT, 3), random.choice((1, 2))
    lines = [" ".join(random.choices(words, k=random.randint(5, 6))) for _ in range(3)]
    counts = nlpviz.count_cooccurrences("\n".join(lines), m)
    if not (cells := [(i, j) for i, j in counts.cells() if i != j]):
        return cooccurrence_count(random)
    cell = random.choice(cells)
    (centre, near), answer = _pair(counts, cell), int(counts.cells()[cell])
    windows = [
        [counts.words[w] for w in counts.ids[contexts]]
        for t, contexts in counts.windows
        if counts.ids[t] == cell[0]
    ]
    return Problem(
        _paragraphs(
            f"Build the [[co-occurrence matrix]] of these lines. The [[window|context window]] reaches {m} "
            f"word{'s' if m > 1 else ''} to each side. {RULES}",
            _listed(lines),
            f"What is the count in the row of “{centre}” and the column of “{near}”?",
        ),
        answer,
        _paragraphs(
            f"Take each “{centre}” in turn, list its window, and count “{near}” there.",
            _listed([f"{', '.join(window)}: **{window.count(near)}**" for window in windows]),
            f"The sum is {answer}.",
        ),
        {"view": "Window", "text": "\n".join(lines), "reach": m},
    )


def ppmi(random: Random) -> Problem:
    animals, verbs = random.sample(ANIMALS, 3), random.sample(VERBS, 2)
    pairs = (random.sample(animals, 2) for _ in range(random.randint(3, 5)))
    text = "\n".join(f"{a} {random.choice(verbs)} {b}" for a, b in pairs)
    counts = nlpviz.count_cooccurrences(text, 1)
    cells, values, totals, V = counts.cells(), counts.ppmi(), counts.totals(), range(len(counts.words))
    if not (fit := [cell for cell in cells if values[cell] > 0.1 and abs(values[cell] - 1) > 0.05]):
        return ppmi(random)  # 0 and 1 are so common that they could be guessed
    i, j = cell = random.choice(fit)
    (centre, near), (x, a, b, T) = _pair(counts, cell), map(int, (cells[cell], *totals[[i, j]], totals.sum()))
    rows = [[f"**{counts.words[r]}**", *(f"{cells.get((r, c), 0):g}" for c in V)] for r in V]
    table = "\n".join(
        f"| {' | '.join(row)} |" for row in [["", *counts.words], ["---"] * len(rows[0]), *rows]
    )
    return Problem(
        _paragraphs(
            "This is a whole [[co-occurrence matrix]].",
            table,
            f"What is the [[PPMI]] in the row of “{centre}” and the column of “{near}”? Use logarithms to base 2.",
        ),
        values[cell],
        _paragraphs(
            f"The count is $X = {x}$. Its row adds up to $a = {a}$, its column to $b = {b}$, and the whole "
            f"matrix to $T = {T}$.",
            rf"$$\log_2 \frac{{T X}}{{a b}} = \log_2 \frac{{{T} \cdot {x}}}{{{a} \cdot {b}}} = {values[cell]:.3f}$$",
            "That is above 0, so it is the PPMI.",
        ),
        {"view": "Window", "text": text, "matrix": "PPMI", "cell-row": i, "cell-column": j},
    )


def tfidf_weight(random: Random) -> Problem:
    words, N = random.sample(FRUIT, 4), random.randint(3, 4)
    lines = [" ".join(random.choices(words, k=random.randint(3, 4))) for _ in range(N)]
    table, d = nlpviz.tfidf(lines), random.randrange(N)
    terms = table.counts[[d]].indices.tolist()
    if len(set(table.df[terms])) < 2:  # then idf would cancel
        return tfidf_weight(random)
    t, tf = random.choice(terms), table.counts.toarray()[d]
    weight, products = float(table.weights[d, t]), tf * table.idf
    rows = (
        f"| {table.terms[s]} | {tf[s]:g} | {table.df[s]} | ln({N + 1}/{table.df[s] + 1}) + 1 = {table.idf[s]:.3f} "
        f"| {products[s]:.3f} |"
        for s in terms
    )
    squares = " + ".join(f"{products[s]:.3f}^2" for s in terms)
    return Problem(
        _paragraphs(
            f"A collection has these {N} documents.",
            _listed(lines),
            f"What is the [[TF-IDF]] weight of “{table.terms[t]}” in document {d + 1}, after that document's vector "
            "is scaled to length 1? Take the raw count as tf. Use the smoothed [[idf]], "
            r"$\ln((1 + N) / (1 + \mathrm{df})) + 1$.",
        ),
        weight,
        _paragraphs(
            "\n".join(["| Term | tf | df | idf | tf · idf |", "|---|---|---|---|---|", *rows]),
            rf"The vector's length is $\sqrt{{{squares}}} = {table.lengths[d]:.3f}$.",
            f"So the weight is ${products[t]:.3f} / {table.lengths[d]:.3f} = {weight:.3f}$.",
        ),
        {"view": "TF-IDF", "text": "\n".join(lines), "term": table.terms[t], "weight-row": d},
    )


EXERCISES = {
    "cooccurrence-count": Kind("A co-occurrence count", cooccurrence_count),
    "ppmi": Kind("A PPMI value", ppmi),
    "tfidf-weight": Kind("A TF-IDF weight", tfidf_weight),
}
