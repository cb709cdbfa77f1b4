"""The mel bands, their filters, and the sound that is left in them."""

import numpy as np

import nlpviz
from nlpviz import ui
from nlpviz.pages.clip_input import Clip, show_with_sound
from nlpviz.pages.spectrogram.inputs import frame_settings, in_view, mel_bands, pooling
from nlpviz.speech.figures.timeline import clock
from nlpviz.speech.spectrograms import MelSpectrogram
from nlpviz.textbook.mel import to_mel

REBUILT_SECONDS = 8


def tab(clip: Clip) -> None:
    with ui.settings():
        draw = ui.choice("Draw", {"sound": "Sound", "triangles": "Triangles"}, key="draw")
        bands, settings = mel_bands(), frame_settings()
        b = ui.number("Work out band", 1, bands, bands // 2, key="band")
    linear = in_view(clip, **settings)
    mel = ui.call(linear.mel, bands)
    if draw == "sound":
        _sound(clip, mel)
    if empty := int((mel.filters.max(axis=1) == 0).sum()):
        ui.note(f"{empty} of the {bands} bands fall between two bins, and stay dark: choose a longer window.")
    ui.show(mel, "filters", key="filters", band=b, height=190 if draw == "sound" else 320)
    top, peak = to_mel(np.array([linear.hertz[-1], mel.hertz[b - 1]]))
    ui.note(
        f"{linear.hertz[-1]:,.0f} Hz is {top:,.0f} mel. So band {b} of {bands}, the thick one, has its peak at "
        f"{top:,.0f} × {b} / {bands + 1} = {peak:,.1f} mel, which is {mel.hertz[b - 1]:,.0f} Hz."
    )


def _sound(clip: Clip, mel: MelSpectrogram) -> None:
    bands, (start, end) = len(mel.hertz), mel.linear.view
    last = min(end, start + REBUILT_SECONDS)
    part = ui.call(clip.audio.between, start, last)
    sounds = {
        "Rebuilt from the bands": ui.call(nlpviz.rebuild_from_mel, part, bands),
        "With the true phase": ui.call(nlpviz.rebuild_from_mel, part, bands, keep_phase=True),
    }
    show_with_sound(clip.audio, mel, key="mel", sounds=sounds)
    which = f" ({clock(start)} to {clock(last)})" if last < end else ""
    ui.note(
        f"The buttons play what is left of the sound{which}. "
        f"Scroll down to see each band as a triangle.{pooling(mel.linear)}"
    )
