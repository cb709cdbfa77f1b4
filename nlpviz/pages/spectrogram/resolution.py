"""Time or frequency: one clip through a short and a long window."""

from nlpviz import ui
from nlpviz.pages.clip_input import Clip, show_with_sound
from nlpviz.pages.spectrogram.inputs import frequency_scale, in_view, window_length, window_shape


def tab(clip: Clip) -> None:
    with ui.settings():
        lengths = (
            window_length("Short window (ms)", 4, "short"),
            window_length("Long window (ms)", 64, "long"),
        )
        shape, scale = window_shape(), frequency_scale()
    short, long = (in_view(clip, window_ms=length, hop_ms=1, window=shape) for length in lengths)
    show_with_sound(clip.audio, short, "compare", key="trade", other=long, scale=scale)
    ui.note(
        f"A window of {lengths[0]} ms gives bins {short.hertz[1]:.0f} Hz apart and {lengths[1]} ms gives bins "
        f"{long.hertz[1]:.0f} Hz apart. Length × spacing is always 1: what is sharp in time is blurred in frequency."
    )
