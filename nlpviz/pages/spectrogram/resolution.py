"""Time or frequency: one clip through a short and a long window."""

from nlpviz import ui
from nlpviz.pages.clip_input import Clip, show_with_sound
from nlpviz.pages.spectrogram.inputs import frequency_scale, in_view, window_length, window_shape


def tab(clip: Clip) -> None:
    with ui.settings():
        short_ms = window_length("Short window (ms)", 4, "short")
        long_ms = window_length("Long window (ms)", 64, "long")
        shape, scale = window_shape(), frequency_scale()
    short = in_view(clip, "The short window", window_ms=short_ms, hop_ms=1, window=shape)
    long = in_view(clip, "The long window", window_ms=long_ms, hop_ms=1, window=shape)
    show_with_sound(clip.audio, short, "compare", key="trade", other=long, scale=scale)
    ui.note(
        f"A window of {short_ms} ms gives bins {short.hertz[1]:.4g} Hz apart and {long_ms} ms gives bins "
        f"{long.hertz[1]:.4g} Hz apart. Length in seconds × spacing in Hz is always 1."
    )
    if long.stride > max(short_ms, long_ms) / 4:  # a frame is 1 ms on from the last
        ui.note(f"A column covers {long.stride:,} ms here. Zoom in to see which window is sharper in time.")
