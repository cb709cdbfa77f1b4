"""BLEU (Papineni, Roukos, Ward and Zhu, 2002), with sacreBLEU's conventions (Post, 2018).

A translation, the hypothesis, earns its score by sharing runs of n words (n-grams) with good translations,
the references. A test set adds up its sentences' counts first: its BLEU is not the mean of their scores.
"""

import math
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

Words = tuple[str, ...]


class Counts(NamedTuple):
    c: int  # the length of the hypothesis
    r: int  # the length of the reference that is closest to c
    matches: Sequence[int]  # for n = 1 … N: the hypothesis's n-grams that are credited
    totals: Sequence[int]  # and how many it has


def ngrams(words: Words, n: int) -> list[Words]:
    return [words[i : i + n] for i in range(len(words) - n + 1)]


def most_in_a_reference(references: Sequence[Words], n: int) -> Counter[Words]:
    """max_k count_k(g), for each n-gram g"""
    most: Counter[Words] = Counter()
    for reference in references:
        most |= Counter(ngrams(reference, n))  # | keeps the larger count
    return most


def count(hypothesis: Words, references: Sequence[Words], N: int = 4) -> Counts:
    """matches_n = Σ_g min(count(g), max_k count_k(g))

    The minimum is called clipping. Without it, "the the the the" would match in every word.
    """
    matches, totals = [], []
    for n in range(1, N + 1):
        counts, most = Counter(ngrams(hypothesis, n)), most_in_a_reference(references, n)
        matches.append(sum(min(counts[g], most[g]) for g in counts))
        totals.append(counts.total())
    c = len(hypothesis)
    r = min(sorted(map(len, references)), key=lambda length: abs(length - c))  # a tie goes to the shorter
    return Counts(c, r, matches, totals)


def precisions(counts: Counts, smoothing: str = "exp") -> list[float]:
    """p_n = matches_n / totals_n, for each n of which the hypothesis has any n-grams.

    One p_n of 0 would make the whole score 0, so it is smoothed (Chen and Cherry, 2014).
    """
    p, credit = [], 1.0
    for n, (matches, total) in enumerate(zip(counts.matches, counts.totals, strict=True), 1):
        above, below = float(matches), total
        if smoothing == "add-k" and n > 1:
            above, below = matches + 1, total + 1
        elif smoothing == "floor" and matches == 0:
            above = 0.1
        elif smoothing == "exp" and matches == 0:
            above = credit = credit / 2  # ½ for the first n with no match, ¼ for the next, and so on
        if below > 0:
            p.append(above / below if counts.matches[0] else 0.0)  # with no word right, nothing is smoothed
    return p


def brevity_penalty(c: int, r: int) -> float:
    """BP = min(1, exp(1 − r / c)). Precision alone would reward saying little."""
    if c >= r:
        return 1.0
    return math.exp(1 - r / c) if c > 0 else 0.0


def bleu(p: Sequence[float], BP: float) -> float:
    """BLEU = 100 · BP · (p_1 p_2 ⋯ p_N)^(1/N)"""
    return 100 * BP * math.pow(math.prod(p), 1 / len(p))
