"""The tabs of the spectrogram page."""

from dataclasses import replace
from typing import Any

import numpy as np

from nlpviz import ui
from nlpviz.draw import theme
from nlpviz.pages.clip_input import Clip, clock, in_view, show_sound
from nlpviz.speech.figures import spectra
from nlpviz.speech.figures.timeline import COLUMNS, SOUND_SECONDS, View, stack
from nlpviz.speech.fourier import WINDOWS, keep_region, one_frame, spectrogram
from nlpviz.speech.mel import mel_filters, mel_spectrogram, mfcc, through_mel
from nlpviz.speech.pitch import pitch
from nlpviz.speech.traces import Spectrogram

LENGTHS = (2, 4, 8, 16, 25, 32, 64, 128, 256)  # ms
REBUILT_SECONDS = 8


def _length(label: str = "Window length (ms)", default: int = 25, key: str = "window") -> int:
    return ui.scale(label, LENGTHS, default, key=key)


def _shape() -> str:
    return ui.select("Window shape", {name: name.capitalize() for name in WINDOWS}, key="shape")


def _options() -> dict[str, Any]:
    with ui.settings():
        length = _length()
        return {
            "window_ms": length,
            "hop_ms": ui.scale("Hop (ms)", (1, 2, 5, 10, 20, 50), 5, key="hop"),
            "window": _shape(),
        }


def _scale() -> str:
    with ui.settings():
        return ui.choice("Frequency scale", list(spectra.SCALES), key="scale")


def _bands() -> int:
    with ui.settings():
        return ui.scale("Mel bands", (8, 13, 20, 40, 64, 80), 40, key="bands")


def _seen(clip: Clip, **options: Any) -> tuple[Spectrogram, View, View]:
    """The spectrogram of the stretch in view, that stretch, and the whole."""
    whole = 0.0, clip.audio.duration
    start, end = in_view(whole)
    return spectrogram(clip.audio, start=start, end=end, max_columns=COLUMNS, **options), (start, end), whole


def _which(clip: Clip, heard: Spectrogram) -> str:
    thinned = f" One frame in {heard.stride:,} is drawn; zoom in for all." if heard.stride > 1 else ""
    return f"{clip.title}, {clock(clip.audio.duration)} at {clip.audio.rate:,} Hz.{thinned}"


def _call(options: dict[str, Any]) -> str:
    return f"nlpviz.spectrogram(audio, {', '.join(f'{name}={value!r}' for name, value in options.items())})"


def picture(clip: Clip) -> None:
    options, scale = _options(), _scale()
    heard, view, whole = _seen(clip, **options)
    rows = [spectra.waveform_row(clip.audio, view), spectra.spectrogram_row(heard, scale)]
    show_sound(stack(rows, view, alt="The clip's waveform over its spectrogram."), clip.audio, limits=whole)
    ui.note(f"{_which(clip, heard)} Drag to zoom, click to seek, space to play.")
    ui.python(f"{clip.python}nlpviz.plot({_call(options)}, scale={scale!r})")


def frame(clip: Clip) -> None:
    options, audio = _options(), clip.audio
    start, end = in_view((0.0, audio.duration))
    overview = spectrogram(audio, start=start, end=min(end, start + 2))
    loudest = round(float(overview.seconds[overview.decibels.max(axis=0).argmax()]), 2)
    with ui.settings():
        second = ui.number(
            "Frame at (s)", 0.0, audio.duration, min(loudest, audio.duration), key="at", step=0.05
        )
    hop, half = options["hop_ms"] / 1000, options["window_ms"] / 2000
    heard = spectrogram(audio, start=second, end=second + 5 * hop, **options)
    window = {"window_ms": options["window_ms"], "window": options["window"]}
    columns = [one_frame(audio, float(t), **window) for t in heard.seconds]
    view = max(0.0, float(heard.seconds[0]) - half - hop), float(heard.seconds[-1]) + half + hop
    ui.show(spectra.frame_stepper(audio, heard, columns, view), key="frame")
    ui.python(
        f"{clip.python}from nlpviz.speech.fourier import one_frame\n\n"
        f"nlpviz.plot(one_frame(audio, {second}, window_ms={window['window_ms']}, window={window['window']!r}))"
    )


def trade_off(clip: Clip) -> None:
    with ui.settings():
        lengths = _length("Short window (ms)", 4, "short"), _length("Long window (ms)", 64, "long")
        shape = _shape()
    scale, rows, facts = _scale(), [], []
    for length in lengths:
        heard, view, whole = _seen(clip, window_ms=length, hop_ms=1, window=shape)
        rows.append(replace(spectra.spectrogram_row(heard, scale), title=f"{length} ms window (Hz)"))
        facts.append(f"{length} ms gives bins {heard.hertz[1]:.0f} Hz apart")
    show_sound(
        stack(rows, view, alt="One clip through a short and a long window."),
        clip.audio,
        key="trade",
        limits=whole,
    )
    ui.note(
        f"A window of {' and '.join(facts)}. Length × spacing is always 1: what is sharp in time is "
        "blurred in frequency."
    )
    ui.python(f"{clip.python}nlpviz.plot({_call({'window_ms': lengths[1], 'hop_ms': 1, 'window': shape})})")


def mel(clip: Clip) -> None:
    bands, options = _bands(), _options()
    heard, view, whole = _seen(clip, **options)
    start, end = view[0], min(view[1], view[0] + REBUILT_SECONDS)
    rows = [
        replace(spectra.spectrogram_row(heard, "linear", 2), title=f"{len(heard.hertz)} bins (Hz)"),
        replace(
            spectra.spectrogram_row(mel_spectrogram(heard, bands), "mel", 2), title=f"{bands} bands (Hz)"
        ),
    ]
    figure = stack(rows, view, alt="The spectrogram, and the mel spectrogram made from it.")
    show_sound(
        figure, clip.audio, key="mel", limits=whole, versions=ui.cached(_rebuilt, clip, start, end, bands)
    )
    part = f" ({clock(start)} to {clock(end)})" if end < view[1] else ""
    ui.note(f"Hear what the bands lost{part}. Each band sums the bins under one of the triangles below.")
    ui.show(spectra.filters_figure(mel_filters(heard.hertz, bands)), key="filters")
    ui.python(
        f"{clip.python}from nlpviz.speech.mel import through_mel\n\nnlpviz.plot(through_mel(audio, {bands}))"
    )


def _rebuilt(clip: Clip, start: float, end: float, bands: int) -> list[Any]:
    part = clip.audio.between(start, end)
    return [
        ("Rebuilt from the bands", through_mel(part, bands), start),
        ("With the true phase", through_mel(part, bands, keep_phase=True), start),
    ]


def features(clip: Clip) -> None:
    bands = _bands()
    heard, view, whole = _seen(clip)
    in_mel, voice = mel_spectrogram(heard, bands), pitch(clip.audio, heard.seconds)
    rows = [
        spectra.spectrogram_row(in_mel, "mel", 2),
        spectra.cepstrum_row(mfcc(in_mel)),
        spectra.pitch_row(voice, 1.6),
    ]
    show_sound(
        stack(rows, view, alt="The mel spectrogram, its MFCCs and the pitch."),
        clip.audio,
        key="features",
        limits=whole,
    )
    voiced = voice.hertz[np.isfinite(voice.hertz)]
    median = f"The median pitch is {np.median(voiced):.0f} Hz." if len(voiced) else "No frame has a pitch."
    ui.note(
        f"{median} MFCCs keep the shape of each column, which tells vowels apart, and drop most of the pitch."
    )
    ui.python(
        f"{clip.python}from nlpviz.speech.mel import mel_spectrogram, mfcc\n\n"
        f"nlpviz.plot(mfcc(mel_spectrogram(nlpviz.spectrogram(audio), {bands})))"
    )


def region(clip: Clip) -> None:
    scale, audio = _scale(), clip.audio
    heard, view, whole = _seen(clip)
    up, down = spectra.SCALES[scale]
    top = audio.rate // 2
    with ui.settings():
        t0 = ui.number(
            "From (s)", 0.0, whole[1], round(0.95 * view[0] + 0.05 * view[1], 2), key="from", step=0.1
        )
        t1 = ui.number(
            "To (s)", 0.0, whole[1], min(whole[1], round((view[0] + view[1]) / 2, 2)), key="to", step=0.1
        )
        f0 = ui.number("Lowest (Hz)", 0, top, min(300, top), key="lowest", step=100)
        f1 = ui.number("Highest (Hz)", 0, top, min(3400, top), key="highest", step=100)
    (t0, t1), (f0, f1) = sorted((t0, t1)), sorted((f0, f1))
    t1 = min(t1, t0 + SOUND_SECONDS)

    def select(box: list[float]) -> None:
        low, high = sorted(round(float(f)) for f in down(np.array(box[2:])))
        ui.remember(
            **{"from": round(min(box[:2]), 3), "to": round(max(box[:2]), 3), "lowest": low, "highest": high}
        )

    y0, y1 = up(np.array([f0, f1], float))
    box = {"type": "rect", "x0": t0, "x1": t1, "y0": y0, "y1": y1, "line": {"color": theme.SKY, "width": 3}}
    row = spectra.spectrogram_row(heard, scale)
    row = replace(row, axis={**row.axis, "fixedrange": False})
    figure = stack(
        [row],
        view,
        alt="The spectrogram, with a box round the chosen region.",
        shapes=[box],
        dragmode="select",
    )
    kept = ui.cached(keep_region, audio, (t0, t1), (f0, f1))
    show_sound(
        figure, audio, key="region", limits=whole, versions=[("Only the region", kept, t0)], on_region=select
    )
    ui.note(
        f"Drag a box, then play it: {clock(t0)} to {clock(t1)}, {f0:,} to {f1:,} Hz. A region lasts "
        f"up to {SOUND_SECONDS} s."
    )
    ui.python(
        f"{clip.python}from nlpviz.speech.fourier import keep_region\n\n"
        f"nlpviz.plot(keep_region(audio, ({t0}, {t1}), ({f0}, {f1})))"
    )
