"""Misses against false alarms on labelled clips."""

from collections.abc import Callable, Sequence

import numpy as np

from nlpviz.core.errors import InputError
from nlpviz.core.progress import Report, ignore, part
from nlpviz.speech.sounds import add_noise, noise
from nlpviz.speech.traces import Audio, ErrorCurve, Spotting

Spotter = Callable[[Audio, Report], Spotting]


def error_curve(
    spotter: Spotter,
    phrase: str,
    with_phrase: Sequence[Audio],
    without: Sequence[Audio],
    *,
    decibels: float | None = None,
    report: Report = ignore,
) -> ErrorCurve:
    """A clip with the phrase is missed if nothing fires; in a clip without, every firing is false.

    With `decibels`, each clip first gets pink noise at that signal-to-noise ratio.
    """
    if not with_phrase or not without:
        raise InputError("The test needs clips that hold the phrase, and clips that do not.")
    clips, scores = [*with_phrase, *without], []
    for i, clip in enumerate(clips):
        if decibels is not None:
            clip = add_noise(clip, noise("pink", seconds=4, rate=clip.rate, seed=i).samples, decibels)
        heard = spotter(clip, part(report, i / len(clips), (i + 1) / len(clips)))
        scores.append([found.score for found in heard.candidates if found.text == phrase])
    best = np.sort([max(each, default=-np.inf) for each in scores[: len(with_phrase)]])
    false = np.sort([score for each in scores[len(with_phrase) :] for score in each])
    low, high = heard.score_range
    thresholds = np.arange(round(100 * low) + 2, round(100 * high) + 1) / 100
    return ErrorCurve(
        "no noise added" if decibels is None else f"noise at {decibels:g} dB",
        thresholds,
        missed=np.searchsorted(best, thresholds),
        false_alarms=len(false) - np.searchsorted(false, thresholds),
        triggers=len(with_phrase),
        hours=sum(clip.duration for clip in without) / 3600,
        default=heard.threshold,
        score_name=heard.score_name,
        score_range=heard.score_range,
    )
