"""Cosines and analogies by hand."""

from collections.abc import Iterable, Mapping, Sequence
from random import Random

import nlpviz
from nlpviz.course.exercises import Kind, Problem

PAIRS = ("tea milk", "river bank", "sun moon", "fox owl", "bread rice", "train road")
# Vectors of length 1 with short entries, since 3² + 4² = 5² and 7² + 24² = 25².
SIDES = (0.6, 0.8), (0.8, 0.6), (0.28, 0.96), (0.96, 0.28), (1, 0), (0, 1)
UNITS = sorted({(sx * x + 0.0, sy * y + 0.0) for x, y in SIDES for sx in (1, -1) for sy in (1, -1)})
Table = Mapping[str, Sequence[float]]


def _vector(x: Iterable[float]) -> str:
    return f"({', '.join(f'{round(float(entry), 2):zg}' for entry in x)})".replace("-", "−")


def _typed(table: Table) -> str:
    return "\n".join(" ".join([word, *(f"{entry:g}" for entry in x)]) for word, x in table.items())


def _printed(table: Table) -> str:
    return "| Word | Vector |\n|---|---|" + "".join(
        f"\n| {word} | {_vector(x)} |" for word, x in table.items()
    )


def cosine(random: Random) -> Problem:
    first, second = random.choice(PAIRS).split()
    table = {word: random.choices((-3, -2, -1, 1, 2, 3, 4, 5), k=3) for word in (first, second)}
    angle = nlpviz.typed_vectors(_typed(table)).angle(first, second)
    if not 0.1 < abs(angle.cosine) < 0.97:
        return cosine(random)
    dot, (a, b) = int(angle.products.sum()), (int(x @ x) for x in angle.vectors)
    products = " + ".join(f"({x})({y})" for x, y in zip(*table.values(), strict=True))
    return Problem(
        f"{_printed(table)}\n\nWhat is the [[cosine similarity]] of “{first}” and “{second}”?",
        angle.cosine,
        f"The dot product is ${products} = {dot}$. The squares of the entries add up to {a} and {b}.\n\n"
        rf"$$\cos = \frac{{{dot}}}{{\sqrt{{{a}}} \, \sqrt{{{b}}}}} = {angle.cosine:.3f}$$",
        {
            "view": "Cosine",
            "vectors": "typed",
            "vectors-text": _typed(table),
            "word-a": first,
            "word-b": second,
        },
    )


def analogy(random: Random) -> Problem:
    from nlpviz.textbook import cosine as textbook

    table = dict(zip("abcpq", random.sample(UNITS, 5), strict=True))
    vectors = nlpviz.typed_vectors(_typed(table))
    target, ((best, high), (_, low)) = textbook.analogy(*vectors.matrix[:3]), vectors.analogy("a", "b", "c")
    length = float(textbook.length(target))
    if length < 0.6 or high - low < 0.1 or not 0.3 < high < 0.97:
        return analogy(random)
    rows = "".join(
        f"\n| {word} | {vectors[word] @ target:z.3f} | {value:z.3f} |"
        for word, value in vectors.analogy("a", "b", "c")
    ).replace("| -", "| −")
    return Problem(
        f"Five words, called a, b, c, p and q, have these vectors. Each has length 1.\n\n{_printed(table)}\n\n"
        "Solve the [[analogy]] “a is to b as c is to what?” by vector arithmetic. The answer must be p or q. "
        "What is the winner's [[cosine]] with the vector that the arithmetic gives?",
        high,
        f"The target is b − a + c = {_vector(target)}, and its length is {length:.3f}. "
        "Both candidates have length 1, so each cosine is a dot product divided by that length.\n\n"
        f"| Word | Dot product with the target | Cosine |\n|---|---|---|{rows}\n\nSo {best} wins, with {high:.3f}.",
        {
            "view": "Analogies",
            "vectors": "typed",
            "vectors-text": _typed(table),
            "a": "a",
            "b": "b",
            "c": "c",
        },
    )


EXERCISES = {
    "cosine-similarity": Kind("A cosine similarity", cosine),
    "word-analogy": Kind("An analogy", analogy),
}
