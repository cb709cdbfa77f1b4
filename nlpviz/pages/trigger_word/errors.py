"""Misses against false alarms on labelled clips, with and without noise."""

from collections.abc import Sequence

import nlpviz
from nlpviz import ui
from nlpviz.io import catalogue
from nlpviz.io.files import Upload
from nlpviz.pages.clip_input import FORMATS
from nlpviz.pages.trigger_word.inputs import hub_ready, threshold_for, use_bundled

RECORDED = ("audio/wakewords", "audio/librispeech_test_other")
SOURCES = {"synthetic": "Synthetic clips", "recorded": "Real recordings"}


def tab(phrases: Sequence[str]) -> None:
    with ui.settings():
        phrase = ui.select("Phrase", phrases, key="tested") if len(phrases) > 1 else phrases[0]
    with ui.row():
        with_phrase = _clips("Clips with the phrase", "Say it", "with")
        without = _clips("Clips without it", "Say other words", "without")
        own = bool(with_phrase or without)
        offered = not own and all(map(catalogue.find, RECORDED))
        source = ui.choice("Clips", SOURCES, key="clips", label_visibility="collapsed") if offered else ""
    slots = {"with": with_phrase, "without": without}
    sounds = [ui.read(nlpviz.read_clips, files, key=key) for key, files in slots.items() if files]
    if len(sounds) == 1:
        ui.ask(f"The test also needs clips that {'do not hold' if with_phrase else 'hold'} “{phrase}”.")
        return
    detector = ui.model("trigger") if use_bundled([phrase], own_sound=own) else None
    with ui.settings():
        decibels = ui.slider("Speech above the noise (dB)", -15, 30, -5, key="noise", step=5)
    if not detector and not hub_ready([phrase]):
        return
    clips = ui.call(nlpviz.labelled_clips, phrase, *sounds, recorded=source == "recorded")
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
    if not clean.false_alarms[k] and clean.hours < 1:  # the "rule of three" gives a 95% bound
        ui.note(
            "No false alarm in so little sound is weak evidence: "
            f"the rate could still be {3 / clean.hours:,.0f} an hour."
        )


def _clips(upload: str, record: str, key: str) -> list[Upload]:
    files = ui.uploads(upload, key=key, help=f"{FORMATS} Each upload or recording adds a clip.")
    ui.recording(record, key=key, add=True)
    return files
