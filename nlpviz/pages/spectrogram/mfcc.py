"""MFCCs and pitch: the shape of each column, and the spacing of its stripes."""

import numpy as np

from nlpviz import ui
from nlpviz.pages.clip_input import Clip, is_long, ready, show_with_sound
from nlpviz.pages.spectrogram.inputs import in_view, mel_bands, pooling
from nlpviz.speech.pitch import HIGH, LOW
from nlpviz.speech.traces import Floats


def tab(clip: Clip) -> None:
    with ui.settings():
        bands = mel_bands()
    linear = in_view(clip)
    mel, slow = ui.call(linear.mel, bands), is_long(clip.audio, linear.view)
    pitch = ready(ui.background("Finding the pitch", linear.pitch)) if slow else ui.call(linear.pitch)
    show_with_sound(clip.audio, mel, "features", key="features", mfcc=ui.call(mel.mfcc), pitch=pitch)
    ui.note(f"{_median(pitch)}{pooling(linear)}")


def _median(pitch: Floats) -> str:
    voiced = pitch[np.isfinite(pitch)]
    if not len(voiced):
        return f"No column has a pitch between {LOW} and {HIGH:,} Hz."
    share = f"{len(voiced):,} of the {len(pitch):,} columns"
    if len(voiced) < 0.05 * len(pitch):
        return f"Only {share} have a pitch, so their median of {np.median(voiced):.0f} Hz is weak evidence."
    return f"The median pitch is {np.median(voiced):.0f} Hz, in the {share} that have one."
