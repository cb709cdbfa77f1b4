"""The settings that the tabs share, and the spectrogram of the stretch in view."""

from typing import Any

from nlpviz import ui
from nlpviz.pages import clip_input
from nlpviz.pages.clip_input import Clip, zoom
from nlpviz.speech.figures.spectra import SCALES
from nlpviz.speech.spectrograms import Spectrogram
from nlpviz.textbook.fourier import WINDOWS


def window_length(label: str = "Window length (ms)", default: int = 25, key: str = "window") -> int:
    return ui.scale(label, (2, 4, 8, 16, 25, 32, 64, 128, 256), default, key=key)


def window_shape() -> str:
    return ui.select("Window shape", {name: name.capitalize() for name in WINDOWS}, key="shape")


def frame_settings() -> dict[str, Any]:
    length, hop = window_length(), ui.scale("Hop (ms)", (1, 2, 5, 10, 20, 50), 5, key="hop")
    return {"window_ms": length, "hop_ms": hop, "window": window_shape()}


def frequency_scale() -> str:
    return ui.choice("Frequency scale", list(SCALES), key="scale")


def mel_bands() -> int:
    return ui.scale("Mel bands", (8, 13, 20, 40, 64, 80), 40, key="bands")


def in_view(clip: Clip, label: str = "Drawing the clip", **settings: Any) -> Spectrogram:
    return clip_input.in_view(clip.audio, zoom(0.0, clip.audio.duration), label, **settings)


def pooling(spectrogram: Spectrogram) -> str:
    """A sentence for a stretch with more frames than pixels."""
    if spectrogram.stride == 1 or spectrogram.stride * spectrogram.hop < len(spectrogram.window):
        return ""
    return f" A column shows the loudest values of {spectrogram.stride:,} frames; zoom in for single frames."
