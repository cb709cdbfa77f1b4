"""MFCCs and pitch: the shape of each column, and the spacing of its stripes."""

import numpy as np

from nlpviz import ui
from nlpviz.pages.clip_input import Clip, show_with_sound
from nlpviz.pages.spectrogram.inputs import in_view, mel_bands


def tab(clip: Clip) -> None:
    with ui.settings():
        bands = mel_bands()
    linear = in_view(clip)
    mel, pitch = ui.call(linear.mel, bands), ui.call(linear.pitch)
    show_with_sound(clip.audio, mel, "features", key="features", mfcc=ui.call(mel.mfcc), pitch=pitch)
    voiced = pitch[np.isfinite(pitch)]
    median = f"The median pitch is {np.median(voiced):.0f} Hz." if len(voiced) else "No frame has a pitch."
    ui.note(
        f"{median} MFCCs keep the shape of each column, which tells vowels apart, and drop most of the pitch."
    )
