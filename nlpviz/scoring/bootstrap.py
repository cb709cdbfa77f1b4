"""Paired bootstrap resampling (Koehn, 2004): would another test set rank the systems the same way?"""

import numpy as np

from nlpviz.core.progress import Progress, Report, ignore
from nlpviz.scoring.ngram_counts import bleu_of_each
from nlpviz.scoring.traces import Bootstrap, Integers, Settings

DRAWS_AT_ONCE = 2_000_000  # bounds the memory, however large the test set


def paired_bootstrap(
    systems: tuple[str, ...],
    statistics: Integers,
    settings: Settings,
    *,
    resamples: int,
    seed: int,
    different: int,
    report: Report = ignore,
) -> Bootstrap:
    """Draw test sets with replacement, and score every system on each. Nothing is counted again.

    `different` is how many of the segments are not copies of another.
    """
    segments = len(statistics)
    table = statistics.reshape(segments, -1).astype(float)
    generator = np.random.default_rng(seed)
    batch = max(1, DRAWS_AT_ONCE // segments)
    sums = []
    for done in range(0, resamples, batch):
        report(Progress(done / resamples, "resampling"))
        draws = generator.integers(segments, size=(min(batch, resamples - done), segments))
        times_drawn = np.array([np.bincount(draw, minlength=segments) for draw in draws], float)
        sums.append(times_drawn @ table)  # (resample, segment) @ (segment, statistic)
    samples = bleu_of_each(np.concatenate(sums).reshape(resamples, len(systems), -1), settings)
    scores = bleu_of_each(statistics.sum(0), settings)

    # Shifted to a mean of 0, the resampled gaps show what chance alone does to two equally good systems.
    gaps = samples[:, :, None] - samples[:, None, :]
    by_chance = np.abs(gaps) - np.abs(gaps).mean(0)
    observed = np.abs(scores[:, None] - scores)
    as_large = (by_chance >= observed).sum(0)  # >=, so that identical systems get p = 1
    tail = resamples // 40  # 2.5% at each end
    ordered = np.sort(samples, axis=0)
    p_values = (as_large + 1) / (resamples + 1)
    return Bootstrap(
        systems, scores, samples, ordered[tail], ordered[-tail - 1], p_values, (gaps > 0).mean(0), different
    )
