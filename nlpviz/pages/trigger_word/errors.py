"""Misses against false alarms on labelled clips, with and without noise."""

import nlpviz
from nlpviz import ui
from nlpviz.io import catalogue
from nlpviz.pages.clip_input import FORMATS
from nlpviz.pages.trigger_word.inputs import hub_ready, threshold_for, use_bundled

RECORDED = ("audio/wakewords", "audio/librispeech_test_other")
SOURCES = {"synthetic": "Synthetic clips", "recorded": "Real recordings"}


def tab(phrase: str) -> None:
    with ui.row():
        with_phrase = ui.uploads("Clips with the phrase", key="with", help=FORMATS)
        without = ui.uploads("Clips without it", key="without", help=FORMATS)
        own = bool(with_phrase or without)
        offered = not own and all(map(catalogue.find, RECORDED))
        source = ui.choice("Clips", SOURCES, key="clips", label_visibility="collapsed") if offered else ""
    detector = ui.model("trigger") if use_bundled([phrase], own_sound=own) else None
    with ui.settings():
        decibels = ui.slider("Speech above the noise (dB)", -15, 30, -5, key="noise", step=5)
    if not detector and not hub_ready():
        return
    files = (with_phrase, without) if own else ()
    clips = ui.call(nlpviz.labelled_clips, phrase, *files, recorded=source == "recorded")
    if not (clean := ui.background("Scoring the clips", clips.errors, detector=detector)):
        return
    noisy = ui.background("Scoring them in noise", clips.errors, detector=detector, decibels=decibels)
    if not noisy:
        return
    threshold = threshold_for(clean.score_name, clean.score_range, clean.default)
    ui.show(clean, key="errors", other=noisy, threshold=threshold)
    k = clean.index(threshold)
    counts = {
        f"“{phrase}”, {curve.label}": f"{curve.missed[k]} of {curve.triggers} missed, {curve.false_alarms[k]} false"
        for curve in (clean, noisy)
    }
    ui.metrics(counts | {"Audio without it": f"{3600 * clean.hours:,.0f} s"})
