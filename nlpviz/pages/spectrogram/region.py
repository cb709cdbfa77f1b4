"""A box of time and frequency, to hear alone."""

import numpy as np

import nlpviz
from nlpviz import ui
from nlpviz.pages.clip_input import Clip, backdrop, show_with_sound, zoom
from nlpviz.pages.spectrogram.inputs import frequency_scale
from nlpviz.speech.figures.spectra import SCALES
from nlpviz.speech.figures.timeline import SOUND_SECONDS, clock


def tab(clip: Clip) -> None:
    audio, last, top = clip.audio, clip.audio.duration, clip.audio.rate // 2
    view = zoom(0.0, last)
    start, end = view or (0.0, last)
    with ui.settings():
        scale = frequency_scale()
        t0 = ui.number("From (s)", 0.0, last, round(0.95 * start + 0.05 * end, 2), key="from", step=0.1)
        t1 = ui.number("To (s)", 0.0, last, min(last, round((start + end) / 2, 2)), key="to", step=0.1)
        f0 = ui.number("Lowest (Hz)", 0, top, min(300, top), key="lowest", step=100)
        f1 = ui.number("Highest (Hz)", 0, top, min(3400, top), key="highest", step=100)
    (t0, t1), (f0, f1) = sorted((t0, t1)), sorted((f0, f1))
    t1 = min(t1, t0 + SOUND_SECONDS)

    def select(seconds: list[float], heights: list[float]) -> None:
        _, to_hertz = SCALES[scale]
        low, high = sorted(round(float(f)) for f in to_hertz(np.array(heights)))
        ui.remember(**{"from": round(min(seconds), 3)}, to=round(max(seconds), 3), lowest=low, highest=high)

    region = ui.call(nlpviz.keep_region, audio, (t0, t1), (f0, f1))
    show_with_sound(
        audio, region, key="region", on_region=select, scale=scale, view=view, backdrop=backdrop(audio, view)
    )
    ui.note(
        f"The box: {clock(t0)} to {clock(t1)}, {f0:,} to {f1:,} Hz. A region lasts up to {SOUND_SECONDS} s."
    )
