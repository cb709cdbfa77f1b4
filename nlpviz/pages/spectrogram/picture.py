"""The waveform over its spectrogram."""

from nlpviz import ui
from nlpviz.pages.clip_input import Clip, show_with_sound
from nlpviz.pages.spectrogram.inputs import frame_settings, frequency_scale, in_view, pooling
from nlpviz.speech.figures.timeline import clock


def tab(clip: Clip) -> None:
    with ui.settings():
        settings, scale = frame_settings(), frequency_scale()
    spectrogram = in_view(clip, **settings)
    show_with_sound(clip.audio, spectrogram, scale=scale)
    facts = f"{clip.title}, {clock(clip.audio.duration)} at {clip.audio.rate:,} Hz."
    ui.note(f"{facts}{pooling(spectrogram)} Drag to zoom, click to seek, space to play.")
