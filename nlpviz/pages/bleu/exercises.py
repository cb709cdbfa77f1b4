"""Exercises on BLEU: clipping, the brevity penalty, and the whole score."""

from collections import Counter
from random import Random

from nlpviz.course.exercises import Kind, Problem
from nlpviz.course.guides import Settings
from nlpviz.textbook import bleu
from nlpviz.textbook.bleu import Words

PARTS = (
    ("the cat", "the dog", "the old cat", "a small dog", "the bird"),
    ("sat", "slept", "was", "is sitting"),
    ("on", "near", "under"),
    ("the mat", "the red mat", "a chair", "the old chair", "the table"),
    ("", "today", "all day"),
)


def _texts(random: Random, references: int) -> list[Words]:
    """A hypothesis, then its references. Each rewords some parts of one sentence."""
    parts = [random.choice(choices) for choices in PARTS]
    return [
        tuple(
            " ".join(
                random.choice(c) if random.random() < 0.45 else p for p, c in zip(parts, PARTS, strict=True)
            ).split()
        )
        for _ in range(1 + references)
    ]


def _listed(hypothesis: Words, references: list[Words]) -> str:
    lines = [f"- [[Hypothesis]]: {' '.join(hypothesis)}"]
    for k, reference in enumerate(references, 1):
        name = f"Reference {k}" if len(references) > 1 else "Reference"
        lines.append(f"- {f'[[{name}|reference translation]]' if k == 1 else name}: {' '.join(reference)}")
    return "\n".join(lines)


def _view(hypothesis: Words, references: list[Words]) -> Settings:
    typed = "\n".join(map(" ".join, references))
    return {"view": "Sentence", "hypothesis": " ".join(hypothesis), "references": typed, "order": 2}


def clipped_precision(random: Random) -> Problem:
    n = random.choice((1, 2))
    while True:
        words, *references = _texts(random, 2)
        stutter = random.choice(bleu.ngrams(words, n))
        hypothesis = (*words[:6], *stutter * random.choice((1, 2)))
        own, most = Counter(bleu.ngrams(hypothesis, n)), bleu.most_in_a_reference(references, n)
        if references[0] != references[1] and own[stutter] > most[stutter] > 0:
            break
    counts = bleu.count(hypothesis, references, n)
    p = bleu.precisions(counts, "none")[-1]
    rows = "".join(f"| {' '.join(g)} | {own[g]} | {most[g]} | {min(own[g], most[g])} |\n" for g in own)
    return Problem(
        f"{_listed(hypothesis, references)}\n\nWhat is BLEU's [[clipped precision]] $p_{n}$, for "
        f"{('single words', 'pairs of words (bigrams)')[n - 1]}? Give it as a number from 0 to 1.",
        p,
        f"| n-gram | In the hypothesis | Most in one reference | Credit |\n|---|---|---|---|\n{rows}\n"
        f"The credits add up to {counts.matches[-1]}, and the hypothesis has {counts.totals[-1]} such n-grams. "
        f"So $p_{n} = {counts.matches[-1]} / {counts.totals[-1]} = {p:.2f}$.",
        _view(hypothesis, references),
    )


def brevity_penalty(random: Random) -> Problem:
    while True:
        words, *references = _texts(random, 2)
        hypothesis = words[: random.randint(3, 8)]
        c, r, _, _ = bleu.count(hypothesis, references, 1)
        if abs(len(references[0]) - c) != abs(len(references[1]) - c) and c < r <= 2 * c:
            break
    BP = bleu.brevity_penalty(c, r)
    return Problem(
        f"{_listed(hypothesis, references)}\n\nWhat is BLEU's [[brevity penalty]]? Each word is one token.",
        BP,
        f"The hypothesis has $c = {c}$ tokens. The references have {len(references[0])} and {len(references[1])}, "
        f"and the closer length is $r = {r}$.\n\nSince $c < r$, the penalty is $\\exp(1 - {r}/{c}) = {BP:.2f}$.",
        _view(hypothesis, references),
    )


def bleu_score(random: Random) -> Problem:
    while True:
        hypothesis, *references = _texts(random, 1)
        c, r, matches, totals = counts = bleu.count(hypothesis, references, 2)
        if 0 < matches[1] < totals[1]:
            break
    BP = bleu.brevity_penalty(c, r)
    score = bleu.bleu(bleu.precisions(counts, "none"), BP)
    p_1, p_2 = (f"{m}/{total}" for m, total in zip(matches, totals, strict=True))
    penalty = f"$\\exp(1 - {r}/{c}) = {BP:.4f}$" if c < r else "1"
    return Problem(
        f"{_listed(hypothesis, references)}\n\nWhat is the [[BLEU]] score, from 0 to 100? Use [[n-grams]] of one and "
        "two words only ($N = 2$), and no smoothing. Each word is one token.",
        score,
        f"After clipping, $p_1 = {p_1}$ for single words and $p_2 = {p_2}$ for pairs. The hypothesis has {c} tokens "
        f"and the reference has {r}, so the brevity penalty is {penalty}.\n\n"
        rf"BLEU is $100 \times {BP:.4g} \times ({p_1} \times {p_2})^{{1/2}} = {score:.1f}$.",
        _view(hypothesis, references),
        places=1,
    )


EXERCISES = {
    "clipped-precision": Kind("Clipped precision", clipped_precision),
    "brevity-penalty": Kind("The brevity penalty", brevity_penalty),
    "bleu-score": Kind("A BLEU score", bleu_score),
}
