"""Misses against false alarms on labelled clips."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from nlpviz.core.errors import InputError
from nlpviz.core.progress import Report, ignore, part
from nlpviz.io.files import Source
from nlpviz.speech import corpora, examples
from nlpviz.speech.audio import read_audio
from nlpviz.speech.sounds import RATE, add_noise, noise
from nlpviz.speech.spotting import spot
from nlpviz.speech.traces import Audio, ErrorCurve


@dataclass(frozen=True, eq=False)
class LabelledClips:
    phrase: str
    with_phrase: Sequence[Audio]
    without: Sequence[Audio]

    def errors(
        self, detector: Any = None, *, decibels: float | None = None, report: Report = ignore
    ) -> ErrorCurve:
        """A clip with the phrase is missed if nothing fires; in a clip without, every firing is false.

        `detector` is the bundled one or a taught word; the default is `nlpviz.spot`. With `decibels`, each
        clip first gets pink noise at that signal-to-noise ratio.
        """
        clips, triggers, scores = [*self.with_phrase, *self.without], len(self.with_phrase), []
        for i, clip in enumerate(clips):
            if decibels is not None:
                clip = add_noise(clip, noise("pink", seconds=4, rate=clip.rate, seed=i).samples, decibels)
            share = part(report, i / len(clips), (i + 1) / len(clips))
            heard = detector.spot(clip, share) if detector else spot(clip, self.phrase, report=share)
            scores.append(
                [found.score for found in heard.candidates if not detector or found.text == self.phrase]
            )
        best = [max(each, default=-np.inf) for each in scores[:triggers]]
        return replace(
            _counted(best, [score for each in scores[triggers:] for score in each], heard.score_range),
            label=_noise_label(decibels),
            hours=sum(clip.duration for clip in self.without) / 3600,
            default=heard.threshold,
            score_name=heard.score_name,
        )


def _noise_label(decibels: float | None) -> str:
    """A signal-to-noise ratio in words, since “noise at -5 dB” reads as quiet noise."""
    if decibels is None:
        return "no noise added"
    if decibels == 0:
        return "noise as loud as speech"
    return f"noise {abs(decibels):g} dB {'below' if decibels > 0 else 'above'} speech"


def error_curve(with_phrase: Sequence[float], without: Sequence[float]) -> ErrorCurve:
    """Misses and false alarms from any detector's scores, between 0 and 1: one for each clip of the two kinds."""
    if not len(with_phrase) or not len(without):
        raise InputError("The test needs scores of clips that hold the phrase, and of clips that do not.")
    if not all(0 <= score <= 1 for score in [*with_phrase, *without]):
        raise InputError("Each score must lie between 0 and 1.")
    return _counted(with_phrase, without, (0, 1))


def _counted(true: Sequence[float], false: Sequence[float], score_range: tuple[float, float]) -> ErrorCurve:
    """A score fires if it is at least the threshold."""
    low, high = score_range
    thresholds = np.arange(round(100 * low) + 2, round(100 * high) + 1) / 100
    return ErrorCurve(
        "your scores",
        thresholds,
        missed=np.searchsorted(np.sort(true), thresholds),
        false_alarms=len(false) - np.searchsorted(np.sort(false), thresholds),
        triggers=len(true),
        hours=0.0,
        default=0.5,
        score_name="probability",
        score_range=score_range,
    )


def labelled_clips(
    phrase: str,
    with_phrase: Sequence[Source | Audio] = (),
    without: Sequence[Source | Audio] = (),
    *,
    recorded: bool = False,
) -> LabelledClips:
    """A test set for a trigger word: clips or sound files that hold the phrase, and others that do not.

    With no files, the clips are synthetic examples, or with `recorded` public recordings.
    """
    if with_phrase and without:
        return LabelledClips(phrase, [*map(_as_audio, with_phrase)], [*map(_as_audio, without)])
    if with_phrase or without:
        raise InputError("The test needs clips that hold the phrase, and clips that do not.")
    if phrase not in examples.PHRASES:
        raise InputError(f"No example clips hold “{phrase}”: upload clips with it and without it.")
    if not recorded:
        return LabelledClips(phrase, *examples.labelled(phrase))
    unseen, speech = corpora.wakewords(phrase, every=4), corpora.folder("librispeech_test_other", every=2)
    return LabelledClips(phrase, [*unseen.values()], [*speech.values()])


def _as_audio(clip: Source | Audio) -> Audio:
    return clip if isinstance(clip, Audio) else read_audio(clip, RATE)
