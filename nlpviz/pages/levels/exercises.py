"""Exercises on reading a tree, and on the topic that two sentences share."""

from itertools import combinations
from random import Random

import numpy as np

from nlpviz.course.exercises import Kind, Problem
from nlpviz.io.models import load
from nlpviz.syntax.practice import as_table, english_trees
from nlpviz.textbook.cosine import unit
from nlpviz.textbook.oracle import dependants

NOUNS = (
    ("dog", "horse", "sheep", "cow"),
    ("river", "lake", "sea", "valley"),
    ("king", "queen", "prince", "castle"),
    ("piano", "guitar", "violin", "song"),
)


def phrase_size(random: Random) -> Problem:
    tree = random.choice([each for each in english_trees() if len(each) >= 7])
    children = dependants(tree.heads)

    def phrase(word: int) -> list[int]:
        return sorted([word, *(below for child in children[word] for below in phrase(child))])

    word = random.choice([word for word, head in enumerate(tree.heads, 1) if head and children[word]])
    name, found = ["ROOT", *tree.words], phrase(word)
    question = (
        "This table gives each word's [[head|head word]] in a [[dependency tree]]. Words count from 1, and the "
        f"main verb has head 0.\n\n{as_table(tree, {'Head': tree.heads})}\n\n"
        f"How many words are in the whole phrase that “{name[word]}” heads, counting “{name[word]}” itself?"
    )
    steps = [
        f"Under “{name[head]}” ({head}): {', '.join(f'“{name[child]}”' for child in children[head])}."
        for head in found
        if children[head]
    ]
    working = (
        f"Collect its dependants, then theirs. {' '.join(steps)} "
        f"The phrase is “{' '.join(name[each] for each in found)}”, which has **{len(found)}** words."
    )
    return Problem(question, len(found), working, {"view": "Levels", "text": " ".join(tree.words)})


def _cosine(x: np.ndarray) -> float:
    """Of the first two rows' sum with the third."""
    return float(unit(x[0] + x[1]) @ x[2])


def topic_cosine(random: Random) -> Problem:
    while True:
        a, b, c = words = random.sample(random.choice(NOUNS), 3)
        x = unit(np.array([load("vectors")[word] for word in words]))
        ab, ac, bc = (round(float(p @ q), 3) for p, q in combinations(x, 2))
        # Three vectors that have exactly the printed dot products.
        answer = _cosine(np.linalg.cholesky([[1, ab, ac], [ab, 1, bc], [ac, bc, 1]]))
        if min(ab, ac, bc) > 0.05 and round(answer, 2) == round(_cosine(x), 2):
            break
    text = f"The {a} and the {b}. The {c}."
    question = (
        f"Take the two sentences “{text}” They have no verbs, so a topic is the sum of the nouns' [[word vectors]]. "
        "Each word vector has length 1, and these are their [[dot products]]:\n\n"
        f"| {a} · {b} | {a} · {c} | {b} · {c} |\n|---|---|---|\n| {ab:.3f} | {ac:.3f} | {bc:.3f} |\n\n"
        "What is the [[cosine]] between the two topics?"
    )
    working = (
        f"The topics are $u$ = {a} + {b} and $v$ = {c}. Multiply each word of one by each word of the other:\n\n"
        f"$$u \\cdot v = {ac:.3f} + {bc:.3f} = {ac + bc:.3f}$$\n\n"
        f"$$u \\cdot u = 1 + {ab:.3f} + {ab:.3f} + 1 = {2 + 2 * ab:.3f}, \\qquad v \\cdot v = 1$$\n\n"
        f"$$\\cos(u, v) = \\frac{{{ac + bc:.3f}}}{{\\sqrt{{{2 + 2 * ab:.3f} \\times 1}}}} = {answer:.2f}$$"
    )
    return Problem(question, answer, working, {"view": "Discourse", "text": text})


EXERCISES = {
    "phrase-size": Kind("Reading a tree", phrase_size),
    "topic-cosine": Kind("Shared topic", topic_cosine),
}
