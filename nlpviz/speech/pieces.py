"""Going through long audio in overlapping pieces, in memory that stays level."""

import math
from collections.abc import Callable, Iterator

import numpy as np

from nlpviz.core.progress import Progress, Report, ignore
from nlpviz.speech.audio import resample
from nlpviz.speech.traces import Audio, Floats, Integers

PIECE = 9_000_000  # samples at a time. The system takes back blocks of over 32 MB as soon as they are freed.


def stretches(
    audio: Audio, centres: Integers, before: int, after: int
) -> Iterator[tuple[range, Floats, int]]:
    """Rising `centres` in groups: their indices, the samples round them, and the position of the first sample."""
    i = 0
    while i < len(centres):
        j = int(np.searchsorted(centres, centres[i] + PIECE))
        first = max(int(centres[i]) - before, 0)
        yield range(i, j), audio.cut(first, int(centres[j - 1]) + after), first
        i = j


def in_pieces(
    audio: Audio,
    run: Callable[[Floats], Floats],
    *,
    rate: int,
    hop: float,
    piece: float,
    context: float,
    after: float = 0.0,
    report: Report = ignore,
) -> Iterator[Floats]:
    """`run` maps samples at `rate` to one row every `hop` seconds; yield each row exactly once.

    A piece is heard with `context` seconds more on each side, whose rows are then dropped. So
    the rows join into one sequence with no seams, and words are sought only in that. The rows go on over
    `after` seconds of silence.
    """
    total, margin = max(1, math.ceil((audio.duration + after) / hop - 1e-6)), round(context / hop)
    count = math.ceil(total / round(piece / hop))
    for i in range(count):
        first, last = total * i // count, total * (i + 1) // count
        report(Progress(i / count, f"{first * hop:,.0f} of {audio.duration:,.0f} s"))
        begin, end = max(first - margin, 0), min(last + margin, total)
        x = resample(audio.between(begin * hop, end * hop), rate).samples
        shortfall = max(0, round((end - begin + 1) * hop * rate) - len(x))
        yield run(np.pad(x, (0, shortfall)))[first - begin : last - begin]
