"""chrF (Popović, 2015): an F-score of character n-grams, which gives a near miss partial credit."""

from collections.abc import Sequence

import numpy as np

from nlpviz.core.progress import Report, ignore
from nlpviz.scoring.bleu import check_parallel
from nlpviz.scoring.ngram_counts import count_ngrams, ngram_totals
from nlpviz.scoring.tokens import character_tokens
from nlpviz.scoring.traces import Chrf, Floats, Integers

ORDER = 6
BETA = 2  # recall counts twice as much as precision


def chrf(
    hypotheses: Sequence[str],
    references: Sequence[Sequence[str]],
    *,
    lowercase: bool = False,
    report: Report = ignore,
) -> Chrf:
    """Corpus chrF, each segment against the reference that suits it best."""
    check_parallel({"the hypothesis list": hypotheses}, references)
    tokens = character_tokens([hypotheses, *references], lowercase=lowercase, report=report)
    wanted = ngram_totals(tokens.lengths[:, 1:], ORDER)  # (segment, reference, n)
    offered = np.where(wanted > 0, ngram_totals(tokens.lengths[:, :1], ORDER), 0)
    matches = np.zeros_like(wanted)
    for ngrams in count_ngrams(tokens, ORDER, report):
        ngrams.add_by_segment(np.minimum(ngrams.counts[0], ngrams.counts[1:]), matches[..., ngrams.n - 1])

    best = np.arange(len(hypotheses)), f_score(matches, offered, wanted)[0].argmax(1)
    return Chrf(*map(float, f_score(matches[best].sum(0), offered[best].sum(0), wanted[best].sum(0))))


def f_score(matches: Integers, offered: Integers, wanted: Integers) -> tuple[Floats, Floats, Floats]:
    """F = (1 + β²) P R / (β² P + R), with P and R averaged over the orders that both sides have."""
    orders = np.maximum((offered > 0).sum(-1), 1)
    P = (matches / np.maximum(offered, 1)).sum(-1) / orders
    R = (matches / np.maximum(wanted, 1)).sum(-1) / orders
    F = (1 + BETA**2) * P * R / np.where(P > 0, BETA**2 * P + R, 1)
    return 100 * F, 100 * P, 100 * R
