"""Misses against false alarms on labelled clips, with and without noise."""

from collections.abc import Sequence

import nlpviz
from nlpviz import InputError, ui
from nlpviz.io import catalogue
from nlpviz.io.files import Upload
from nlpviz.pages.clip_input import FORMATS
from nlpviz.pages.trigger_word.inputs import hub_ready, threshold_for, use_bundled

RECORDED = ("audio/wakewords", "audio/librispeech_test_other")
SOURCES = {"synthetic": "Examples or uploads", "recorded": "Real recordings", "typed": "Typed scores"}


def tab(phrases: Sequence[str]) -> None:
    offered = [name for name in SOURCES if name != "recorded" or all(map(catalogue.find, RECORDED))]
    with ui.settings():
        source = ui.select("Test on", {name: SOURCES[name] for name in offered}, key="clips")
    if source == "typed":
        _typed_scores()
        return
    with ui.settings():
        phrase = ui.select("Phrase", phrases, key="tested") if len(phrases) > 1 else phrases[0]
    with ui.row():
        with_phrase = _clips("Clips with the phrase", "Say it", "with")
        without = _clips("Clips without it", "Say other words", "without")
    own = bool(with_phrase or without)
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
    clips = ui.call(nlpviz.labelled_clips, phrase, *sounds, recorded=source == "recorded" and not own)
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


def _typed_scores() -> None:
    with ui.row():
        with_phrase = ui.text(
            "Scores of clips with the phrase", "0.95, 0.85, 0.7, 0.55, 0.35", key="scores-with"
        )
        without = ui.text("Scores of clips without it", "0.8, 0.6, 0.4, 0.2, 0.1", key="scores-without")
    try:
        scores = [
            [float(score) for score in typed.replace(",", " ").split()] for typed in (with_phrase, without)
        ]
    except ValueError:
        raise InputError("Write the scores as numbers with commas between, such as 0.9, 0.45.") from None
    curve = ui.call(nlpviz.error_curve, *scores)
    threshold = threshold_for(curve.score_name, curve.score_range, curve.default)
    ui.show(curve, key="errors", threshold=threshold, height=270)
    k = curve.index(threshold)
    ui.metrics(
        {
            "Threshold": f"{threshold:.2f}",
            "False alarms": int(curve.false_alarms[k]),
            "Miss rate": f"{curve.missed[k]} / {curve.triggers} = {curve.missed[k] / curve.triggers:.2f}",
        }
    )


def _clips(upload: str, record: str, key: str) -> list[Upload]:
    files = ui.uploads(upload, key=key, help=f"{FORMATS} Each upload or recording adds a clip.")
    ui.recording(record, key=key, add=True)
    return files
