"""The waveform over its spectrogram."""

from nlpviz import ui
from nlpviz.pages.clip_input import Clip, show_with_sound
from nlpviz.pages.spectrogram.inputs import frame_settings, frequency_scale, in_view
from nlpviz.speech.figures.timeline import clock


def tab(clip: Clip) -> None:
    with ui.settings():
        settings, scale = frame_settings(), frequency_scale()
    spectrogram = in_view(clip, **settings)
    show_with_sound(clip.audio, spectrogram, scale=scale)
    facts = f"{clip.title}, {clock(clip.audio.duration)} at {clip.audio.rate:,} Hz."
    if spectrogram.stride > 1:
        facts += f" One frame in {spectrogram.stride:,} is drawn; zoom in for all."
    ui.note(f"{facts} Drag to zoom, click to seek, space to play.")
