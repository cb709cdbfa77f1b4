"""Waveforms, spectrograms, mel bands and what is made of them, and one frame worked through."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import plotly.graph_objects as go

from nlpviz.draw import Panels, Scripted, Stepper, chart, theme
from nlpviz.draw.plot import draws
from nlpviz.speech import spectrograms
from nlpviz.speech.fft import frames
from nlpviz.speech.figures.timeline import (
    COLUMNS,
    PLAYHEAD,
    Row,
    curve,
    highest,
    picture,
    stack,
    with_playhead,
)
from nlpviz.speech.spectrograms import MelSpectrogram, Region, Spectrogram
from nlpviz.speech.traces import Audio, Floats, View
from nlpviz.textbook.fourier import SILENCE
from nlpviz.textbook.mel import to_hertz, to_mel

# A scale turns hertz into height on the page, and back.
SCALES: dict[str, tuple[Callable[[Floats], Floats], Callable[[Floats], Floats]]] = {
    "linear": (np.asarray, np.asarray),
    "log": (lambda hertz: np.log10(np.maximum(hertz, 50)), lambda height: 10**height),
    "mel": (to_mel, to_hertz),
}
MARKS = {"log": (100, 300, 1000, 3000, 10_000), "mel": (400, 1000, 2000, 4000, 7000, 15_000)}
LOUD, QUIET = -10, -100  # dB: the ends of the colour scale, the same for every clip
FAINT = -65  # dB
FRAMES = 6  # that are worked through


def waveform_row(audio: Audio, view: View) -> Row:
    """Close up, the samples; from afar, the lowest and highest in each column."""
    part = audio.between(*view)
    if part.count <= 4 * COLUMNS:
        y, dx, name = part.samples, 1 / audio.rate, "amplitude"
    else:
        step, name = part.count // COLUMNS, "lowest and highest amplitude"
        y = part.extremes(step).ravel()
        dx = step / 2 / audio.rate
    top = 1.05 * max(float(np.abs(y).max(initial=0)), 1e-3)
    tick = float(f"{0.6 * top:.1g}")
    axis = {"range": [-top, top], "tickvals": [-tick, tick]}
    return Row([curve(name, y, theme.BLUE, 1, x0=view[0], dx=dx)], "Signal", 1, axis)


def spectrogram_row(
    spectrogram: Spectrogram | MelSpectrogram,
    scale: str = "linear",
    share: float = 4,
    title: str = "",
    *,
    pixels: int = 215,
) -> Row:
    """`pixels` is the least height that the row will get. With more rows than that, the browser would drop some."""
    up, down = SCALES[scale]
    view = float(spectrogram.seconds[0]), float(spectrogram.seconds[-1])
    decibels, seconds = highest(spectrogram.decibels, spectrogram.seconds, view)
    # Rows are evenly spaced on the page. Each takes the loudest bin that it covers, or the nearest.
    own = up(spectrogram.hertz)
    even = len(own) <= pixels and np.allclose(np.diff(own), own[1] - own[0])
    heights = own if even else np.linspace(own[0], own[-1], pixels)
    dy = float(heights[1] - heights[0])
    lowest = np.searchsorted((spectrogram.hertz[1:] + spectrogram.hertz[:-1]) / 2, down(heights - dy / 4))
    z = np.maximum.reduceat(decibels, lowest, axis=0).round().clip(-128, 127).astype(np.int8)
    bar = {"ticksuffix": " dB", "tickvals": [-80, -55, -30] if share >= 2 else [-80, -30]}
    style = {"zmin": QUIET, "zmax": LOUD, "colorscale": theme.ENERGY, "colorbar": bar}
    names = [f"{f:.0f} Hz" for f in down(heights)]
    traces = [picture(z, seconds, names, "level", "dB", y0=float(heights[0]), dy=dy, **style)]
    axis = {"range": [heights[0] - dy / 2, heights[-1] + dy / 2], "nticks": 6, "tickformat": "~s"}
    if scale != "linear":
        marks = np.array(MARKS[scale][:: 1 if share >= 2.5 else 2], float)
        labels = [f"{f / 1000:g}k" if f >= 1000 else f"{f:g}" for f in marks]
        axis |= {"tickvals": up(marks), "ticktext": labels}
    return Row(traces, title or ("Frequency (Hz)" if share >= 2.5 else "Hz"), share, axis)


def clip_row(
    audio: Audio,
    view: View,
    share: float,
    scale: str = "mel",
    *,
    pixels: int,
    backdrop: Spectrogram | None = None,
) -> Row:
    """The spectrogram of the stretch in view, to stand beside what a model makes of it.

    That of a long stretch takes seconds, so a page makes it ahead and passes it as `backdrop`.
    """
    backdrop = backdrop or spectrograms.spectrogram(audio, start=view[0], end=view[1], max_columns=COLUMNS)
    return spectrogram_row(backdrop, scale, share, pixels=pixels)


def _over_clip(
    rows: Sequence[Row], spectrogram: Spectrogram, playhead: float | None, alt: str, **more: Any
) -> Scripted:
    audio, figure = spectrogram.audio, stack(rows, spectrogram.view, alt=alt)
    return with_playhead(figure, audio, playhead, limits=(0.0, audio.duration), **more)


@draws(Audio, picks=PLAYHEAD)
def audio_figure(audio: Audio, playhead: float | None = None) -> Scripted:
    view = 0.0, audio.duration
    figure = stack([waveform_row(audio, view)], view, alt="A waveform.", height=220)
    return with_playhead(figure, audio, playhead)


@draws(Spectrogram, picks=PLAYHEAD)
def spectrogram_figure(
    spectrogram: Spectrogram, scale: str = "linear", playhead: float | None = None
) -> Scripted:
    rows = [waveform_row(spectrogram.audio, spectrogram.view), spectrogram_row(spectrogram, scale)]
    return _over_clip(rows, spectrogram, playhead, "The clip's waveform over its spectrogram.")


@draws(Spectrogram, "compare", picks=PLAYHEAD)
def windows_figure(
    spectrogram: Spectrogram, other: Spectrogram, scale: str = "linear", playhead: float | None = None
) -> Scripted:
    rows = [
        spectrogram_row(each, scale, title=f"{1000 / each.hertz[1]:.0f} ms window (Hz)", pixels=135)
        for each in (spectrogram, other)
    ]
    return _over_clip(rows, spectrogram, playhead, "One clip through a short and a long window.")


@draws(MelSpectrogram, picks=PLAYHEAD)
def mel_figure(
    mel: MelSpectrogram, sounds: Mapping[str, Audio] | None = None, playhead: float | None = None
) -> Scripted:
    """Each of `sounds` gets a button, and plays from the start of the view."""
    rows = [
        spectrogram_row(mel.linear, "linear", 2, f"{len(mel.linear.hertz)} bins (Hz)", pixels=135),
        spectrogram_row(mel, "mel", 2, f"{len(mel.hertz)} bands (Hz)", pixels=135),
    ]
    versions = [(label, sound, mel.linear.view[0]) for label, sound in (sounds or {}).items()]
    alt = "The spectrogram, and the mel spectrogram made from it."
    return _over_clip(rows, mel.linear, playhead, alt, versions=versions)


@draws(MelSpectrogram, "filters")
def filters_figure(mel: MelSpectrogram, band: int | None = None, height: int = 190) -> go.Figure:
    """The triangle of `band`, which counts from 1, is drawn thicker."""
    curves, hertz = [], mel.linear.hertz
    for i, weights in enumerate(mel.filters):
        near = np.convolve(weights, np.ones(3))[1:-1] > 0  # the triangle, and a zero on each side
        width = 4 if i + 1 == band else 1.5
        curves.append(curve(f"band {i + 1}", weights[near], theme.CATEGORIES[i % 2], width, x=hertz[near]))
    alt = f"{len(curves)} triangular filters, narrow at low frequencies and wide at high ones."
    return chart(*curves, alt=alt, x="Frequency (Hz)", y="Weight", height=height, showlegend=False)


@draws(MelSpectrogram, "features", picks=PLAYHEAD)
def features_figure(
    mel: MelSpectrogram, mfcc: Floats, pitch: Floats, playhead: float | None = None
) -> Scripted:
    z = mfcc[1:].astype(np.float32)  # coefficient 0 is only the loudness, and would swamp the scale
    names, bar = [f"c{i}" for i in range(1, len(mfcc))], {"ticksuffix": " dB", "tickvals": [-40, 0, 40]}
    style = {"zmin": -60, "zmax": 60, "colorscale": theme.DIVERGING, "colorbar": bar}
    dots = {"type": "scatter", "mode": "markers", "name": "pitch", "marker": {"size": 5, "color": theme.BLUE}}
    hover = {"hoverinfo": None, "hovertemplate": "%{y:.0f} Hz<extra></extra>"}
    axis = {"range": [50, 50 + max(250, float(np.nan_to_num(pitch).max()))], "showgrid": True}
    rows = [
        spectrogram_row(mel, "mel", 2, pixels=90),
        Row([picture(z, mel.seconds, names, "coefficient", "dB", y0=1, **style)], "MFCC", 2),
        Row([dots | hover | {"x": mel.seconds, "y": pitch}], "Pitch (Hz)", 1.6, axis),
    ]
    return _over_clip(rows, mel.linear, playhead, "The mel spectrogram, its MFCCs and the pitch.")


@draws(Region, picks=PLAYHEAD)
def region_figure(
    region: Region,
    scale: str = "linear",
    view: View | None = None,
    playhead: float | None = None,
    backdrop: Spectrogram | None = None,
) -> Scripted:
    """A drag reports another box, in seconds and in heights of the scale."""
    whole, (up, _) = (0.0, region.audio.duration), SCALES[scale]
    (t0, t1), (y0, y1) = region.seconds, up(np.array(region.hertz, float))
    box = {"type": "rect", "x0": t0, "x1": t1, "y0": y0, "y1": y1, "line": {"color": theme.SKY, "width": 3}}
    row = clip_row(region.audio, view or whole, 4, scale, pixels=260, backdrop=backdrop)
    row = replace(row, axis={**row.axis, "fixedrange": False})
    alt = "The spectrogram, with a box round the chosen region."
    figure = stack([row], view or whole, alt=alt, shapes=[box], dragmode="select")
    versions = [("Only the region", region.sound, t0)]
    return with_playhead(figure, region.audio, playhead, limits=whole, versions=versions)


@draws(Spectrogram, "frames")
def frame_stepper(spectrogram: Spectrogram) -> Stepper:
    """The first frame in five stages, and then each of the next few in one."""
    spectrogram = replace(
        spectrogram, decibels=spectrogram.decibels[:, :FRAMES], seconds=spectrogram.seconds[:FRAMES]
    )
    N, rate, seconds = len(spectrogram.window), spectrogram.audio.rate, spectrogram.seconds.tolist()
    centres = np.round(spectrogram.seconds * rate).astype(int)
    first = max(centres[0] - N, 0)
    x = frames(spectrogram.audio.cut(first, centres[-1] + N), centres - first, N)
    peak, top = int(spectrogram.decibels[:, 0].argmax()), float(np.abs(x).max()) or 1
    level = spectrogram.decibels[peak, 0]
    strongest = f"The strongest is k = {peak}, {spectrogram.hertz[peak]:.0f} Hz, at {level:z.0f} dB."
    if level < FAINT:
        strongest = "The frame is silent." if level <= SILENCE + 1 else f"{strongest} That is nearly silence."
    captions = [
        f"Cut out one frame x[n]: {N} samples, {1000 * N / rate:.0f} ms round {seconds[0]:.2f} s.",
        "Take the window w[n]. If the frame began and ended abruptly, its edges would smear over all frequencies.",
        "Multiply them, sample by sample: w[n] x[n].",
        f"Transform: {len(spectrogram.hertz)} bins, {spectrogram.hertz[1]:.1f} Hz apart. {strongest}",
        "Stand the spectrum on end and turn its decibels into colour: one column of the picture.",
        *(f"Hop on to {second:.3f} s, and do it again." for second in seconds[1:]),
    ]
    half, hop = N / rate / 2, spectrogram.hop / rate
    view = max(0.0, seconds[0] - half - hop), seconds[-1] + half + hop
    wave = waveform_row(spectrogram.audio, view)
    whole = spectrogram_row(spectrogram, "linear", 2.2, "Frequency (Hz)", pixels=185)
    image, steps = whole.traces[0], []
    colours = {"fillcolor": theme.fade(theme.ORANGE, 0.25), "line": {"color": theme.ORANGE}}
    for step in range(len(captions)):
        stage, t = min(step, 4), max(step - 4, 0)
        so_far = image | {"z": image["z"][:, : t + 1], "showscale": False}
        columns = replace(whole, traces=[so_far if stage == 4 else {"type": "scatter", "x": [], "y": []}])
        edges = {"x0": seconds[t] - half, "x1": seconds[t] + half, "yref": "y2 domain", "y0": 0, "y1": 1}
        box = {"type": "rect", **edges, **colours}
        left = stack([wave, columns], view, alt="The waveform, and the columns so far.", shapes=[box])
        steps.append(Panels([left, _working(spectrogram, x[t], t, stage, top)], widths=[1.1, 1]))
    return Stepper(steps, captions, start=4, seconds=0.7)


def _working(spectrogram: Spectrogram, x: Floats, t: int, stage: int, top: float) -> go.Figure:
    """Frame t above its spectrum. Each stage adds one curve."""
    above = {"xaxis": "x2", "yaxis": "y2"}
    curves = [
        curve("x[n]", x, theme.BLUE if stage < 2 else theme.fade(theme.GREY, 0.45), 1.5, **above),
        curve("w[n], scaled", spectrogram.window * top, theme.ORANGE, 1.5, **above),
        curve("w[n] x[n]", spectrogram.window * x, theme.BLUE, 1.5, **above),
    ]
    levels = spectrogram.decibels[:, t] if stage >= 3 else np.empty(0)
    spectrum = curve("|X[k]|", levels, theme.PINK, 1.5, x0=0, dx=float(spectrogram.hertz[1]))
    return chart(
        *curves[: stage + 1], spectrum,
        alt="One frame, its window and its spectrum.", x="Frequency (Hz)", y="Level (dB)", height=370,
        xaxis={"range": [0, spectrogram.hertz[-1]]}, yaxis={"domain": [0, 0.42], "range": [-120, 0]},
        xaxis2={"anchor": "y2", "title": {"text": "Sample n", "standoff": 2}},
        yaxis2={"anchor": "x2", "domain": [0.62, 1], "range": [-1.1 * top, 1.1 * top], "title": {"text": "Signal"}},
        showlegend=True, margin={"t": 30},
    )  # fmt: skip
