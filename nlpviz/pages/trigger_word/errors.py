"""Misses against false alarms on labelled clips, with and without noise."""

from collections.abc import Sequence

import numpy as np

from nlpviz import ui
from nlpviz.core.errors import InputError
from nlpviz.core.progress import Report
from nlpviz.io import catalogue, models
from nlpviz.io.files import Upload
from nlpviz.pages.clip_input import FORMATS
from nlpviz.pages.trigger_word.detect import hub_ready, threshold_for, use_bundled
from nlpviz.speech import examples, spotting
from nlpviz.speech.audio import read_audio
from nlpviz.speech.error_curves import error_curve
from nlpviz.speech.figures.triggers import errors_figure
from nlpviz.speech.traces import Audio, ErrorCurve, Spotting

RECORDED = ("audio/wakewords", "audio/librispeech_test_other")
Clips = tuple[list[Audio], list[Audio]]


def _clips(phrase: str, source: str, with_phrase: Sequence[Upload], without: Sequence[Upload]) -> Clips:
    if with_phrase or without:
        return [read_audio(file) for file in with_phrase], [read_audio(file) for file in without]
    if phrase not in examples.PHRASES:
        raise InputError(f"No example clips hold “{phrase}”: upload clips with it and without it.")
    if source == "synthetic":
        return examples.labelled(phrase)
    from nlpviz.speech import corpora

    unseen = corpora.wakewords(phrase, every=4)
    return list(unseen.values()), list(corpora.folder("librispeech_test_other", every=2).values())


def _curve(clips: Clips, phrase: str, bundled: bool, decibels: float | None, report: Report) -> ErrorCurve:
    def spotter(audio: Audio, report: Report) -> Spotting:
        return (
            models.load("trigger").spot(audio, report)
            if bundled
            else spotting.spot(audio, phrase, report=report)
        )

    return error_curve(spotter, phrase, *clips, decibels=decibels, report=report)


def errors(phrases: Sequence[str]) -> None:
    phrase, source = phrases[0], "synthetic"
    with ui.row():
        with_phrase = ui.uploads("Clips with the phrase", key="with", help=FORMATS)
        without = ui.uploads("Clips without it", key="without", help=FORMATS)
        if all(map(catalogue.find, RECORDED)) and not (with_phrase or without):
            sources = {"synthetic": "Synthetic clips", "recorded": "Real recordings"}
            source = ui.choice("Clips", sources, key="clips", label_visibility="collapsed")
    bundled = use_bundled([phrase], own_sound=bool(with_phrase or without))
    with ui.settings():
        decibels = ui.slider("Speech above the noise (dB)", -15, 30, -5, key="noise", step=5)
    if bundled:
        ui.model("trigger")
    elif not hub_ready():
        return
    clips = ui.cached(_clips, phrase, source, with_phrase, without)
    clean = ui.background("Scoring the clips", _curve, clips, phrase, bundled, None)
    if not (
        noisy := clean and ui.background("Scoring them in noise", _curve, clips, phrase, bundled, decibels)
    ):
        return
    assert clean
    threshold = threshold_for(clean.score_name, clean.score_range, clean.default)
    ui.show(errors_figure([clean, noisy], threshold), key="errors")
    k = int(np.abs(clean.thresholds - threshold).argmin())
    ui.metrics(
        {
            f"“{phrase}”, {curve.label}": f"{curve.missed[k]} of {curve.triggers} missed, {curve.false_alarms[k]} false"
            for curve in (clean, noisy)
        }
        | {"Audio without it": f"{3600 * clean.hours:,.0f} s"}
    )
    spotter = (
        "nlpviz.load('trigger').spot" if bundled else f"lambda audio, report: nlpviz.spot(audio, {phrase!r})"
    )
    lists = (
        f"[nlpviz.read_audio(path) for path in {[file.name for file in files]!r}]"
        for files in (with_phrase, without)
    )
    labelled = ", ".join(lists) if with_phrase else f"*examples.labelled({phrase!r})"
    ui.python(
        "import nlpviz\nfrom nlpviz.speech import examples\nfrom nlpviz.speech.error_curves import error_curve\n\n"
        f"spotter = {spotter}\nnlpviz.plot(error_curve(spotter, {phrase!r}, {labelled}, decibels={decibels}))"
    )
