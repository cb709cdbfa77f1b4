"""One frame worked through, by the DFT as the textbook writes it."""

import nlpviz
from nlpviz import ui
from nlpviz.pages.clip_input import Clip, zoom
from nlpviz.pages.spectrogram.inputs import frame_settings

LONGEST_DFT = 4096  # samples; its time grows with their square, so a longer frame takes the FFT


def tab(clip: Clip) -> None:
    audio = clip.audio
    start, end = zoom(0.0, audio.duration) or (0.0, audio.duration)
    overview = ui.cached(nlpviz.spectrogram, audio, start=start, end=min(end, start + 2))
    loudest = min(round(float(overview.seconds[overview.decibels.max(axis=0).argmax()]), 2), audio.duration)
    with ui.settings():
        settings = frame_settings()
        second = ui.number("Frame at (s)", 0.0, audio.duration, loudest, key="at", step=0.05)
    end = round(second + 5 * settings["hop_ms"] / 1000, 6)
    fft = settings["window_ms"] * audio.rate / 1000 > LONGEST_DFT
    frames = ui.call(nlpviz.spectrogram, audio, **settings, start=second, end=end, fft=fft)
    ui.show(frames, "frames", key="frame")
