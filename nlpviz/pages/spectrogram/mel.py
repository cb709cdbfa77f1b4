"""The mel bands, their filters, and the sound that is left in them."""

import nlpviz
from nlpviz import ui
from nlpviz.pages.clip_input import Clip, show_with_sound
from nlpviz.pages.spectrogram.inputs import frame_settings, in_view, mel_bands, pooling
from nlpviz.speech.figures.timeline import clock

REBUILT_SECONDS = 8


def tab(clip: Clip) -> None:
    with ui.settings():
        bands, settings = mel_bands(), frame_settings()
    linear = in_view(clip, **settings)
    mel, (start, end) = ui.call(linear.mel, bands), linear.view
    last = min(end, start + REBUILT_SECONDS)
    part = ui.call(clip.audio.between, start, last)
    sounds = {
        "Rebuilt from the bands": ui.call(nlpviz.rebuild_from_mel, part, bands),
        "With the true phase": ui.call(nlpviz.rebuild_from_mel, part, bands, keep_phase=True),
    }
    show_with_sound(clip.audio, mel, key="mel", sounds=sounds)
    which = f" ({clock(start)} to {clock(last)})" if last < end else ""
    ui.note(
        f"Hear what the bands lost{which}. Each band sums the bins under one of the triangles below.{pooling(linear)}"
    )
    if empty := int((mel.filters.max(axis=1) == 0).sum()):
        ui.note(f"{empty} of the {bands} bands fall between two bins, and stay dark: choose a longer window.")
    ui.show(mel, "filters", key="filters")
